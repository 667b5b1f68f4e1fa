package hmm

import (
	"errors"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
	"github.com/hmmtag/hmmtag/hmm/internal/nbest"
)

// A lattice runs the forward pass on a trellis, and holds the nodes of one
// segment of it.
//
// The weights of a column are float64s on a scale of its own, a power of two.
// That is not enough by itself, since a node can fall any distance behind the
// best and later be the only way on. So a weight under [kernel.Tiny] is computed
// again as a wide number, which cannot underflow.
type lattice struct {
	kernel.Lattice
	exact []extfloat.Float // the true weights of the nodes of wide columns
	arcs  []float64        // copies of the arcs, for posteriors

	start int          // the position of cols[1]
	cols  []column     // cols[0] belongs to the position before the segment
	saved []checkpoint // where each earlier segment starts

	trellis Trellis
	step    Step
	goal    goal
	budget  int // replaces segmentSize in tests
}

// A column holds the nodes of one position. Each has a path that leads to it.
type column struct {
	lo, hi int   // its nodes
	width  int   // the number of candidates
	arcs   int   // where the copy of its arcs starts
	exp    int64 // the true weights are 2^exp times those in Weight
	wide   bool  // exact has the true weights, and Weight has at least leastWeight
}

// leastWeight stands in for any smaller weight that is not 0.
const leastWeight = 0x1p-1000

// A checkpoint is a copy of the column before a segment.
type checkpoint struct {
	start int
	column
	nodes  []Node
	weight []float64
	exact  []extfloat.Float
}

// A goal says what the forward pass is for.
type goal int

const (
	totalOnly goal = iota
	posteriors
	bestPath
	bestPaths
)

// segmentSize is the number of nodes and arcs in a segment, for each goal.
var segmentSize = [...]int{totalOnly: 1 << 10, posteriors: 1 << 20, bestPath: 1 << 20, bestPaths: nbest.MaxNodes}

// forward runs to the end of t, and leaves the last segment in l.
func (l *lattice) forward(t Trellis, beam float64, g goal) error {
	l.trellis, l.goal, l.Max, l.PrevMask, l.Beam = t, g, g >= bestPath, 0, 0
	if t.Order() == SecondOrder {
		l.PrevMask = -1
	}
	if beam > 0 {
		l.Beam = min(beam, 1)
	}
	size := segmentSize[g]
	if l.budget > 0 && g != bestPaths {
		size = l.budget
	}
	if len(l.Weight) == 0 {
		l.grow(1)
	}
	l.start, l.cols, l.arcs, l.saved = 0, append(l.cols[:0], column{hi: 1}), l.arcs[:0], l.saved[:0]
	l.Nodes[0], l.Weight[0] = Node{}, 1

	for n := t.Len(); ; l.enter(l.checkpoint(len(l.cols) - 1)) {
		switch err := l.fill(n, size); {
		case err != nil && l.Beam > 0 && errors.Is(err, ErrNoPath):
			return l.forward(t, 0, g)
		case err != nil || l.end() >= n:
			return err
		case g == bestPaths:
			return nbest.ErrTooLong
		case g != totalOnly:
			p := l.checkpoint(0)
			p.nodes, p.weight, p.exact = slices.Clone(p.nodes), slices.Clone(p.weight), slices.Clone(p.exact)
			l.saved = append(l.saved, p)
		}
	}
}

// fill adds columns until it reaches position n, or the segment outgrows size.
func (l *lattice) fill(n, size int) error {
	s, last := &l.step, l.last()
	lo, hi, exp := last.lo, last.hi, last.exp
	for i := l.end(); i < n; i++ {
		s.Emit = nil
		l.trellis.Step(i, l.Nodes[lo:hi], s)
		arcs := (hi - lo) * s.Width
		if s.Width <= 0 {
			return ErrNoPath
		}
		if len(s.Arcs) < arcs || s.Emit != nil && len(s.Emit) < s.Width {
			panic("hmm: a Step has too few weights")
		}
		if hi+arcs > len(l.Weight) {
			l.grow(hi + arcs)
		}
		end, most, ok := kernel.Extend(&l.Lattice, (*kernel.Step)(s), lo, hi)
		l.cols = resize(l.cols, len(l.cols)+1)
		c := l.last()
		c.lo, c.hi, c.width, c.arcs, c.exp, c.wide = hi, end, s.Width, len(l.arcs), exp, false
		if !ok || most < 1/kernel.Huge {
			if err := l.review(s.Arcs[:arcs], most); err != nil {
				return err
			}
			end, exp = c.hi, c.exp
		}
		if l.goal == posteriors {
			l.arcs = append(l.arcs, s.Arcs[:arcs]...)
		}
		if lo, hi = hi, end; hi+len(l.arcs) > size {
			break
		}
	}
	return nil
}

// review deals with a last column that the kernel left unpruned, or whose best
// weight has grown small. It checks the weights of the step, and prunes.
func (l *lattice) review(arcs []float64, most float64) error {
	prev, c := &l.cols[len(l.cols)-2], l.last()
	least := leastPositive(l.Weight[prev.lo:prev.hi]) * leastPositive(arcs)
	if l.step.Emit != nil {
		least *= leastPositive(l.step.Emit[:c.width])
	}
	switch {
	case math.IsNaN(least):
		return ErrWeight
	case least < kernel.Tiny || most < 1/kernel.Huge || !(most <= kernel.Huge):
		return l.widen(prev, c, arcs)
	}
	c.hi = l.Prune(c.lo, c.hi, most*l.Beam) // no term underflowed, so each 0 is exact
	return nil
}

