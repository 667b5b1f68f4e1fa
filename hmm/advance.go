package hmm

import "slices"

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
func (d *Decoder) advanceSparse(prev *column) (c *column, most float64) {
	lo, rows, width := prev.hi, prev.hi-prev.lo, d.step.Width
	c = &d.push(1)[0]
	c.lo, c.hi, c.width, c.exp, c.dense, c.mended = lo, lo, width, prev.exp, false, false
	if width <= 0 {
		return c, 0
	}
	size := rows * width
	if len(d.step.Arcs) < size || d.step.Emit != nil && len(d.step.Emit) < width {
		panic("hmm: a Step has too few weights")
	}
	if d.keepArcs {
		c.arcs = len(d.arcs)
		d.arcs = append(d.arcs, d.step.Arcs[:size]...)
	}
	d.reserve(lo + size)

	var pruned bool
	if c.hi, most, pruned = spread(d, lo-rows, rows); !pruned {
		if most > high || slices.Min(d.weight[lo:c.hi]) < tiny {
			most = d.mend(prev, c)
		}
		c.hi = d.prune(lo, c.hi, most*d.beam, c.mended)
	}
	if c.hi == lo { // an infinite weight can prune every node, and spread needs one
		return c, 0
	}
	return c, most
}
