package hmm

import (
	"context"
	"runtime"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/internal/dense"
)

// An expecter does the expectation step of Baum-Welch, in parallel. Rounding
// depends on the order of additions, so the sequences are cut into batches that
// do not depend on the number of workers, and the batches are summed in order.
type expecter struct {
	seqs    []Sequence
	cuts    []int // batch k is seqs[cuts[k]:cuts[k+1]]
	workers []expectWorker
	total   expectation

	emissions []float64 // those of total, with a row for each state
}

// An expectation holds expected counts. Those of emissions have a row for each symbol.
type expectation struct {
	counts [parts][]float64
	logP   float64
	err    error
}

func (t *expectation) reset() {
	for _, counts := range t.counts {
		clear(counts)
	}
	t.logP, t.err = 0, nil
}

func (t *expectation) add(other *expectation) {
	for part, counts := range t.counts {
		add(counts, other.counts[part])
	}
	t.logP, t.err = t.logP+other.logP, other.err
}

type expectWorker struct {
	expectation
	pass dense.Pass
	turn chan struct{} // holds a token while it is this worker's turn to add to the total
}

func newExpecter(seqs []Sequence, states, symbols, workers int) *expecter {
	e := &expecter{seqs: seqs, cuts: []int{0}, total: expectation{counts: newCounts(states, symbols)}}
	e.emissions = make([]float64, states*symbols)
	// A batch has to be worth more than the cost of adding up its counts.
	size, enough := 0, max(8192, 4*symbols)
	for k, s := range seqs {
		if size += len(s.Symbols); size >= enough || k == len(seqs)-1 {
			e.cuts, size = append(e.cuts, k+1), 0
		}
	}
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	e.workers = make([]expectWorker, max(min(workers, len(e.cuts)-1), 1))
	for k := range e.workers {
		e.workers[k].counts = newCounts(states, symbols)
	}
	return e
}

// expect returns the log-likelihood of the sequences under m and, unless
// scoreOnly is set, their expected counts, which are valid until the next call.
func (e *expecter) expect(ctx context.Context, m *Model, scoreOnly bool) ([parts][]float64, float64, error) {
	e.total.reset()
	e.total.err = ctx.Err()
	for k := range e.workers {
		e.workers[k].turn, e.workers[k].pass.Stop = make(chan struct{}, 1), ctx.Err
	}
	e.workers[0].turn <- struct{}{}

	var group sync.WaitGroup
	for k := range e.workers {
		w, next := &e.workers[k], &e.workers[(k+1)%len(e.workers)]
		group.Go(func() {
			for batch, ok := k, true; batch < len(e.cuts)-1 && ok; batch += len(e.workers) {
				w.count(m, e.seqs[:e.cuts[batch+1]], e.cuts[batch], scoreOnly)
				<-w.turn
				if e.total.err == nil {
					e.total.add(&w.expectation)
				}
				ok = e.total.err == nil
				next.turn <- struct{}{}
			}
		})
	}
	group.Wait()

	counts := e.total.counts
	if !scoreOnly {
		counts[Emission] = e.emissions
		for symbol, row := range rowsOf(e.total.counts[Emission], m.States()) {
			for state, count := range row {
				e.emissions[state*m.Symbols()+symbol] = count
			}
		}
	}
	return counts, e.total.logP, e.total.err
}

// count sets the worker's expectation to that of seqs[first:]:
//
//	initial(j)       = Σ gamma_0(j)
//	transition(k, j) = Σ_t xi_t(k, j)
//	emission(j, o)   = Σ_t gamma_t(j), over the positions that have symbol o
func (w *expectWorker) count(m *Model, seqs []Sequence, first int, scoreOnly bool) {
	w.reset()
	var s Sequence
	v := dense.Visitor{SumPairs: true, Gamma: func(i int, gamma []float64) {
		add(w.counts[Emission][int(s.Symbols[i])*len(gamma):][:len(gamma)], gamma)
		if i == 0 {
			add(w.counts[Initial], gamma)
		}
	}}
	for k := first; k < len(seqs) && w.err == nil; k++ {
		var logP float64
		if s = seqs[k]; scoreOnly {
			w.pass.Start(m.chain())
			w.err = w.pass.Add(s.Symbols, s.States)
			logP = w.pass.LogLikelihood()
		} else {
			logP, w.err = w.pass.Posteriors(m.chain(), s.Symbols, s.States, v)
		}
		if w.logP += logP; checkPossible(logP) != nil {
			w.err = &SequenceError{k, ErrNoPath}
		}
	}
	w.pass.TakePairs(w.counts[Transition])
}
