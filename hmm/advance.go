package hmm

import "math"

// advanceDense fills in column c from the one before, through a whole matrix.
// It returns the greatest weight.
func (d *Decoder) advanceDense(prev, c *column) float64 {
	c.dense, c.hi = d.step.dense, c.lo+c.width
	d.reserve(c.hi)
	for len(d.states) < c.width {
		d.states = append(d.states, Node{State: int32(len(d.states))})
	}
	least, most := product(d.best, d.sum[c.lo:c.hi], d.weight[c.lo:c.hi], d.weight[prev.lo:prev.hi], d.step.Arcs, d.step.Emit)
	if least < tiny {
		return d.mend(prev, c)
	}
	return most
}

// advanceSparse fills in column c with the nodes that are worth keeping, and
// returns the greatest weight.
//
// Each run of nodes with the same State leads to one new node for each
// candidate; in a first-order trellis all nodes are one run. Runs are short and
// their lengths unpredictable, so the loops are written to compile without
// branches: they store at every turn and move on only when a node is complete,
// and they compare weights by their bits, which sort as the weights do.
func (d *Decoder) advanceSparse(prev, c *column) float64 {
	from, width, arcs := d.nodesOf(prev), c.width, d.step.Arcs
	size := len(from) * width
	if d.keepArcs {
		c.arcs = len(d.arcs)
		d.arcs = append(d.arcs, arcs[:size]...)
	}
	if d.prevMask == 0 {
		size = width
	}
	d.reserve(c.lo + size)
	before := d.weight[prev.lo:][:len(from)]
	nodes, links, sums := d.nodes[c.lo:][:size], d.links[c.lo:][:size], d.sum[c.lo:][:size]

	n := -1
	for j := range width {
		var value uint64
		var lo, best int
		run := int32(-1)
		for k := range from {
			state := from[k].State & d.prevMask
			fresh := bit(state != run)
			run = state
			n += fresh
			value &= uint64(fresh - 1)
			lo += (k - lo) & -fresh
			term := before[k] * arcs[k*width+j]
			if d.best {
				best += (k - best) & -bit(math.Float64bits(term) > value)
				value = max(value, math.Float64bits(term))
			} else {
				value = math.Float64bits(math.Float64frombits(value) + term)
			}
			nodes[n] = Node{Prev: state, State: int32(j)}
			links[n] = link{lo: int32(lo), hi: int32(k + 1), best: int32(best)}
			sums[n] = math.Float64frombits(value)
		}
	}
	c.hi = c.lo + n + 1

	least, most := d.emit(c)
	if max(least, most*d.beam) < tiny || most > high {
		most = d.mend(prev, c)
	}
	d.prune(c, most*d.beam)
	return most
}

// emit sets the weights of c from its sums, and returns their range.
func (d *Decoder) emit(c *column) (least, most float64) {
	nodes, sums, weight := d.nodes[c.lo:c.hi], d.sum[c.lo:c.hi], d.weight[c.lo:c.hi]
	lo, hi := math.Float64bits(high), uint64(0)
	for n, w := range sums {
		if d.step.Emit != nil {
			w *= d.step.Emit[nodes[n].State]
		}
		weight[n] = w
		lo, hi = min(lo, math.Float64bits(w)), max(hi, math.Float64bits(w))
	}
	return math.Float64frombits(lo), math.Float64frombits(hi)
}

// prune drops the nodes of c that have no path or weigh less than floor.
func (d *Decoder) prune(c *column, floor float64) {
	nodes, links, sums, weight := d.nodes[c.lo:c.hi], d.links[c.lo:c.hi], d.sum[c.lo:c.hi], d.weight[c.lo:c.hi]
	kept := 0
	for n, w := range weight {
		nodes[kept], links[kept], sums[kept], weight[kept] = nodes[n], links[n], sums[n], w
		if c.mended {
			d.logs[c.lo+kept] = d.logs[c.lo+n]
		}
		kept += bit(w >= floor) & bit(w > 0)
	}
	c.hi = c.lo + kept
}

// bit returns 1 for true and 0 for false, without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
