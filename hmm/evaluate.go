package hmm

import (
	"fmt"
	"math"
	"slices"
)

// LogLikelihood returns the log of the probability of the symbols, which is
// -Inf if they are impossible.
func (m *Model) LogLikelihood(symbols []int32) (logP float64, err error) {
	err = m.decode(symbols, func(d *Decoder, t Trellis) error {
		logP = d.Forward(t)
		return nil
	})
	return logP, err
}

// LogJoint returns the log of the probability that the model goes through the
// states and emits the symbols.
func (m *Model) LogJoint(states, symbols []int32) (float64, error) {
	if err := (Sequence{Symbols: symbols, States: states}).checkLabelled(m.States(), m.Symbols()); err != nil {
		return 0, err
	}
	logP, next := 0.0, m.tables[Initial].row(0)
	for i, state := range states {
		logP += logOf(next[state]) + logOf(m.tables[Emission].row(int(state))[symbols[i]])
		next = m.tables[Transition].row(int(state))
	}
	return logP, nil
}

// checkLabelled is check for a sequence that must have all of its states.
func (s Sequence) checkLabelled(states, symbols int) error {
	if len(s.States) < len(s.Symbols) || slices.Contains(s.States, Unknown) {
		return fmt.Errorf("each of the %d symbols needs a state", len(s.Symbols))
	}
	return s.check(states, symbols)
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
	if best = argmax(logP); len(models) == 0 || math.IsInf(logP[best], -1) {
		return -1, logP, ErrNoPath
	}
	return best, logP, nil
}

// A Scorer finds the log-likelihood of a sequence that arrives in pieces.
type Scorer struct {
	model      *Model
	run        run
	impossible bool
}

// NewScorer returns a Scorer that has seen no symbols.
func (m *Model) NewScorer() *Scorer {
	s := &Scorer{model: m}
	s.Reset()
	return s
}

// Reset starts a new sequence.
func (s *Scorer) Reset() {
	s.run.chain, s.impossible = chain{tables: s.model.tables}, false
	s.run.begin(&s.run.chain, goal{oneWay: true})
}

// Add appends symbols to the sequence. On an error it appends none.
func (s *Scorer) Add(symbols ...int32) error {
	piece := Sequence{Symbols: symbols}
	if err := piece.check(s.model.States(), s.model.Symbols()); err != nil || s.impossible {
		return err
	}
	s.run.chain.Sequence, s.run.chain.first = piece, s.run.end()
	s.impossible = s.run.extend(s.run.chain.Len()) != nil
	return nil
}

// LogLikelihood returns the log of the probability of the symbols so far.
func (s *Scorer) LogLikelihood() float64 {
	if s.impossible {
		return math.Inf(-1)
	}
	return s.run.logTotal()
}

// Forward returns the logs of the forward variables: alpha[i][s] is the
// probability of the symbols up to and including i, with state s at i.
func (m *Model) Forward(symbols []int32) (alpha [][]float64, err error) {
	return m.tabulate(symbols, goal{oneWay: true}, logWeightOf)
}

// ViterbiTable returns the logs of the Viterbi variables: delta[i][s] is like
// alpha[i][s] of [Model.Forward], but counts only the best path to s.
func (m *Model) ViterbiTable(symbols []int32) (delta [][]float64, err error) {
	return m.tabulate(symbols, goal{oneWay: true, best: true}, logWeightOf)
}

// Backward returns the logs of the backward variables: beta[i][s] is the
// probability of the symbols after i, given state s at i.
func (m *Model) Backward(symbols []int32) (beta [][]float64, err error) {
	if err := (Sequence{Symbols: symbols}).check(m.States(), m.Symbols()); err != nil {
		return nil, err
	}
	// They are the forward variables of the model run in reverse, before emission.
	n := m.States()
	reverse := &Model{tables: [parts]*matrix{
		Initial:    newMatrix(slices.Repeat([]float64{1}, n), n),
		Transition: newMatrix(m.tables[Transition].transposed, n),
		Emission:   m.tables[Emission],
	}}
	symbols = slices.Clone(symbols)
	slices.Reverse(symbols)
	beta, err = reverse.tabulate(symbols, goal{oneWay: true}, func(d *Decoder, prev, c *column, state int) float64 {
		return prev.log(d.exactSum(prev, c, d.arcsOf(c), state))
	})
	slices.Reverse(beta)
	return beta, err
}

func logWeightOf(d *Decoder, _, c *column, state int) float64 {
	return c.log(d.exactWeight(c, state))
}

// tabulate returns a value for each state at each position of a forward pass,
// or -Inf once the pass has run out of paths.
func (m *Model) tabulate(symbols []int32, g goal, value func(d *Decoder, prev, c *column, state int) float64) ([][]float64, error) {
	var table [][]float64
	err := m.decode(symbols, func(d *Decoder, t Trellis) error {
		table = rowsOf(slices.Repeat([]float64{math.Inf(-1)}, len(symbols)*m.States()), m.States())
		d.begin(t, g)
		for i, alive := 0, true; i < len(table) && alive; i++ {
			alive = d.extend(i+1) == nil
			prev, c := d.seek(i)
			for state := range table[i] {
				table[i][state] = value(d, prev, c, state)
			}
		}
		return nil
	})
	return table, err
}
