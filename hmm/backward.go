package hmm

import "math"

// backwardBuffers hold one position's worth of the backward pass.
type backwardBuffers struct {
	posterior, earlier []float64 // of each node at this position, and at the one before
	ratio, unused      []float64
	gamma, xi          []float64
}

// A visitor is told what the backward pass finds. Any field may be nil.
type visitor struct {
	gamma func(i int, gamma []float64)
	xi    func(i int, from []Node, xi []float64)
	// pairs sums xi over the positions after the first of a dense trellis,
	// much faster than a visit could.
	pairs *pairCounts
}

// Posteriors calls visit for each position, from the last to the first, with
// the probability of each candidate given the whole trellis. The slice is valid
// only during the call. The result is that of [Decoder.Forward].
func (d *Decoder) Posteriors(t Trellis, visit func(i int, gamma []float64)) (logWeight float64, err error) {
	return d.backward(t, visitor{gamma: visit})
}

// Expect calls visit for each position, from the last to the first, with the
// probability of each arc into it given the whole trellis. Like [Step.Arcs], xi
// has a row for each node in from. The slices are valid only during the call.
// The result is that of [Decoder.Forward].
func (d *Decoder) Expect(t Trellis, visit func(i int, from []Node, xi []float64)) (logWeight float64, err error) {
	return d.backward(t, visitor{xi: visit})
}

// backward hands each node's posterior back to the nodes that lead to it, in
// proportion to what they gave it on the way forward. Posteriors sum to 1 at
// every position, so this pass needs neither scaling nor the emissions.
func (d *Decoder) backward(t Trellis, v visitor) (logWeight float64, err error) {
	if err := d.forward(t, goal{keepArcs: true}); err != nil {
		return math.Inf(-1), err
	}
	last, total := d.last(), d.total()
	logWeight = last.log(total)
	d.posterior = resize(d.posterior, last.hi-last.lo)
	for n, w := range d.weight[last.lo:last.hi] {
		d.posterior[n] = w / total
	}

	for i := d.end() - 1; i >= 0; i-- {
		prev, c := d.seek(i)
		if v.gamma != nil {
			v.gamma(i, d.byCandidate(c))
		}
		d.earlier = resize(d.earlier, prev.hi-prev.lo)
		d.xi = d.xi[:0]
		if v.xi != nil {
			d.xi = zeros(d.xi, len(d.earlier)*c.width)
		}
		if c.dense != nil && v.xi == nil {
			if i > 0 {
				d.retreatDense(prev, c, v.pairs)
			}
		} else {
			d.retreatSparse(prev, c)
		}
		if v.xi != nil {
			v.xi(i, d.nodesOf(prev), d.xi)
		}
		d.posterior, d.earlier = d.earlier, d.posterior
		if i%1024 == 1023 {
			if err := d.cancelled(); err != nil {
				return logWeight, err
			}
		}
	}
	return logWeight, nil
}

// byCandidate sums the posteriors of the nodes of c for each candidate.
func (d *Decoder) byCandidate(c *column) []float64 {
	if c.dense != nil {
		return d.posterior
	}
	d.gamma = zeros(d.gamma, c.width)
	for n, node := range d.nodes[c.lo:c.hi] {
		d.gamma[node.State] += d.posterior[n]
	}
	return d.gamma
}

// retreatDense hands the posteriors of c back to prev through a whole matrix.
func (d *Decoder) retreatDense(prev, c *column, pairs *pairCounts) {
	before, sums := d.weight[prev.lo:prev.hi], d.sum[c.lo:c.hi]
	var ratio, xi []float64
	if pairs != nil {
		ratio, xi = pairs.next(before), pairs.counts
	} else {
		d.ratio = resize(d.ratio, c.width)
		ratio = d.ratio
	}
	divide(ratio, d.posterior, sums)
	d.unused = resize(d.unused, len(before))
	product(d.earlier, d.unused, ratio, c.dense.transposed, before)
	if c.mended {
		for n, s := range sums {
			if s < tiny {
				d.retreatFaint(prev, c, n, xi)
			}
		}
	}
}

// retreatSparse hands the posteriors of c back to prev, node by node.
func (d *Decoder) retreatSparse(prev, c *column) {
	nodes, arcs, before := d.nodesOf(c), d.arcsOf(c), d.weight[prev.lo:prev.hi]
	clear(d.earlier)
	for n, p := range d.posterior {
		lo, hi := d.sources(prev, c, n)
		j, total := int(nodes[n].State), 0.0
		for k := lo; k < hi; k++ {
			total += before[k] * arcs[k*c.width+j]
		}
		if total < tiny {
			d.retreatFaint(prev, c, n, d.xi)
			continue
		}
		for k, ratio := lo, p/total; k < hi; k++ {
			share := before[k] * (arcs[k*c.width+j] * ratio)
			d.earlier[k] += share
			if len(d.xi) > 0 {
				d.xi[k*c.width+j] = share
			}
		}
	}
}

// retreatFaint hands back the posterior of node n of c, whose sum is tiny. It
// adds the arcs' shares to xi, unless that is empty.
func (d *Decoder) retreatFaint(prev, c *column, n int, xi []float64) {
	if d.posterior[n] == 0 {
		return
	}
	arcs := d.arcsOf(c)
	total := d.logSum(prev, c, arcs, n)
	for k, hi := d.sources(prev, c, n); k < hi; k++ {
		at := k*c.width + int(d.nodesOf(c)[n].State)
		if arcs[at] == 0 {
			continue
		}
		share := d.posterior[n] * math.Exp(d.logTerm(prev, k, arcs[at])-total)
		d.earlier[k] += share
		if len(xi) > 0 {
			xi[at] += share
		}
	}
}

// zeros returns s with length n and every element 0.
func zeros(s []float64, n int) []float64 {
	s = resize(s, n)
	clear(s)
	return s
}
