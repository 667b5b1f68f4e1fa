package hmm

import (
	"context"
	"errors"
	"runtime"
	"sync"
)

// An expecter does the expectation step of Baum-Welch, in parallel. Rounding
// depends on the order of additions, so the sequences are cut into batches that
// do not depend on the number of workers, and the batches are summed in order.
type expecter struct {
	seqs    []Sequence
	cuts    []int // batch k is seqs[cuts[k]:cuts[k+1]]
	workers []expectWorker
	total   tally
}

// A tally holds expected counts. Those of emissions have a row for each symbol.
type tally struct {
	counts [parts][]float64
	logP   float64
	err    error
}

func (t *tally) reset() {
	for _, counts := range t.counts {
		clear(counts)
	}
	t.logP, t.err = 0, nil
}

func (t *tally) add(other *tally) {
	for part, counts := range t.counts {
		add(counts, other.counts[part])
	}
	t.logP, t.err = t.logP+other.logP, other.err
}

type expectWorker struct {
	run
	tally
	pairs pairCounts
	turn  chan struct{} // holds a token while it is this worker's turn to add to the total
}

func newExpecter(seqs []Sequence, states, symbols, workers int) *expecter {
	e := &expecter{seqs: seqs, cuts: []int{0}, total: tally{counts: newCounts(states, symbols)}}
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
		e.workers[k].turn, e.workers[k].stop = make(chan struct{}, 1), ctx.Err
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
					e.total.add(&w.tally)
				}
				ok = e.total.err == nil
				next.turn <- struct{}{}
			}
		})
	}
	group.Wait()

	counts := e.total.counts
	if !scoreOnly {
		counts[Emission] = transpose(counts[Emission], m.States())
	}
	return counts, e.total.logP, e.total.err
}

// count sets the worker's tally to that of seqs[first:].
func (w *expectWorker) count(m *Model, seqs []Sequence, first int, scoreOnly bool) {
	w.reset()
	w.pairs.reset(m.tables[Transition], w.counts[Transition])
	w.chain.tables = m.tables
	v := visitor{pairs: &w.pairs, gamma: func(i int, gamma []float64) {
		add(w.counts[Emission][int(w.chain.Symbols[i])*len(gamma):][:len(gamma)], gamma)
		if i == 0 {
			add(w.counts[Initial], gamma)
		}
	}}
	for k := first; k < len(seqs) && w.err == nil; k++ {
		w.chain.Sequence = seqs[k]
		var logP float64
		if scoreOnly {
			logP, w.err = w.score(&w.chain)
		} else {
			logP, w.err = w.backward(&w.chain, v)
		}
		w.logP += logP
		if errors.Is(w.err, ErrNoPath) {
			w.err = &SequenceError{k, w.err}
		} else if w.err == nil {
			w.err = w.cancelled()
		}
	}
	w.pairs.flush()
}
