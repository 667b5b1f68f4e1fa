package hmm

import (
	"fmt"
	"math"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/internal/dense"
	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
)

// A workspace holds the buffers of one call on a model.
type workspace struct {
	pass    dense.Pass
	viterbi dense.Viterbi
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// work checks the symbols, and calls f with a spare workspace.
func (m *Model) work(symbols []int32, f func(w *workspace) error) error {
	if err := m.check(symbols); err != nil {
		return err
	}
	w, _ := workspaces.Get().(*workspace)
	err := f(w)
	workspaces.Put(w)
	return err
}

// LogLikelihood returns the log of the probability of the symbols, which is
// -Inf if they are impossible.
func (m *Model) LogLikelihood(symbols []int32) (logP float64, err error) {
	err = m.work(symbols, func(w *workspace) error {
		w.pass.Start(m.chain())
		err := w.pass.Add(symbols, nil)
		logP = w.pass.LogLikelihood()
		return err
	})
	return logP, err
}

// LogJoint returns the log of the probability that the model goes through the
// states and emits the symbols:
//
//	initial(s_0) × emission(s_0, o_0) × Π_t transition(s_t-1, s_t) × emission(s_t, o_t)
func (m *Model) LogJoint(states, symbols []int32) (float64, error) {
	if err := (Sequence{Symbols: symbols, States: states}).checkLabelled(m.States(), m.Symbols()); err != nil {
		return 0, err
	}
	logP, next := 0.0, m.tables[Initial].row(0)
	for i, state := range states {
		logP += extfloat.Log(next[state]) + extfloat.Log(m.tables[Emission].row(int(state))[symbols[i]])
		next = m.tables[Transition].row(int(state))
	}
	return logP, nil
}

// Classify returns the index of the first model under which the symbols are
// likeliest, and their log-likelihood under each. If they are impossible under
// all, the error is [ErrNoPath].
func Classify(models []*Model, symbols []int32) (best int, logP []float64, err error) {
	logP = make([]float64, len(models))
	for k, m := range models {
		if logP[k], err = m.LogLikelihood(symbols); err != nil {
			return -1, nil, fmt.Errorf("model %d: %w", k, err)
		}
	}
	if best = dense.Argmax(logP); len(models) == 0 || math.IsInf(logP[best], -1) {
		return -1, logP, ErrNoPath
	}
	return best, logP, nil
}

// A Scorer finds the log-likelihood of a sequence that arrives in pieces.
type Scorer struct {
	model *Model
	pass  dense.Pass
}

// NewScorer returns a Scorer that has seen no symbols.
func (m *Model) NewScorer() *Scorer {
	s := &Scorer{model: m}
	s.Reset()
	return s
}

// Reset starts a new sequence.
func (s *Scorer) Reset() { s.pass.Start(s.model.chain()) }

// Add appends symbols to the sequence. On an error it appends none.
func (s *Scorer) Add(symbols ...int32) error {
	if err := s.model.check(symbols); err != nil {
		return err
	}
	return s.pass.Add(symbols, nil)
}

// LogLikelihood returns the log of the probability of the symbols so far.
func (s *Scorer) LogLikelihood() float64 { return s.pass.LogLikelihood() }

// Forward returns the logs of the forward variables: alpha[i][s] is the
// probability of the symbols up to and including i, with state s at i.
func (m *Model) Forward(symbols []int32) (alpha [][]float64, err error) {
	return m.tabulate(symbols, m.chain().Alphas)
}

// ViterbiTable returns the logs of the Viterbi variables: delta[i][s] is like
// alpha[i][s] of [Model.Forward], but counts only the best path to s.
func (m *Model) ViterbiTable(symbols []int32) (delta [][]float64, err error) {
	return m.tabulate(symbols, m.chain().Deltas)
}

// Backward returns the logs of the backward variables: beta[i][s] is the
// probability of the symbols after i, given state s at i.
func (m *Model) Backward(symbols []int32) (beta [][]float64, err error) {
	return m.tabulate(symbols, m.chain().Betas)
}

func (m *Model) tabulate(symbols []int32, cells func([]int32) []float64) ([][]float64, error) {
	if err := m.check(symbols); err != nil {
		return nil, err
	}
	return rowsOf(cells(symbols), m.States()), nil
}
