package hmm

import (
	"fmt"
	"slices"
)

// Count returns the model whose probabilities are the relative frequencies in
// the sequences, after smoothing. It skips what involves an [Unknown] state. A
// row with no counts at all is uniform.
func Count(states, symbols int, seqs []Sequence, smoothing Smoothing) (*Model, error) {
	if err := checkSize(states, symbols, maxCells); err != nil {
		return nil, err
	}
	if err := checkCount(smoothing.k); err != nil {
		return nil, fmt.Errorf("add-k smoothing: %w", err)
	}
	if err := checkSequences(seqs, states, symbols); err != nil {
		return nil, err
	}
	counts := newCounts(states, symbols)
	for _, s := range seqs {
		for i, state := range s.States {
			if state == Unknown {
				continue
			}
			counts[Emission][int(state)*symbols+int(s.Symbols[i])]++
			if i == 0 {
				counts[Initial][state]++
			} else if from := s.States[i-1]; from != Unknown {
				counts[Transition][int(from)*states+int(state)]++
			}
		}
	}
	var tables [parts]table
	for part, width := range [parts]int{states, states, symbols} {
		smoothing.apply(rowsOf(counts[part], width))
		tables[part] = table{counts[part], width}
	}
	return newModel(tables), nil
}

// newCounts returns a zero for each cell of each part of a model.
func newCounts(states, symbols int) [parts][]float64 {
	return [parts][]float64{make([]float64, states), make([]float64, states*states), make([]float64, states*symbols)}
}

// maxCells bounds the size of a model that is made from its dimensions alone.
const maxCells = 1 << 27

// checkSize returns an error unless a model can have these dimensions.
func checkSize(states, symbols, limit int) error {
	if states < 1 || symbols < 1 {
		return fmt.Errorf("a model needs a state and a symbol, but there are %d and %d", states, symbols)
	}
	if float64(states)*(float64(states)+float64(symbols)) > float64(limit) {
		return fmt.Errorf("%d states and %d symbols need more than %d probabilities, which is the limit", states, symbols, limit)
	}
	return nil
}

// A Smoothing gives some probability to events that were never counted. The
// zero value gives them none, which is the maximum-likelihood estimate.
type Smoothing struct {
	k       float64
	backOff bool
}

// AddK adds k to every count. With k = 1 it is Laplace smoothing.
func AddK(k float64) Smoothing { return Smoothing{k: k} }

// WittenBell mixes each row with the distribution of its whole table, the more
// so the more varied the row is. That distribution is mixed with the uniform one
// in the same way.
func WittenBell() Smoothing { return Smoothing{backOff: true} }

// apply turns rows of counts into distributions.
func (s Smoothing) apply(rows [][]float64) {
	width := len(rows[0])
	lower := slices.Repeat([]float64{1 / float64(width)}, width)
	if s.backOff && len(rows) > 1 {
		pooled := make([]float64, width)
		for _, row := range rows {
			add(pooled, row)
		}
		s.applyToRow(pooled, lower)
		lower = pooled
	}
	for _, row := range rows {
		s.applyToRow(row, lower)
	}
}

// applyToRow turns one row of counts into a distribution:
//
//	add-k:       p(j) = (count(j) + k) / (total + k × width)
//	Witten-Bell: p(j) = (1 - λ) × count(j) / total + λ × lower(j)
func (s Smoothing) applyToRow(row, lower []float64) {
	total, distinct := sum(row), 0
	for j, n := range row {
		if n > 0 {
			distinct++
		}
		row[j] += s.k
	}
	if !normalize(row) {
		copy(row, lower)
	} else if s.backOff {
		lambda := wittenBell(total, float64(distinct))
		for j := range row {
			row[j] = (1-lambda)*row[j] + lambda*lower[j]
		}
	}
}

// wittenBell returns the weight of the lower-order distribution after total
// events of distinct kinds: λ = distinct / (total + distinct).
func wittenBell(total, distinct float64) float64 {
	return distinct / (total + distinct)
}
