package hmm

import "math"

// spreadGo is the portable kernel for sparse columns; its twin is in
// spread_amd64.s. It follows the arcs of d.step from the last rows nodes of the
// lattice, which start at the given index. Each run of nodes with the same State
// leads to one new node for each candidate; in a first-order trellis all nodes
// are one run.
//
// It returns the new end of the lattice, and the greatest new weight. If the
// beam leaves no weight that needs mending, it also prunes.
func spreadGo(d *Decoder, at, rows int) (end int, most float64, pruned bool) {
	from, n := d.nodes[at:at+rows], at+rows
	var top uint64
	for j := range d.step.Width {
		emit := 1.0
		if d.step.Emit != nil {
			emit = d.step.Emit[j]
		}
		for k := 0; k < rows; n++ {
			state, back := from[k].State&d.prevMask, k
			w := d.weight[at+k] * d.step.Arcs[k*d.step.Width+j]
			for k++; k < rows && from[k].State&d.prevMask == state; k++ {
				if term := d.weight[at+k] * d.step.Arcs[k*d.step.Width+j]; d.best {
					// Bits sort as the weights do, and need no branch.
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
	most = math.Float64frombits(top)
	if most*d.beam < tiny || most > high {
		return n, most, false
	}
	return d.prune(at+rows, n, most*d.beam, false), most, true
}

// prune drops the nodes from lo to hi that have no path or weigh less than
// floor, and returns the end of those left.
func (l *lattice) prune(lo, hi int, floor float64, mended bool) (end int) {
	weight, nodes, back := l.weight[:hi], l.nodes[:hi], l.back[:hi]
	least := max(math.Float64bits(floor), 1)
	end = lo
	for n := lo; n < hi; n++ {
		w := weight[n]
		nodes[end], back[end], weight[end] = nodes[n], back[n], w
		if mended {
			l.exact[end] = l.exact[n]
		}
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
