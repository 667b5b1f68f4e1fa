package hmm

import (
	"errors"
	"math"
	"slices"
)

// ErrNoPath says that every path has weight zero: the sequence is impossible.
var ErrNoPath = errors.New("no path: the model cannot produce this sequence")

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

	search
	lattice
	step   Step
	saved  []checkpoint // where each segment starts, if there are several
	budget int          // replaces segmentSize in tests

	stop func() error // if set, asked now and then whether to give up

	path []int32
	backwardBuffers
}

// A search holds what is fixed for the length of a call.
type search struct {
	trellis  Trellis
	beam     float64
	limit    int   // the size of a segment
	prevMask int32 // all ones if a node remembers the state before it
	goal
}

// A goal says what the forward pass computes and keeps.
type goal struct {
	best     bool // the best path to each node, not the sum of all paths
	keepArcs bool // the way back needs the arcs
	oneWay   bool // there is no way back
}

// The number of nodes and arcs in a segment.
const (
	segmentSize       = 1 << 20
	oneWaySegmentSize = 1 << 10
)

// Forward returns the natural log of the total weight of all paths, or -Inf if
// there is none. Its memory does not grow with the length of t.
func (d *Decoder) Forward(t Trellis) float64 {
	logWeight, _ := d.score(t)
	return logWeight
}

func (d *Decoder) score(t Trellis) (logWeight float64, err error) {
	if err := d.forward(t, goal{oneWay: true}); err != nil {
		return math.Inf(-1), err
	}
	return d.logTotal(), nil
}

// forward runs to the end of t, and leaves the last segment in the lattice.
func (d *Decoder) forward(t Trellis, g goal) error {
	d.begin(t, g)
	err := d.extend(t.Len())
	if errors.Is(err, ErrNoPath) && d.beam > 0 {
		d.begin(t, g)
		d.beam = 0
		err = d.extend(t.Len())
	}
	if len(d.saved) > 0 {
		d.save()
	}
	return err
}

// begin starts a search before the first position of t.
func (d *Decoder) begin(t Trellis, g goal) {
	d.search = search{trellis: t, limit: segmentSize, goal: g}
	if t.Order() == SecondOrder {
		d.prevMask = -1
	}
	if d.Beam > 0 {
		d.beam = min(d.Beam, 1)
	}
	if g.oneWay {
		d.limit = oneWaySegmentSize
	}
	if d.budget > 0 {
		d.limit = d.budget
	}
	d.saved = d.saved[:0]
	d.restart()
}

// extend carries the search up to position n, a segment at a time.
func (d *Decoder) extend(n int) error {
	for d.end() < n {
		if d.last().hi+len(d.arcs) > d.limit {
			if err := d.cancelled(); err != nil {
				return err
			}
			if !d.oneWay {
				d.save()
			}
			d.enter(d.checkpoint(len(d.cols) - 1))
		}
		if !d.fill(n) {
			return ErrNoPath
		}
	}
	return nil
}

func (d *Decoder) cancelled() error {
	if d.stop == nil {
		return nil
	}
	return d.stop()
}

// fill adds columns until the segment is full or position n is reached, and
// reports whether a path gets that far.
func (d *Decoder) fill(n int) bool {
	c := d.last()
	for i := d.end(); i < n; i = d.end() {
		d.step.Emit, d.step.dense = nil, nil
		d.trellis.Step(i, d.nodesOf(c), &d.step)
		var most float64
		if d.step.dense != nil {
			c, most = d.advanceDense(n - i)
		} else {
			c, most = d.advanceSparse(c)
		}
		if most < low {
			if most == 0 {
				return false
			}
			d.rescale(c, most)
		}
		if c.hi+len(d.arcs) > d.limit {
			break
		}
	}
	return true
}

// sources returns the span of the nodes of prev that lead to node n of c.
func (d *Decoder) sources(prev, c *column, n int) (lo, hi int) {
	if c.dense {
		span := d.matrices[c.arcs].spans[n]
		return span.lo, span.hi
	}
	from := d.nodesOf(prev)
	if d.prevMask == 0 {
		return 0, len(from)
	}
	lo = int(d.back[c.lo+n])
	state := from[lo].State
	for hi = lo + 1; hi < len(from) && from[hi].State == state; {
		hi++
	}
	for lo > 0 && from[lo-1].State == state {
		lo--
	}
	return lo, hi
}

// save records where the segment in the lattice starts.
func (d *Decoder) save() {
	p := d.checkpoint(0)
	p.nodes, p.weight, p.exact = slices.Clone(p.nodes), slices.Clone(p.weight), slices.Clone(p.exact)
	d.saved = append(d.saved, p)
}

// seek makes sure that position i is in the lattice. It returns the column of
// the position before, and that of i.
func (d *Decoder) seek(i int) (prev, c *column) {
	if uint(i-d.start) >= uint(len(d.cols)-1) {
		d.reload(i)
	}
	return &d.cols[i-d.start], &d.cols[i-d.start+1]
}

// reload computes the segment that holds position i again.
func (d *Decoder) reload(i int) {
	k, _ := slices.BinarySearchFunc(d.saved, i+1, func(c checkpoint, start int) int { return c.start - start })
	d.enter(d.saved[k-1])
	d.fill(d.trellis.Len())
}
