package kernel

import "math"

// The range in which the weights of a [Lattice] are trusted. A result of at least
// Tiny is right to the last bit: any term that underflowed was too small to count.
const (
	hugeExp, tinyExp = 256, 730

	Huge = 1.0 * (1 << hugeExp)
	Tiny = 1 / (Huge * (1 << (tinyExp - hugeExp)))
)

// A Node is as much of a path's past as its next arc depends on.
type Node struct {
	Prev  int32 // the candidate taken two positions back; 0 in a first-order trellis
	State int32 // the candidate taken one position back
}

// A Step holds the arcs into one position.
type Step struct {
	Width int       // the number of candidates
	Arcs  []float64 // a row of Width weights for each node of the column before
	Emit  []float64 // nil, or a further factor for each candidate
}

// A Lattice holds the nodes of a trellis in parallel slices, column after
// column. The nodes of a column are sorted by State.
type Lattice struct {
	Nodes  []Node
	Back   []int32 // the index of a node that leads here: the best if Max is set, else the first
	Weight []float64

	Beam     float64
	PrevMask int32 // all ones in a second-order trellis, else 0
	Max      bool  // the greatest term takes the place of each sum, as in the Viterbi algorithm
}

// extendGo is the portable form of [Extend].
func extendGo(l *Lattice, s *Step, lo, hi int) (end int, most float64, ok bool) {
	// Weights are compared by their bits, which sort as they do and need no branch.
	// NaNs and negative numbers sort last.
	from, weight := l.Nodes[lo:hi], l.Weight[lo:hi]
	least, top, worst := ^uint64(0), uint64(0), uint64(0)
	end = hi
	for j := range s.Width {
		emit := 1.0
		if s.Emit != nil {
			emit = s.Emit[j]
		}
		for k := 0; k < len(from); end++ {
			prev, back, w := from[k].State&l.PrevMask, k, 0.0
			for ; k < len(from) && from[k].State&l.PrevMask == prev; k++ {
				term := weight[k] * s.Arcs[k*s.Width+j]
				a, b := math.Float64bits(term), math.Float64bits(w)
				if worst = max(worst, a); l.Max {
					back += (k - back) & -bit(a > b)
					w = math.Float64frombits(max(a, b))
				} else {
					w += term
				}
			}
			w *= emit
			l.Nodes[end], l.Back[end], l.Weight[end] = Node{prev, int32(j)}, int32(lo+back), w
			least, top = min(least, math.Float64bits(w)), max(top, math.Float64bits(w))
		}
	}
	most = math.Float64frombits(top)
	if max(worst, top)>>56 >= 0x7f || most > Huge || max(most*l.Beam, math.Float64frombits(least)) < Tiny {
		return end, most, false
	}
	return l.Prune(hi, end, most*l.Beam), most, true
}

// Prune drops the nodes from lo to hi that weigh 0 or less than floor, and
// returns the end of those left.
func (l *Lattice) Prune(lo, hi int, floor float64) (end int) {
	least := max(math.Float64bits(floor), 1)
	end = lo
	for n := lo; n < hi; n++ {
		w := l.Weight[n]
		l.Nodes[end], l.Back[end], l.Weight[end] = l.Nodes[n], l.Back[n], w
		end += bit(math.Float64bits(w) >= least)
	}
	return end
}

// bit returns 1 for true and 0 for false, without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
