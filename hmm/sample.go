package hmm

import (
	"iter"
	"math/rand/v2"
	"slices"
	"sort"
)

// Sample draws a sequence of n symbols, with their states.
func (m *Model) Sample(r *rand.Rand, n int) Sequence {
	var s Sequence
	for state, symbol := range m.Walk(r, n) {
		s.States, s.Symbols = append(s.States, state), append(s.Symbols, symbol)
	}
	return s
}

// Walk is [Model.Sample] for a sequence too long to hold. It yields each state
// with its symbol.
func (m *Model) Walk(r *rand.Rand, n int) iter.Seq2[int32, int32] {
	sums := m.cumulative()
	return func(yield func(state, symbol int32) bool) {
		next := sums[Initial].cells
		for range n {
			state := pick(r, next)
			if !yield(state, pick(r, sums[Emission].row(int(state)))) {
				return
			}
			next = sums[Transition].row(int(state))
		}
	}
}

func (m *Model) runningSums() [parts]table {
	sums := m.tables
	for part, t := range sums {
		sums[part].cells = slices.Clone(t.cells)
		for row := range slices.Chunk(sums[part].cells, t.width) {
			for j := 1; j < len(row); j++ {
				row[j] += row[j-1]
			}
		}
	}
	return sums
}

// pick draws from a distribution that is given as running sums.
func pick(r *rand.Rand, sums []float64) int32 {
	at := r.Float64() * sums[len(sums)-1]
	return int32(sort.Search(len(sums)-1, func(j int) bool { return sums[j] > at }))
}

// Random returns a model in which each row is drawn uniformly from all possible
// distributions. It is a start for [Model.Fit].
func Random(r *rand.Rand, states, symbols int) (*Model, error) {
	flat, err := Count(states, symbols, nil, Smoothing{})
	if err != nil {
		return nil, err
	}
	return flat.randomized(r, nil), nil
}

// randomized returns a random model with the zeros and the frozen parts of m.
func (m *Model) randomized(r *rand.Rand, frozen []Part) *Model {
	return m.reweighted(frozen, func(Part, int) float64 { return r.ExpFloat64() })
}
