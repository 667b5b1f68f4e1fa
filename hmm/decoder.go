package hmm

import (
	"errors"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/dense"
	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
	"github.com/hmmtag/hmmtag/hmm/internal/nbest"
)

var (
	// ErrNoPath says that every path has weight zero: the sequence is impossible.
	ErrNoPath = errors.New("no path: the model cannot produce this sequence")
	// ErrWeight says that a [Trellis] gave a weight that no path can have.
	ErrWeight = errors.New("a weight in the trellis is NaN, infinite or negative")
)

// A Decoder runs the recursions on a [Trellis]. It keeps its buffers from call
// to call, so each goroutine needs its own. The zero value is ready for use.
//
// Weights never underflow, however long the trellis and however far a path
// falls behind. A long trellis is held a segment at a time, and earlier
// segments are computed again on the way back.
type Decoder struct {
	// Beam, if above 0, drops each node that weighs less than Beam times the
	// best at its position. If that loses every path, the search is repeated
	// without it.
	Beam float64

	lattice lattice
	search  nbest.Search

	path                         []int32
	posterior, before, gamma, xi []float64
}

// A Path is one way through a trellis or a [Model].
type Path struct {
	States    []int32 // the candidate or state at each position
	LogWeight float64 // a natural log
}

// Forward returns the natural log of the total weight of all paths: -Inf if
// there is none, and NaN where the other methods give [ErrWeight]. Its memory
// does not grow with the length of t.
func (d *Decoder) Forward(t Trellis) float64 {
	switch err := d.lattice.forward(t, d.Beam, totalOnly); {
	case errors.Is(err, ErrWeight):
		return math.NaN()
	case err != nil:
		return math.Inf(-1)
	}
	return d.lattice.logTotal()
}

// Viterbi returns the best path, as a candidate for each position, and the
// natural log of its weight. The path is valid until d is used again.
func (d *Decoder) Viterbi(t Trellis) (path []int32, logWeight float64, err error) {
	l := &d.lattice
	if err := l.forward(t, d.Beam, bestPath); err != nil {
		return nil, math.Inf(-1), err
	}
	n := l.bestEnd()
	logWeight = l.weight(l.last(), n).Log()
	return d.trace(n), logWeight, nil
}

// BestPath is [Decoder.Viterbi] without the weight, whose log is much of the
// cost of a short trellis.
func (d *Decoder) BestPath(t Trellis) ([]int32, error) {
	if err := d.lattice.forward(t, d.Beam, bestPath); err != nil {
		return nil, err
	}
	return d.trace(d.lattice.bestEnd()), nil
}

// bestEnd returns the first of the best nodes in the last column.
func (l *lattice) bestEnd() int {
	c := l.last()
	return c.lo + dense.Argmax(l.Weight[c.lo:c.hi])
}

// trace follows the back pointers from node n of the last column.
func (d *Decoder) trace(n int) []int32 {
	l := &d.lattice
	d.path = resize(d.path, l.end())
	for path := d.path; ; n += l.last().lo {
		nodes, back := l.Nodes, l.Back
		for i := len(path) - 1; i >= l.start; i-- {
			path[i], n = nodes[n].State, int(back[n])
		}
		if path = path[:l.start]; len(path) == 0 {
			return d.path
		}
		l.reload()
	}
}

// NBest returns the n best paths, best first, or as many as there are. With a
// beam, they are the best that stay within it. It holds the whole trellis, and
// returns an error if that has over 2^25 nodes, or if the number of paths times
// (their length + 64) would be over 2^26.
func (d *Decoder) NBest(t Trellis, n int) ([]Path, error) {
	var paths pathList
	if err := d.EachBest(t, n, paths.add); err != nil {
		return nil, err
	}
	return paths, nil
}

// EachBest is [Decoder.NBest] for a caller that may need fewer than n paths. It
// calls visit with each until that returns false, and does no work for the rest.
// The states are valid only during the call, in which d must not be used.
func (d *Decoder) EachBest(t Trellis, n int, visit func(states []int32, logWeight float64) bool) error {
	l := &d.lattice
	if err := l.forward(t, d.Beam, bestPaths); err != nil || n <= 0 {
		return err
	}
	return d.search.Run(l, l.end(), l.last().hi, n, visit)
}

type pathList []Path

func (p *pathList) add(states []int32, logWeight float64) bool {
	*p = append(*p, Path{slices.Clone(states), logWeight})
	return true
}

// State is a method of [nbest.Graph].
func (l *lattice) State(n int) int32 { return l.Nodes[n].State }

// Into is a method of [nbest.Graph]. It asks the trellis for the arcs again,
// since few nodes are ever visited.
func (l *lattice) Into(i, n int, arcs []nbest.Arc) []nbest.Arc {
	prev := &l.cols[i]
	if i == l.end() {
		for k := prev.lo; k < prev.hi; k++ {
			arcs = append(arcs, nbest.Arc{From: k, LogWeight: l.weight(prev, k).Log()})
		}
		return arcs
	}
	best := int(l.Back[n])
	arcs = append(arcs, nbest.Arc{From: best})
	lo, hi := l.sources(prev, n)
	if hi-lo == 1 {
		return arcs
	}
	l.trellis.Step(i, l.Nodes[lo:hi], &l.step)
	term := func(k int) extfloat.Float {
		return l.weight(prev, k).Times(l.step.Arcs[(k-lo)*l.step.Width+int(l.Nodes[n].State)])
	}
	for k, top := lo, term(best); k < hi; k++ {
		if k != best {
			t := term(k)
			arcs = append(arcs, nbest.Arc{From: k, LogWeight: min(extfloat.New(t.Frac/top.Frac, t.Exp-top.Exp).Log(), 0)})
		}
	}
	return arcs
}
