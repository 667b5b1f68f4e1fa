package hmm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Each output has a spare cell at its end, to show a write out of bounds.
func TestKernelsAgreeWithTheirTwins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	weight := func() float64 { return float64(r.IntN(4)) * r.Float64() }
	for n := 1; n <= 120; n++ {
		rows := 1 + r.IntN(70)
		v, m, a, b := draw(rows, weight), draw(rows*n, weight), draw(n, weight), draw(n, weight)
		got := draw(2*n+2, weight)
		want := slices.Clone(got)

		for _, best := range []bool{false, true} {
			least, most := product(best, got[:n], got[n+1:][:n], v, m, a)
			wantLeast, wantMost := productGo(best, want[:n], want[n+1:][:n], v, m, a)
			if !allNear(got, want) || !near(least, wantLeast) || !near(most, wantMost) {
				t.Fatalf("product(best=%v) differs at %d by %d", best, rows, n)
			}
		}

		add(got[:n], a)
		addGo(want[:n], a)
		if !allNear(got, want) {
			t.Fatalf("add differs at %d", n)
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
