package hmm

import "math"

// backwardBuffers hold one position's worth of the backward pass.
type backwardBuffers struct {
	posterior, earlier     []float64 // of each node at this position, and at the one before
	ratios, betas, factors []float64 // of a dense stretch
	gamma, xi              []float64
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
	logWeight = last.log(widen(total))
	d.posterior = resize(d.posterior, last.hi-last.lo)
	for n, w := range d.weight[last.lo:last.hi] {
		d.posterior[n] = w / total
	}

	for i, checked := d.end()-1, d.end(); i >= 0; {
		prev, c := d.seek(i)
		if v.gamma != nil {
			v.gamma(i, d.byCandidate(c))
		}
		d.earlier = resize(d.earlier, prev.hi-prev.lo)
		switch {
		case v.xi != nil:
			d.xi = zeros(d.xi, len(d.earlier)*c.width)
			d.retreatSparse(prev, c, d.xi)
			v.xi(i, d.nodesOf(prev), d.xi)
		case i == 0:
		case c.dense:
			i = d.retreatDense(i, v)
		case len(d.earlier) == 1:
			d.earlier[0] = 1
		default:
			d.retreatSparse(prev, c, nil)
		}
		d.posterior, d.earlier, i = d.earlier, d.posterior, i-1
		if checked-i > 1024 {
			if checked, err = i, d.cancelled(); err != nil {
				break
			}
		}
	}
	return logWeight, err
}

// byCandidate sums the posteriors of the nodes of c for each candidate.
func (d *Decoder) byCandidate(c *column) []float64 {
	if c.dense {
		return d.posterior
	}
	d.gamma = zeros(d.gamma, c.width)
	for n, node := range d.nodes[c.lo:c.hi] {
		d.gamma[node.State] += d.posterior[n]
	}
	return d.gamma
}

// countdown picks rows from the last to the first. Its length is the most steps
// in a stretch of the backward pass.
var countdown = [...]int32{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}

// retreatDense hands the posteriors of position i back through a whole matrix,
// and goes on for as many positions as the kernel can take in one stretch. It
// visits those, and returns the last.
//
// A node hands back its ratio, posterior/sum, times what each source gave it.
// So the matrix turns the ratios of a column into betas for the one before,
// where the posteriors are beta*weight, and the ratios are beta*weight/sum.
func (d *Decoder) retreatDense(i int, v visitor) int {
	cols := d.cols[:i-d.start+2]
	c, steps := &cols[len(cols)-1], 1
	for steps < min(len(countdown), len(cols)-1, i) && !c.mended && !cols[len(cols)-1-steps].mended {
		steps++
	}
	n, size := c.width, steps*c.width
	d.ratios, d.betas, d.factors = resize(d.ratios, size+n), resize(d.betas, size), resize(d.factors, size)
	weights := d.weight[c.lo-size : c.lo]
	divide(d.ratios[:n], d.posterior, d.sum[c.lo:c.hi])
	divide(d.factors, weights, d.sum[c.lo-size:c.lo])
	s := stretch{
		sums: d.betas, out: d.ratios[n:], v: d.ratios[:n], m: d.matrices[c.arcs].transposed,
		factors: d.factors, picks: countdown[len(countdown)-steps:], width: n,
	}
	s.run()

	var xi []float64
	for k := range steps {
		if k > 0 && v.gamma != nil {
			v.gamma(i-k, d.earlier)
		}
		before := weights[size-(k+1)*n:][:n]
		multiply(d.earlier, d.betas[k*n:], before)
		if v.pairs != nil {
			xi = v.pairs.counts
			v.pairs.add(before, d.ratios[k*n:][:n])
		}
	}
	if c.mended {
		for j, sum := range d.sum[c.lo:c.hi] {
			if sum < tiny {
				d.retreatFaint(&cols[len(cols)-2], c, j, xi)
			}
		}
	}
	return i - steps + 1
}

// retreatSparse hands the posteriors of c back to prev, node by node. It
// puts the arcs' shares in xi, unless that is empty.
func (d *Decoder) retreatSparse(prev, c *column, xi []float64) {
	nodes, arcs, before := d.nodesOf(c), d.arcsOf(c), d.weight[prev.lo:prev.hi]
	clear(d.earlier)
	for n, p := range d.posterior {
		lo, hi := d.sources(prev, c, n)
		if hi-lo == 1 && len(xi) == 0 {
			d.earlier[lo] += p
			continue
		}
		j, total := int(nodes[n].State), 0.0
		for k := lo; k < hi; k++ {
			total += before[k] * arcs[k*c.width+j]
		}
		if total < tiny {
			d.retreatFaint(prev, c, n, xi)
			continue
		}
		for k, ratio := lo, p/total; k < hi; k++ {
			share := before[k] * (arcs[k*c.width+j] * ratio)
			d.earlier[k] += share
			if len(xi) > 0 {
				xi[k*c.width+j] = share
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
	total := d.exactSum(prev, c, arcs, n)
	for k, hi := d.sources(prev, c, n); k < hi; k++ {
		at := k*c.width + int(d.nodesOf(c)[n].State)
		if arcs[at] == 0 {
			continue
		}
		share := d.posterior[n] * d.exactWeight(prev, k).times(arcs[at]).on(total.exp) / total.frac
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
