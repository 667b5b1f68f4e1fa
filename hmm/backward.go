package hmm

import "math"

// backwardBuffers hold one position's worth of the backward pass.
type backwardBuffers struct {
	posterior, earlier []float64 // of each node at this position, and at the one before
	gamma, xi          []float64
}

// A visitor is told what the backward pass finds. Any field may be nil.
type visitor struct {
	gamma func(i int, gamma []float64)
	xi    func(i int, from []Node, xi []float64)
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
		d.retreatSparse(prev, c)
		if v.xi != nil {
			v.xi(i, d.nodesOf(prev), d.xi)
		}
		d.posterior, d.earlier = d.earlier, d.posterior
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

// retreatSparse hands the posteriors of c back to prev, node by node.
func (d *Decoder) retreatSparse(prev, c *column) {
	nodes, arcs, before := d.nodesOf(c), d.arcsOf(c), d.weight[prev.lo:prev.hi]
	clear(d.earlier)
	for n, p := range d.posterior {
		total := d.sum[c.lo+n]
		if total < tiny {
			d.retreatFaint(prev, c, n, d.xi)
			continue
		}
		ratio := p / total
		for k, hi := d.sources(prev, c, n); k < hi; k++ {
			at := k*c.width + int(nodes[n].State)
			share := before[k] * (arcs[at] * ratio)
			d.earlier[k] += share
			if len(d.xi) > 0 {
				d.xi[at] = share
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
