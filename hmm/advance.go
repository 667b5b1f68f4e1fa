package hmm

import (
	"math"
	"slices"
)

// advanceDense adds columns through a whole matrix, for at most n positions. It
// returns the last, and its greatest weight.
func (d *Decoder) advanceDense(n int) (c *column, most float64) {
	before, width := *d.last(), d.step.Width
	n = min(n, len(d.step.symbols), max(d.limit-before.hi, 0)/width+1)
	d.reserve(before.hi + n*width)
	for len(d.states) < width {
		d.states = append(d.states, Node{State: int32(len(d.states))})
	}
	s := stretch{
		sums: d.sum[before.hi:], out: d.weight[before.hi:], v: d.weight[before.lo:before.hi], m: d.step.Arcs,
		factors: d.step.Emit, picks: d.step.symbols[:n], width: width, best: d.best, leastFloor: tiny, mostFloor: low,
	}
	n, least, most := s.run()

	arcs := slices.Index(d.matrices, d.step.dense)
	if arcs < 0 {
		arcs, d.matrices = len(d.matrices), append(d.matrices, d.step.dense)
	}
	lo, added := before.hi, n
	if d.oneWay && n > 2 { // only the last two will be looked at
		d.start, lo, added = d.start+n-2, lo+(n-2)*width, 2
	}
	cols := d.push(added)
	for k := range cols {
		c = &cols[k]
		c.lo, c.hi, c.width, c.exp, c.arcs, c.dense, c.mended = lo, lo+width, width, before.exp, arcs, true, false
		lo += width
	}
	if least < tiny {
		d.step.Emit = d.step.Emit[int(s.picks[n-1])*width:]
		most = d.mend(&d.cols[len(d.cols)-2], c)
	}
	return c, most
}

// advanceSparse adds a column with the nodes that are worth keeping. It returns
// the column, and its greatest weight.
func (d *Decoder) advanceSparse(prev *column, from []Node) (c *column, most float64) {
	c = &d.push(1)[0]
	c.lo, c.exp, c.width, c.dense, c.mended = prev.hi, prev.exp, d.step.Width, false, false
	size := len(from) * c.width
	if d.keepArcs {
		c.arcs = len(d.arcs)
		d.arcs = append(d.arcs, d.step.Arcs[:size]...)
	}
	d.reserve(c.lo + size)
	if len(from) == 1 {
		c.hi, most = d.fan(prev.lo, from[0].State&d.prevMask)
	} else {
		c.hi, most = d.spread(from, prev.lo)
	}
	if size == 0 {
		return c, 0
	}
	if most*d.beam < tiny && slices.Min(d.weight[c.lo:c.hi]) < tiny || most > high {
		most = d.mend(prev, c)
	}
	if size > 1 {
		d.prune(c, most*d.beam)
	}
	return c, most
}

// fan is spread for the common case of one node, which is at the given index.
func (d *Decoder) fan(at int, state int32) (end int, most float64) {
	var top uint64
	before := d.weight[at]
	for j, w := range d.step.Arcs[:d.step.Width] {
		w *= before
		if j < len(d.step.Emit) {
			w *= d.step.Emit[j]
		}
		at++
		d.nodes[at], d.back[at], d.weight[at] = Node{Prev: state, State: int32(j)}, 0, w
		top = max(top, math.Float64bits(w))
	}
	return at + 1, math.Float64frombits(top)
}

// spread follows the arcs from the given nodes, which start at the given index
// and end the lattice. Each run of nodes with the same State leads to one new
// node for each candidate; in a first-order trellis all nodes are one run. It
// returns the new end of the lattice, and the greatest new weight.
//
// Which of two weights is greater cannot be predicted, so they are compared by
// their bits, which sort as the weights do and need no branch.
func (d *Decoder) spread(from []Node, at int) (end int, most float64) {
	var top uint64
	n := at + len(from)
	for j := range d.step.Width {
		emit := 1.0
		if j < len(d.step.Emit) {
			emit = d.step.Emit[j]
		}
		for k := 0; k < len(from); n++ {
			state, back := from[k].State&d.prevMask, k
			w := d.weight[at+k] * d.step.Arcs[k*d.step.Width+j]
			for k++; k < len(from) && from[k].State&d.prevMask == state; k++ {
				term := d.weight[at+k] * d.step.Arcs[k*d.step.Width+j]
				if d.best {
					a, b := math.Float64bits(term), math.Float64bits(w)
					back += (k - back) & -bit(a > b)
					w = math.Float64frombits(max(a, b))
				} else {
					w += term
				}
			}
			w *= emit
			d.nodes[n], d.back[n], d.weight[n] = Node{Prev: state, State: int32(j)}, int32(back), w
			top = max(top, math.Float64bits(w))
		}
	}
	return n, math.Float64frombits(top)
}

// prune drops the nodes of c that have no path or weigh less than floor.
func (d *Decoder) prune(c *column, floor float64) {
	weight := d.weight[:c.hi]
	nodes, back := d.nodes[:len(weight)], d.back[:len(weight)]
	least := max(math.Float64bits(floor), 1)
	kept := c.lo
	for n := c.lo; n < len(weight); n++ {
		w := weight[n]
		nodes[kept], back[kept], weight[kept] = nodes[n], back[n], w
		if c.mended {
			d.exact[kept] = d.exact[n]
		}
		kept += bit(math.Float64bits(w) >= least)
	}
	c.hi = kept
}

// bit returns 1 for true and 0 for false, without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
