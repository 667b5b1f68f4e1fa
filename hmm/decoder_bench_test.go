package hmm

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// A sentence is a trellis shaped like a tagger's. Its arcs cost nothing to
// find, so that a benchmark times the decoder alone.
type sentence struct {
	widths, offsets []int
	weights         []float64
}

func (s *sentence) Len() int     { return len(s.widths) }
func (s *sentence) Order() Order { return SecondOrder }

func (s *sentence) Step(i int, from []Node, step *Step) {
	step.Width = s.widths[i]
	step.Arcs = s.weights[s.offsets[i]:][:len(from)*step.Width]
}

func benchmarkSentences(b *testing.B, length int, decode func(*Decoder, Trellis)) {
	const count = 8000 // too many for the processor to learn their branches
	r := rand.New(rand.NewPCG(1, 2))
	weights := draw(4096, func() float64 { u := r.Float64(); return u * u * u * u * u * u * u * u })
	sentences := make([]sentence, count)
	for k := range sentences {
		s := &sentences[k]
		s.weights = weights
		for range length {
			s.widths = append(s.widths, []int{1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 1 + r.IntN(12)}[r.IntN(12)])
			s.offsets = append(s.offsets, r.IntN(2048))
		}
	}
	d := Decoder{Beam: 1.0 / 300}
	b.ReportAllocs()
	for k := 0; b.Loop(); k++ {
		decode(&d, &sentences[k%count])
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*length), "ns/position")
}

func BenchmarkSparseViterbi(b *testing.B) {
	benchmarkSentences(b, 15, func(d *Decoder, t Trellis) { _, _, _ = d.Viterbi(t) })
}

func BenchmarkSparsePosteriors(b *testing.B) {
	benchmarkSentences(b, 15, func(d *Decoder, t Trellis) { _, _ = d.Posteriors(t, func(int, []float64) {}) })
}

func BenchmarkSparseShort(b *testing.B) {
	benchmarkSentences(b, 3, func(d *Decoder, t Trellis) { _, _ = d.BestPath(t) })
}

func BenchmarkSparseNBest(b *testing.B) {
	benchmarkSentences(b, 15, func(d *Decoder, t Trellis) { _, _ = d.NBest(t, 3) })
}

// Without a beam, a run of unknown words has many candidates at every position.
func BenchmarkNBestOfUnknownWords(b *testing.B) {
	for _, size := range []struct{ paths, length int }{{1000, 2000}, {100, 2000}, {1000, 200}} {
		b.Run(fmt.Sprintf("%dx%d", size.paths, size.length), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 2))
			s := sentence{weights: draw(8192, r.Float64)}
			for range size.length {
				s.widths, s.offsets = append(s.widths, 16), append(s.offsets, r.IntN(4096))
			}
			b.ReportAllocs()
			for b.Loop() {
				must(new(Decoder).NBest(&s, size.paths))
			}
		})
	}
}
