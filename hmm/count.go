package hmm

import "fmt"

// Count returns the model whose probabilities are the relative frequencies in
// the sequences, after smoothing. It skips what involves an [Unknown] state. A
// row with no counts at all is uniform.
func Count(states, symbols int, seqs []Sequence, smoothing Smoothing) (*Model, error) {
	if err := checkSize(states, symbols); err != nil {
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
	m := new(Model)
	for part, width := range [parts]int{states, states, symbols} {
		smoothing.apply(rowsOf(counts[part], width))
		m.tables[part] = newMatrix(counts[part], width)
	}
	return m, nil
}

// newCounts returns a zero for each cell of each part of a model.
func newCounts(states, symbols int) [parts][]float64 {
	return [parts][]float64{make([]float64, states), make([]float64, states*states), make([]float64, states*symbols)}
}

// maxCells bounds the size of a model that is made from its dimensions alone.
const maxCells = 1 << 27

// checkSize returns an error unless a model can have these dimensions.
func checkSize(states, symbols int) error {
	if states < 1 || symbols < 1 {
		return fmt.Errorf("a model needs a state and a symbol, but there are %d and %d", states, symbols)
	}
	if float64(states)*(float64(states)+float64(symbols)) > maxCells {
		return fmt.Errorf("%d states and %d symbols need more than %d probabilities", states, symbols, maxCells)
	}
	return nil
}
