package hmm

import (
	"math"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// Posteriors calls visit for each position, from the last to the first, with
// the probability of each candidate given the whole trellis. The slice is valid
// only during the call. The result is that of [Decoder.Forward].
func (d *Decoder) Posteriors(t Trellis, visit func(i int, gamma []float64)) (logWeight float64, err error) {
	return d.backward(t, func(i int, prev, c *column) {
		d.gamma = zeros(d.gamma, c.width)
		for n, node := range d.lattice.Nodes[c.lo:c.hi] {
			d.gamma[node.State] += d.posterior[n]
		}
		visit(i, d.gamma)
		if prev.hi-prev.lo == 1 {
			d.before[0] = 1
		} else {
			d.stepBack(prev, c, nil)
		}
	})
}

// Expect calls visit for each position, from the last to the first, with the
// probability of each arc into it given the whole trellis. Like [Step.Arcs], xi
// has a row for each node in from. The slices are valid only during the call.
// The result is that of [Decoder.Forward].
func (d *Decoder) Expect(t Trellis, visit func(i int, from []Node, xi []float64)) (logWeight float64, err error) {
	return d.backward(t, func(i int, prev, c *column) {
		d.xi = zeros(d.xi, len(d.before)*c.width)
		d.stepBack(prev, c, d.xi)
		visit(i, d.lattice.Nodes[prev.lo:prev.hi], d.xi)
	})
}

// backward runs the forward pass, and calls step for each column c from the last
// to the first. The posteriors of the nodes of c are then in d.posterior, and
// step must put those of prev in d.before.
func (d *Decoder) backward(t Trellis, step func(i int, prev, c *column)) (logWeight float64, err error) {
	l := &d.lattice
	if err := l.forward(t, d.Beam, posteriors); err != nil {
		return math.Inf(-1), err
	}
	logWeight = l.logTotal()
	d.posterior = append(d.posterior[:0], l.Weight[l.last().lo:l.last().hi]...)
	normalize(d.posterior)
	for i := l.end() - 1; i >= 0; i-- {
		if i < l.start {
			l.reload()
		}
		prev, c := &l.cols[i-l.start], &l.cols[i-l.start+1]
		d.before = resize(d.before, prev.hi-prev.lo)
		step(i, prev, c)
		d.posterior, d.before = d.before, d.posterior
	}
	return logWeight, nil
}

// stepBack shares out the posterior of each node n of c among the nodes k that
// lead to it, in proportion to their terms in its forward sum:
//
//	xi(k, n)  = posterior(n) × weight(k) × arc(k, n) / Σ_k weight(k) × arc(k, n)
//	before(k) = Σ_n xi(k, n)
//
// Posteriors sum to 1 at each position, so this needs neither scaling nor the
// emissions. It stores xi unless that is nil.
func (d *Decoder) stepBack(prev, c *column, xi []float64) {
	l := &d.lattice
	arcs, weight := l.arcs[c.arcs:], l.Weight[prev.lo:prev.hi]
	clear(d.before)
	for n, p := range d.posterior {
		lo, hi := l.sources(prev, c.lo+n)
		if lo, hi = lo-prev.lo, hi-prev.lo; hi-lo == 1 && xi == nil {
			d.before[lo] += p
			continue
		}
		j, total := int(l.Nodes[c.lo+n].State), 0.0
		for k := lo; k < hi; k++ {
			total += weight[k] * arcs[k*c.width+j]
		}
		var exact extfloat.Float
		if total < kernel.Tiny {
			exact = l.wideSum(prev, c, arcs, c.lo+n)
		}
		for k, ratio := lo, p/total; k < hi; k++ {
			arc := arcs[k*c.width+j]
			share := weight[k] * (arc * ratio)
			if total < kernel.Tiny {
				share = p * l.weight(prev, prev.lo+k).Times(arc).Scaled(exact.Exp) / exact.Frac
			}
			if d.before[k] += share; xi != nil {
				xi[k*c.width+j] = share
			}
		}
	}
}

// zeros returns s with length n and every element 0.
func zeros(s []float64, n int) []float64 {
	s = resize(s, n)
	clear(s)
	return s
}
