package dense

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

type backwardBuffers struct {
	gamma, before, ratios []float64
	picks                 []int32

	// The sums of xi so far. Those of plain runs still lack the factor a(k, j).
	plainPairs, widePairs []float64
}

// A Visitor is told what the backward pass finds, from the last position to the first.
type Visitor struct {
	// Gamma is given the probability of each state at position i. The slice is
	// valid only during the call.
	Gamma func(i int, gamma []float64)
	// SumPairs asks for the sums of xi; see [Pass.TakePairs].
	SumPairs bool
	// Stepwise makes runs of one position, so that when Gamma is called for
	// position i, the sums have just gained the xi of i and i+1.
	Stepwise bool
}

// Posteriors runs the forward-backward algorithm on a whole sequence, whose
// states are as for [Pass.Add]. If the log-likelihood is -Inf, it visits nothing.
//
// The backward pass shares out each state's posterior among the states before
// it, in proportion to their terms in its forward sum:
//
//	xi_t(k, j) = gamma_t+1(j) × alpha_t(k) × a(k, j) / Σ_k alpha_t(k) × a(k, j)
//	gamma_t(k) = Σ_j xi_t(k, j)
//
// Posteriors sum to 1 at each position, so this needs no scaling.
func (p *Pass) Posteriors(c *Chain, symbols, states []int32, v Visitor) (logP float64, err error) {
	p.Start(c)
	fill := func(end, size int) (err error) {
		for p.forget(); p.next < end && len(p.record) < size && p.possible() && err == nil; {
			limit := end
			if v.Stepwise {
				limit = p.next + 1
			}
			err = p.advance(symbols[:limit], states, p.next)
		}
		return err
	}
	var saved []cursor // where each segment but the first starts
	for err = fill(len(symbols), SegmentSize); p.next < len(symbols) && p.possible() && err == nil; {
		saved = append(saved, cursor{p.next, slices.Clone(p.alpha), p.wideSteps})
		err = fill(len(symbols), SegmentSize)
	}
	if logP = p.LogLikelihood(); err != nil || len(symbols) == 0 || math.IsInf(logP, -1) {
		return logP, err
	}

	total := extfloat.Sum(p.alpha)
	p.gamma = resize(p.gamma, c.width)
	clear(p.gamma)
	for j, a := range p.alpha {
		p.gamma[j] = a.Scaled(total.Exp) / total.Frac
	}
	v.Gamma(len(symbols)-1, p.gamma[:c.states])
	for k := len(saved) - 1; err == nil; k-- {
		for _, r := range slices.Backward(p.runs) {
			if r.wide {
				p.wideBackward(r, v)
			} else {
				p.plainBackward(r, symbols, v)
			}
		}
		if k < 0 {
			break
		}
		if p.Start(c); k > 0 {
			p.cursor = cursor{saved[k-1].next, append(p.alpha[:0], saved[k-1].alpha...), saved[k-1].wideSteps}
		}
		err = fill(saved[k].next, math.MaxInt)
	}
	return logP, err
}

// plainBackward takes gamma from the last position of r to the one before r.
// With ratio = gamma / the forward sum, that is the forward recurrence on the
// transposed matrix:
//
//	beta_t(k)  = Σ_j a(k, j) × ratio_t+1(j)
//	ratio_t(k) = beta_t(k) × b(k, o_t)
//	gamma_t(k) = alpha_t(k) × beta_t(k)
//	xi_t(k, j) = alpha_t(k) × ratio_t+1(j) × a(k, j)
func (p *Pass) plainBackward(r run, symbols []int32, v Visitor) {
	c, w := p.chain, p.chain.width
	alphas, sums := p.record[r.at:][:r.steps*w], p.record[r.at+r.steps*w:][:w]
	p.ratios, p.sums = resize(p.ratios, (r.steps+1)*w), resize(p.sums, r.steps*w)
	for j, sum := range sums {
		p.ratios[j] = p.gamma[j] / max(sum, floor)
	}
	p.picks = append(p.picks[:0], symbols[r.start-1:][:r.steps]...)
	slices.Reverse(p.picks)
	betas := kernel.Recurrence{Matrix: c.backward(), Sums: p.sums, Out: p.ratios, Factors: c.factors, Picks: p.picks, Floors: c.noFloors}
	betas.Run()
	if v.SumPairs {
		p.plainPairs = resize(p.plainPairs, w*w)
		kernel.AddOuter(p.plainPairs, alphas, p.ratios, w)
	}
	gamma := p.gamma[:c.states]
	for t := r.steps - 1; t >= 0; t-- {
		alpha, beta := alphas[t*w:][:len(gamma)], p.sums[(r.steps-1-t)*w:][:len(gamma)]
		for k := range gamma {
			gamma[k] = alpha[k] * beta[k]
		}
		v.Gamma(r.start-1+t, gamma)
	}
}

// wideBackward takes gamma from the last position of r to the one before r.
func (p *Pass) wideBackward(r run, v Visitor) {
	c, band := p.chain, p.chain.band()
	size := band.StepSize()
	p.before, p.widePairs = resize(p.before, c.width+2*kernel.Lanes), resize(p.widePairs, size)
	for t := r.steps - 1; t >= 0; t-- {
		band.Backward(p.before, p.widePairs, p.gamma, p.record[r.at+t*size:][:size])
		copy(p.gamma, p.before[kernel.Lanes:])
		v.Gamma(r.start-1+t, p.gamma[:c.states])
	}
	if !v.SumPairs {
		p.widePairs = empty(p.widePairs)
	}
}

// TakePairs adds the sums of xi to a square table, and starts them again from
// 0. It must be called before p goes on to another chain.
func (p *Pass) TakePairs(table []float64) {
	c := p.chain
	if len(p.plainPairs) > 0 {
		for k := range c.states {
			for j, sum := range p.plainPairs[k*c.width:][:c.states] {
				table[k*c.states+j] += sum * c.transition[k*c.states+j]
			}
		}
	}
	if len(p.widePairs) > 0 {
		c.band().Unpack(p.widePairs, func(k, j int, xi float64) { table[k*c.states+j] += xi })
	}
	p.plainPairs, p.widePairs = empty(p.plainPairs), empty(p.widePairs)
}

// empty returns s with length 0, and zeros for [resize] to uncover.
func empty(s []float64) []float64 {
	clear(s)
	return s[:0]
}