// leastPositive returns the least of 1 and the weights that are above 0, or NaN
// if any is NaN, infinite or negative.
func leastPositive(weights []float64) float64 {
	least := math.Float64bits(1) - 1
	for _, w := range weights {
		if !(w >= 0 && w <= math.MaxFloat64) {
			return math.NaN()
		}
		if least = min(least, math.Float64bits(w)-1); math.Signbit(w) { // 0 wraps round to the greatest
			least = 0 // only widen prunes the nodes that -0 leads to
		}
	}
	return math.Float64frombits(least + 1)
}

// widen makes c a wide column, computing again each weight that is out of range.
// It prunes c, and brings its best weight to about 1.
func (l *lattice) widen(prev, c *column, arcs []float64) error {
	emit := l.step.Emit
	l.exact = resize(l.exact, max(len(l.exact), c.hi))
	for n := c.lo; n < c.hi; n++ {
		if w := l.Weight[n]; w >= kernel.Tiny && w <= math.MaxFloat64 {
			l.exact[n] = extfloat.New(w, c.exp)
		} else if l.exact[n] = l.wideSum(prev, c, arcs, n); emit != nil {
			l.exact[n] = l.exact[n].Times(emit[l.Nodes[n].State])
		}
	}
	top := extfloat.Max(l.exact[c.lo:c.hi])
	if top.Frac == 0 {
		return ErrNoPath
	}
	end, floor := c.lo, top.Times(l.Beam)
	for n := c.lo; n < c.hi; n++ {
		if w := l.exact[n]; w.Frac != 0 && !w.Less(floor) {
			l.Nodes[end], l.Back[end], l.Weight[end], l.exact[end] = l.Nodes[n], l.Back[n], max(w.Scaled(top.Exp), leastWeight), w
			end++
		}
	}
	c.hi, c.exp, c.wide = end, top.Exp, true
	return nil
}

// wideSum returns the true weight of node n of c before emission,
// Σ_k weight(k) × arc(k, n). For best paths it takes the greatest term in place
// of the sum, and points the node back to it.
func (l *lattice) wideSum(prev, c *column, arcs []float64, n int) (total extfloat.Float) {
	for k, hi := l.sources(prev, n); k < hi; k++ {
		arc := arcs[(k-prev.lo)*c.width+int(l.Nodes[n].State)]
		if arc == 0 {
			continue
		}
		if term := l.weight(prev, k).Times(arc); !l.Max {
			total = total.Plus(term)
		} else if total.Less(term) {
			total, l.Back[n] = term, int32(k)
		}
	}
	return total
}

// weight returns the true weight of node n of c.
func (l *lattice) weight(c *column, n int) extfloat.Float {
	if c.wide {
		return l.exact[n]
	}
	return extfloat.New(l.Weight[n], c.exp)
}

// sources returns the span of the nodes of prev that lead to node n.
func (l *lattice) sources(prev *column, n int) (lo, hi int) {
	if l.PrevMask == 0 {
		return prev.lo, prev.hi
	}
	lo, hi = int(l.Back[n]), int(l.Back[n])+1
	for hi < prev.hi && l.Nodes[hi].State == l.Nodes[n].Prev {
		hi++
	}
	for lo > prev.lo && l.Nodes[lo-1].State == l.Nodes[n].Prev {
		lo--
	}
	return lo, hi
}

func (l *lattice) last() *column { return &l.cols[len(l.cols)-1] }

// end returns the position after the last column.
func (l *lattice) end() int { return l.start + len(l.cols) - 1 }

// logTotal returns the log of the sum of the weights in the last column.
func (l *lattice) logTotal() float64 {
	c := l.last()
	return extfloat.New(sum(l.Weight[c.lo:c.hi]), c.exp).Log()
}

// checkpoint returns column k as a checkpoint that shares the lattice's memory.
func (l *lattice) checkpoint(k int) checkpoint {
	c := l.cols[k]
	p := checkpoint{start: l.start + k, column: c, nodes: l.Nodes[c.lo:c.hi], weight: l.Weight[c.lo:c.hi]}
	if c.wide {
		p.exact = l.exact[c.lo:c.hi]
	}
	return p
}

// enter starts a new segment from p.
func (l *lattice) enter(p checkpoint) {
	p.lo, p.hi = 0, len(p.weight)
	l.start, l.cols, l.arcs = p.start, append(l.cols[:0], p.column), l.arcs[:0]
	copy(l.Nodes, p.nodes)
	copy(l.Weight, p.weight)
	copy(l.exact, p.exact)
}

// reload replaces the segment with the one before it.
func (l *lattice) reload() {
	end, k := l.start, len(l.saved)-1
	l.enter(l.saved[k])
	l.saved = l.saved[:k]
	_ = l.fill(end, math.MaxInt) // it had a path the first time
}

// grow makes room for at least n nodes.
func (l *lattice) grow(n int) {
	n = max(n, len(l.Weight)*3/2, 256)
	l.Nodes, l.Back, l.Weight = resize(l.Nodes, n), resize(l.Back, n), resize(l.Weight, n)
}

// resize returns s with length n, keeping what it holds.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, n-len(s))
	}
	return s[:n]
}
