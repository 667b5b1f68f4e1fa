package dense

import (
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// A Pass computes the forward variables of a sequence:
//
//	alpha_0(j) = initial(j) × b(j, o_0)
//	alpha_t(j) = Σ_k alpha_t-1(k) × a(k, j) × b(j, o_t)
//
// It takes the positions in runs. A plain run uses float64s on one scale, and
// ends when a sum gets too small to trust. That is not enough by itself, since a
// state can fall any distance behind the best and later be the only way on. So
// where a plain run cannot start, a wide run gives each state its own exponent.
//
// A Pass keeps its buffers from one sequence to the next.
type Pass struct {
	// Stop, if set, is asked after each run whether to give up.
	Stop func() error

	chain *Chain
	cursor
	runs   []run     // those of the present segment
	record []float64 // what those leave for the backward pass
	sums   []float64
	backwardBuffers
}

// A cursor is the state of a pass between two runs.
type cursor struct {
	next      int              // the position to take next
	alpha     []extfloat.Float // at the position before
	wideSteps int              // the positions taken by wide runs since the last plain one
}

// A run is a series of positions that one call of a kernel took.
type run struct {
	start, steps int
	wide         bool
	at           int // where its part of the record starts
}

// Start begins a sequence under c.
func (p *Pass) Start(c *Chain) {
	p.chain, p.cursor = c, cursor{alpha: resize(p.alpha, c.states)}
	p.forget()
}

// forget drops the record of the runs so far.
func (p *Pass) forget() { p.runs, p.record = p.runs[:0], p.record[:0] }

// Add appends symbols to the sequence. Unless states is nil it has an element
// for each symbol, and only paths through those that are not negative count.
// The only errors are those of Stop.
func (p *Pass) Add(symbols, states []int32) error {
	for first := p.next; p.next < first+len(symbols) && p.possible(); p.forget() {
		if err := p.advance(symbols, states, p.next-first); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pass) possible() bool {
	return p.next == 0 || slices.ContainsFunc(p.alpha, func(a extfloat.Float) bool { return a.Frac != 0 })
}

// LogLikelihood returns the log of the probability of the symbols so far.
func (p *Pass) LogLikelihood() float64 {
	if p.next == 0 {
		return 0
	}
	return extfloat.Sum(p.alpha).Log()
}

// advance takes one run, which starts with symbols[i].
func (p *Pass) advance(symbols, states []int32, i int) error {
	c := p.chain
	symbols = symbols[i:min(len(symbols), i+min(max(4096/c.width, 64), 512))]
	if states != nil {
		// A known state ends a run.
		if k := slices.IndexFunc(states[i:][:len(symbols)], func(s int32) bool { return s >= 0 }); k >= 0 {
			symbols = symbols[:k+1]
		}
	}
	steps := 1
	if p.next == 0 {
		p.emit(c.initial, 0, symbols[0])
	} else {
		r := run{start: p.next, at: len(p.record)}
		if r.steps = p.plainRun(symbols); r.steps == 0 {
			r.steps, r.wide = p.wideRun(symbols), true
		}
		p.runs, steps = append(p.runs, r), r.steps
	}

	var exp int64
	for _, o := range symbols[:steps] {
		exp += int64(c.exps[o])
	}
	for j := range p.alpha {
		p.alpha[j].Exp += exp
	}
	if last := i + steps - 1; states != nil && states[last] >= 0 {
		clear(p.alpha[:states[last]])
		clear(p.alpha[states[last]+1:])
	}
	if p.next += steps; p.Stop != nil {
		return p.Stop()
	}
	return nil
}

// emit sets alpha to sums × 2^exp × the factors of a symbol.
func (p *Pass) emit(sums []float64, exp int64, symbol int32) {
	for j, factor := range p.chain.factors[int(symbol)*p.chain.width:][:len(p.alpha)] {
		p.alpha[j] = extfloat.New(sums[j], exp).Times(factor)
	}
}

// plainRun takes as many of the symbols as it can. It records alpha at the
// position before each, and then the sums of the last.
func (p *Pass) plainRun(symbols []int32) (steps int) {
	c, w, at := p.chain, p.chain.width, len(p.record)
	p.record, p.sums = resize(p.record, at+(len(symbols)+1)*w), resize(p.sums, len(symbols)*w)
	rows, exp, least := p.record[at:], extfloat.Max(p.alpha).Exp, floor*c.leastFactor
	clear(rows[:w])
	for j, a := range p.alpha {
		if rows[j] = a.Scaled(exp); a.Frac != 0 {
			least = lesser(least, rows[j])
		}
	}
	// If no term can underflow, a sum of 0 is exact.
	r := kernel.Recurrence{
		Matrix: c.forward(), Sums: p.sums, Out: rows, Factors: c.factors, Picks: symbols,
		Floors: c.floors, AllowZero: least*c.leastArc >= 0x1p-1022,
	}
	if steps = r.Run(); steps == 0 {
		p.record = p.record[:at]
		return 0
	}
	sums := p.sums[(steps-1)*w:][:w]
	p.emit(sums, exp, symbols[steps-1])
	p.record, p.wideSteps = append(p.record[:at+steps*w], sums...), 0
	return steps
}

// wideRun takes some of the symbols: the more, the longer plain runs have been failing.
func (p *Pass) wideRun(symbols []int32) (steps int) {
	band, at := p.chain.band(), len(p.record)
	steps = min(len(symbols), 2+3*p.wideSteps, 1+SegmentSize/16/band.StepSize())
	p.record, p.wideSteps = resize(p.record, at+steps*band.StepSize()), p.wideSteps+steps
	band.Forward(p.alpha, p.chain.factors, symbols[:steps], p.record[at:])
	return steps
}

// Alphas returns the logs of the forward variables, in a row for each position.
func (c *Chain) Alphas(symbols []int32) []float64 {
	var p Pass
	p.Start(c)
	table := make([]float64, 0, len(symbols)*c.states)
	for i := range symbols {
		_ = p.Add(symbols[i:i+1], nil)
		table = p.appendLogs(table)
	}
	return table
}

// Betas returns the logs of the backward variables, in a row for each position:
//
//	beta_t(k) = Σ_j a(k, j) × b(j, o_t+1) × beta_t+1(j)
//
// They are the forward variables of the chain run in reverse, before emission.
func (c *Chain) Betas(symbols []int32) []float64 {
	n := c.states
	transposed := make([]float64, n*n)
	for at := range transposed {
		transposed[at] = c.arc(at%n, at/n)
	}
	var p Pass
	p.Start(NewChain(slices.Repeat([]float64{1}, n), transposed, c.emission))
	table := make([]float64, len(symbols)*n)
	for i, o := range slices.Backward(symbols) {
		_ = p.Add([]int32{c.blank()}, nil)
		p.appendLogs(table[:i*n])
		for j, a := range p.alpha {
			p.alpha[j] = a.Times(c.emission[j*c.symbols+int(o)])
		}
	}
	return table
}

func (p *Pass) appendLogs(table []float64) []float64 {
	for _, a := range p.alpha {
		table = append(table, a.Log())
	}
	return table
}
