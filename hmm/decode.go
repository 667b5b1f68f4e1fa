package hmm

import "slices"

// Viterbi returns the likeliest states, with the log of the probability of
// those states and the symbols together. If the symbols are impossible the
// error is [ErrNoPath], as it is for the other ways to decode.
func (m *Model) Viterbi(symbols []int32) (best Path, err error) {
	err = m.decode(symbols, func(d *Decoder, t Trellis) error {
		best.States, best.LogWeight, err = d.Viterbi(t)
		d.path = nil // the caller keeps it
		return err
	})
	return best, err
}

// NBest returns the n likeliest paths, best first, or as many as are possible.
func (m *Model) NBest(symbols []int32, n int) (paths []Path, err error) {
	err = m.decode(symbols, func(d *Decoder, t Trellis) error {
		paths, err = d.NBest(t, n)
		return err
	})
	return paths, err
}

// Posteriors returns gamma[i][s], the probability of state s at position i
// given all the symbols.
func (m *Model) Posteriors(symbols []int32) (gamma [][]float64, err error) {
	gamma = rowsOf(make([]float64, len(symbols)*m.States()), m.States())
	if err := m.visit(symbols, visitor{gamma: func(i int, g []float64) { copy(gamma[i], g) }}); err != nil {
		return nil, err
	}
	return gamma, nil
}

// PairPosteriors returns xi[i][r][s], the probability of state r at position i
// and state s at i+1, given all the symbols.
func (m *Model) PairPosteriors(symbols []int32) (xi [][][]float64, err error) {
	xi = make([][][]float64, max(len(symbols)-1, 0))
	err = m.visit(symbols, visitor{xi: func(i int, _ []Node, x []float64) {
		if i > 0 {
			xi[i-1] = rowsOf(slices.Clone(x), m.States())
		}
	}})
	if err != nil {
		return nil, err
	}
	return xi, nil
}

// PosteriorPath returns the likeliest state at each position. That gets the
// most states right on average, but it takes no account of the transitions
// between them. The path as a whole can be impossible, and its LogWeight is
// then -Inf.
func (m *Model) PosteriorPath(symbols []int32) (Path, error) {
	states := make([]int32, len(symbols))
	if err := m.visit(symbols, visitor{gamma: func(i int, g []float64) { states[i] = int32(argmax(g)) }}); err != nil {
		return Path{}, err
	}
	logP, err := m.LogJoint(states, symbols)
	return Path{States: states, LogWeight: logP}, err
}

func (m *Model) visit(symbols []int32, v visitor) error {
	return m.decode(symbols, func(d *Decoder, t Trellis) error {
		_, err := d.backward(t, v)
		return err
	})
}
