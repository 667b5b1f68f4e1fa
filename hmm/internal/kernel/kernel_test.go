package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
)

func draw(n int, value func() float64) []float64 {
	s := make([]float64, n)
	for i := range s {
		s[i] = value()
	}
	return s
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) <= 1e-12*min(math.Abs(a), math.Abs(b)) }

func allNear(a, b []float64) bool { return slices.EqualFunc(a, b, near) }

// forWidths gives check a source of weights, and a matrix with a random band of them.
func forWidths(t *testing.T, check func(r *rand.Rand, w int, weight func() float64, at func(k, j int) float64) bool) {
	t.Helper()
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 1))
		weight := func() float64 { return float64(r.IntN(4)) * r.Float64() }
		w := Lanes * (1 + r.IntN(1+int(seed%22)))
		cells, below, above := draw(w*w, weight), r.IntN(2*w), r.IntN(2*w)
		at := func(k, j int) float64 { return cells[k*w+j] * float64(bit(k-j <= below && j-k <= above)) }
		if !check(r, w, weight, at) {
			t.Fatalf("the twins differ with seed %d, at width %d", seed, w)
		}
	}
}

// Each output has a spare cell at its end, to show a write out of bounds.
func TestSumProductTwinsAgree(t *testing.T) {
	forWidths(t, func(r *rand.Rand, w int, weight func() float64, at func(k, j int) float64) bool {
		a := Recurrence{
			Matrix: NewMatrix(SumProduct, w, at), Sums: draw(5*w+1, weight), Out: draw(6*w+1, weight),
			Factors: draw(3*w, weight), Picks: []int32{2, 0, 1, 1, 0}, Floors: make([]float64, w), AllowZero: r.IntN(2) == 0,
		}
		a.Floors[r.IntN(w)] = 4 * weight()
		b := a
		b.Sums, b.Out = slices.Clone(a.Sums), slices.Clone(a.Out)
		n := a.Run()
		return n == b.runGo() && allNear(a.Sums[:n*w], b.Sums[:n*w]) && allNear(a.Out[:n*w+w], b.Out[:n*w+w]) &&
			a.Sums[5*w] == b.Sums[5*w] && a.Out[6*w] == b.Out[6*w]
	})
}

func TestMaxPlusTwinsAgree(t *testing.T) {
	forWidths(t, func(r *rand.Rand, w int, _ func() float64, at func(k, j int) float64) bool {
		logAt := func(k, j int) float64 { return math.Round(math.Log(at(k, j))) - 2 } // for many ties
		whole := func() float64 { return float64(-r.IntN(3)) }
		a := Recurrence{
			Matrix: NewMatrix(MaxPlus, w, logAt), Sums: draw(6*w+1, whole), Out: draw(7*w+1, whole),
			Factors: draw(3*w, whole), Picks: []int32{2, 0, 1, 1, 0, 2}, Floors: make([]float64, w),
		}
		b := a
		b.Sums, b.Out = slices.Clone(a.Sums), slices.Clone(a.Out)
		if a.Run() != b.runGo() || !slices.Equal(a.Sums, b.Sums) || !slices.Equal(a.Out, b.Out) {
			return false
		}
		x := Backtrace{Width: w, Sums: a.Sums, Out: a.Out, Path: []int32{0, 0, 0, r.Int32N(int32(w)), 0, 0, r.Int32N(int32(w))}}
		for cell := range w * w {
			x.Columns = append(x.Columns, logAt(cell%w, cell/w))
		}
		y := x
		y.Path = slices.Clone(x.Path)
		x.Run(6, 3, 2)
		y.runGo(6, 3, 2)
		return slices.Equal(x.Path, y.Path)
	})
}

func TestAddOuterTwinsAgree(t *testing.T) {
	forWidths(t, func(r *rand.Rand, w int, weight func() float64, _ func(k, j int) float64) bool {
		size := w * (1 + r.IntN(5))
		a, b, got := draw(size, weight), draw(size, weight), draw(w*w+1, weight)
		want := slices.Clone(got)
		AddOuter(got, a, b, w)
		addOuterGo(want, a, b, w)
		return allNear(got, want)
	})
}

func TestBandTwinsAgree(t *testing.T) {
	forWidths(t, func(r *rand.Rand, w int, weight func() float64, at func(k, j int) float64) bool {
		band, picks := NewBand(w, at), []int32{1, 0, 1}[r.IntN(3):]
		factors, got := draw(2*w, weight), make([]extfloat.Float, w-r.IntN(Lanes))
		factors[r.IntN(w)] = math.SmallestNonzeroFloat64
		for j := range got {
			got[j] = extfloat.New(weight(), -700*r.Int64N(4))
		}
		terms := draw(len(picks)*band.StepSize()+1, weight)
		want, wantTerms := slices.Clone(got), slices.Clone(terms)
		band.Forward(got, factors, picks, terms)
		band.forward(want, factors, picks, wantTerms, false)
		return allNear(terms, wantTerms) && slices.EqualFunc(got, want, func(a, b extfloat.Float) bool { return near(a.Log(), b.Log()) })
	})
}

func TestExtendTwinsAgree(t *testing.T) {
	for seed := range uint64(3000) {
		try := func(kernel func(*Lattice, *Step, int, int) (int, float64, bool)) (Lattice, bool) {
			r := rand.New(rand.NewPCG(seed, 2))
			weight := func() float64 { return []float64{0, Tiny, Huge, 0.5, 0.5, r.Float64()}[min(r.IntN(40), 5)] }
			lo, rows, s := r.IntN(3), 1+r.IntN(8), Step{Width: 1 + r.IntN(5)}
			if s.Arcs = draw(rows*s.Width, weight); r.IntN(2) == 0 {
				s.Emit = draw(s.Width, weight)
			}
			l := Lattice{
				Nodes: make([]Node, 60), Back: make([]int32, 60), Weight: draw(60, weight),
				PrevMask: -r.Int32N(2), Max: r.IntN(2) == 0, Beam: float64(r.IntN(3)) / 4,
			}
			for k := 1; k < lo+rows; k++ {
				l.Nodes[k].State = l.Nodes[k-1].State + r.Int32N(2)
			}
			end, most, ok := kernel(&l, &s, lo, lo+rows)
			return Lattice{Nodes: l.Nodes[:end], Back: l.Back[:end], Weight: append(l.Weight[:end], most)}, ok
		}
		got, ok := try(Extend)
		want, wantOK := try(extendGo)
		if ok != wantOK || !slices.Equal(got.Nodes, want.Nodes) || !slices.Equal(got.Back, want.Back) || !allNear(got.Weight, want.Weight) {
			t.Fatalf("seed %d: got %v %v, want %v %v", seed, got, ok, want, wantOK)
		}
	}
}
