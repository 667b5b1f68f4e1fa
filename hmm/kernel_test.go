package hmm

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// Each output has a spare cell at its end, to show a write out of bounds.
func TestKernelsAgreeWithTheirTwins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	weight := func() float64 { return float64(r.IntN(4)) * r.Float64() }
	for n := 1; n <= 120; n++ {
		rows, picks := 1+r.IntN(70), []int32{1}
		if r.IntN(2) == 0 {
			rows, picks = n, []int32{2, 0, 1, 1, 0}
		}
		v, m, a, b := draw(rows, weight), draw(rows*n, weight), draw(n, weight), draw(n, weight)
		factors, size := draw(3*n, weight), n*len(picks)
		factors[r.IntN(n)] = []float64{1, tiny / high}[r.IntN(2)]
		for j := range n * r.IntN(2) {
			factors[n+j] *= low * low
		}
		got := draw(2*size+2, weight)
		want := slices.Clone(got)

		for _, best := range []bool{false, true} {
			s := stretch{sums: got, out: got[size+1:], v: v, m: m, factors: factors, picks: picks, width: n, best: best, leastFloor: tiny, mostFloor: low}
			steps, least, most := s.run()
			s.sums, s.out = want, want[size+1:]
			wantSteps, wantLeast, wantMost := s.runGo()
			if steps != wantSteps || !allNear(got, want) || !near(logOf(least), logOf(wantLeast)) || !near(logOf(most), logOf(wantMost)) {
				t.Fatalf("product (best=%v) differs at %d by %d", best, rows, n)
			}
		}

		add(got[:n], a)
		addGo(want[:n], a)
		if !allNear(got, want) {
			t.Fatalf("add differs at %d", n)
		}

		multiply(got[:n], a, b)
		multiplyGo(want[:n], a, b)
		if !allNear(got, want) {
			t.Fatalf("multiply differs at %d", n)
		}

		b[r.IntN(n)] = math.Nextafter(tiny, 0)
		divide(got[:n], a, b)
		divideGo(want[:n], a, b)
		if !allNear(got, want) {
			t.Fatalf("divide differs at %d", n)
		}

		for k := range n {
			if findProduct(a, b, a[k]*b[k]) != findProductGo(a, b, a[k]*b[k]) {
				t.Fatalf("findProduct differs at %d of %d", k, n)
			}
		}
	}
}

func TestSpreadAgreesWithItsTwin(t *testing.T) {
	for seed := range uint64(2000) {
		type result struct {
			nodes  []Node
			back   []int32
			pruned bool
		}
		try := func(kernel func(*Decoder, int, int) (int, float64, bool)) (result, []float64) {
			r := rand.New(rand.NewPCG(seed, 4))
			weight, at, rows, width := randomWeights(r), r.IntN(3), 1+r.IntN(8), 1+r.IntN(5)
			var d Decoder
			d.prevMask, d.best, d.beam = -r.Int32N(2), r.IntN(2) == 0, float64(r.IntN(3))/4
			d.step = Step{Width: width, Arcs: draw(rows*width, weight)}
			if r.IntN(2) == 0 {
				d.step.Emit = draw(width, weight)
			}
			d.reserve(1)
			for k := 1; k < at+rows; k++ {
				d.nodes[k].State = d.nodes[k-1].State + r.Int32N(2)
			}
			copy(d.weight, draw(at+rows, weight))
			end, most, pruned := kernel(&d, at, rows)
			return result{d.nodes[:end], d.back[:end], pruned}, append(d.weight[:end], most)
		}
		got, gotWeights := try(spread)
		want, wantWeights := try(spreadGo)
		if !reflect.DeepEqual(got, want) || !slices.EqualFunc(gotWeights, wantWeights, func(a, b float64) bool { return near(logOf(a), logOf(b)) }) {
			t.Fatalf("seed %d: got %v %v, want %v %v", seed, got, gotWeights, want, wantWeights)
		}
	}
}
