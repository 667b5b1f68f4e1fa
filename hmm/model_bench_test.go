package hmm

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func benchmarkModels(b *testing.B, work func(m *Model, seqs []Sequence) error) {
	const count, length = 40, 1000
	for _, c := range []struct {
		states int
		shape  string
	}{{2, ""}, {4, ""}, {16, ""}, {17, ""}, {64, ""}, {256, ""}, {16, "LeftToRight"}, {64, "LeftToRight"}} {
		b.Run(fmt.Sprint(c.shape, c.states), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 2))
			m := must(Random(r, c.states, 1000))
			if c.shape != "" {
				m = leftToRight(r, c.states, 1000, length/float64(c.states))
			}
			seqs := unlabelled(m, r, count, length)
			for b.Loop() {
				if err := work(m, seqs); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*count*length), "ns/symbol")
		})
	}
}

func BenchmarkDenseForward(b *testing.B) {
	benchmarkModels(b, func(m *Model, seqs []Sequence) error {
		for _, s := range seqs {
			must(m.LogLikelihood(s.Symbols))
		}
		return nil
	})
}

func BenchmarkDenseViterbi(b *testing.B) {
	benchmarkModels(b, func(m *Model, seqs []Sequence) error {
		for _, s := range seqs {
			must(m.Viterbi(s.Symbols))
		}
		return nil
	})
}

func BenchmarkDenseFit(b *testing.B) {
	benchmarkModels(b, func(m *Model, seqs []Sequence) error {
		_, err := m.Fit(b.Context(), seqs, FitOptions{Iterations: 1, Workers: 1})
		return err
	})
}

func BenchmarkNBestOfAModel(b *testing.B) {
	for _, paths := range []int{100_000, 10_000} {
		b.Run(fmt.Sprint(paths), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 2))
			m := must(Random(r, 3, 4))
			symbols := m.Sample(r, 100).Symbols
			b.ReportAllocs()
			for b.Loop() {
				must(m.NBest(symbols, paths))
			}
		})
	}
}
