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

	path []int32
	backwardBuffers
}

// A search holds what is fixed for the length of a call.
type search struct {
	trellis  Trellis
	beam     float64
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

// A checkpoint is a copy of the column from which a segment starts.
type checkpoint struct {
	start int
	column
	nodes        []Node
	weight, logs []float64
}

// Forward returns the natural log of the total weight of all paths, or -Inf if
// there is none. Its memory does not grow with the length of t.
func (d *Decoder) Forward(t Trellis) float64 {
	if err := d.forward(t, goal{oneWay: true}); err != nil {
		return math.Inf(-1)
	}
	return d.last().log(d.total())
}

// forward runs to the end of t, and leaves the last segment in the lattice.
func (d *Decoder) forward(t Trellis, g goal) error {
	d.search = search{trellis: t, beam: min(d.Beam, 1), goal: g}
	if t.Order() == SecondOrder {
		d.prevMask = -1
	}
	for !d.sweep() {
		if d.beam == 0 {
			return ErrNoPath
		}
		d.beam = 0
	}
	return nil
}

// sweep computes every segment in turn, and reports whether there is a path.
func (d *Decoder) sweep() bool {
	d.saved = d.saved[:0]
	d.restart()
	for n := d.trellis.Len(); ; {
		if !d.fill(n) {
			return false
		}
		if d.end() == n {
			break
		}
		if !d.oneWay {
			d.save()
		}
		d.carry()
	}
	if len(d.saved) > 0 {
		d.save()
	}
	return true
}

// fill adds columns until the segment is full or position n is reached, and
// reports whether a path gets that far.
func (d *Decoder) fill(n int) bool {
	budget := segmentSize
	switch {
	case d.budget > 0:
		budget = d.budget
	case d.oneWay:
		budget = oneWaySegmentSize
	}
	for i := d.end(); i < n; i++ {
		d.cols = append(d.cols, column{})
		prev, c := &d.cols[len(d.cols)-2], &d.cols[len(d.cols)-1]
		d.step.Emit, d.step.dense = nil, nil
		d.trellis.Step(i, d.nodesOf(prev), &d.step)
		c.lo, c.exp, c.width = prev.hi, prev.exp, d.step.Width

		var most float64
		if d.step.dense != nil {
			most = d.advanceDense(prev, c)
		} else {
			most = d.advanceSparse(prev, c)
		}
		if most < low {
			if most == 0 {
				return false
			}
			d.rescale(c, most)
		}
		if c.hi+len(d.arcs) > budget {
			break
		}
	}
	return true
}

// save records where the segment in the lattice starts.
func (d *Decoder) save() {
	c := d.cols[0]
	d.saved = append(d.saved, checkpoint{
		start:  d.start,
		column: c,
		nodes:  slices.Clone(d.nodes[:c.hi]),
		weight: slices.Clone(d.weight[:c.hi]),
		logs:   slices.Clone(d.logs[:c.hi]),
	})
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
	from := &d.saved[k-1]
	d.enter(from.start, from.column, from.nodes, from.weight, from.logs)
	d.fill(d.trellis.Len())
}
