package hmm

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/dense"
)

// Viterbi returns the likeliest states, with the log of the probability of
// those states and the symbols together. If the symbols are impossible the
// error is [ErrNoPath], as it is for the other ways to decode.
func (m *Model) Viterbi(symbols []int32) (best Path, err error) {
	err = m.work(symbols, func(w *workspace) error {
		best.States, best.LogWeight = w.viterbi.BestPath(m.chain(), symbols)
		return checkPossible(best.LogWeight)
	})
	return best, err
}

func checkPossible(logP float64) error {
	if math.IsInf(logP, -1) {
		return ErrNoPath
	}
	return nil
}

// NBest returns the n likeliest paths, best first, or as many as are possible.
// It has the limits of [Decoder.NBest].
func (m *Model) NBest(symbols []int32, n int) ([]Path, error) {
	if err := m.check(symbols); err != nil || n <= 0 {
		return nil, err
	}
	var paths pathList
	if err := m.chain().NBest(symbols, n, paths.add); err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, ErrNoPath
	}
	return paths, nil
}

// Posteriors returns gamma[i][s], the probability of state s at position i
// given all the symbols.
func (m *Model) Posteriors(symbols []int32) (gamma [][]float64, err error) {
	gamma = rowsOf(make([]float64, len(symbols)*m.States()), m.States())
	if err := m.visit(symbols, func(i int, g []float64) { copy(gamma[i], g) }); err != nil {
		return nil, err
	}
	return gamma, nil
}

// PairPosteriors returns xi[i][r][s], the probability of state r at position i
// and state s at i+1, given all the symbols.
func (m *Model) PairPosteriors(symbols []int32) (xi [][][]float64, err error) {
	xi = make([][][]float64, max(len(symbols)-1, 0))
	err = m.work(symbols, func(w *workspace) error {
		take := func(i int, _ []float64) {
			if i < len(xi) {
				cells := make([]float64, m.States()*m.States())
				w.pass.TakePairs(cells)
				xi[i] = rowsOf(cells, m.States())
			}
		}
		logP, err := w.pass.Posteriors(m.chain(), symbols, nil, dense.Visitor{Gamma: take, SumPairs: true, Stepwise: true})
		return cmp.Or(err, checkPossible(logP))
	})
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
	if err := m.visit(symbols, func(i int, g []float64) { states[i] = int32(dense.Argmax(g)) }); err != nil {
		return Path{}, err
	}
	logP, err := m.LogJoint(states, symbols)
	return Path{States: states, LogWeight: logP}, err
}

// visit calls f with the posteriors of each position, from the last to the first.
func (m *Model) visit(symbols []int32, f func(i int, gamma []float64)) error {
	return m.work(symbols, func(w *workspace) error {
		logP, err := w.pass.Posteriors(m.chain(), symbols, nil, dense.Visitor{Gamma: f})
		return cmp.Or(err, checkPossible(logP))
	})
}

// maxEnumerated bounds the states, over all paths, that Enumerate writes out.
const maxEnumerated = 1 << 24

// Enumerate returns every possible path, best first, and the log of the sum of
// their probabilities. It is the slow and obvious way to do what the other
// methods do, for checking them and for teaching. It refuses a problem whose
// paths, laid end to end, would be more than 2^24 states long.
func (m *Model) Enumerate(symbols []int32) (paths []Path, logP float64, err error) {
	length := float64(len(symbols))
	if math.Pow(float64(m.States()), length)*length > maxEnumerated {
		return nil, 0, fmt.Errorf("%d^%d paths are too many to enumerate", m.States(), len(symbols))
	}
	states := make([]int32, len(symbols))
	for more := true; more; more = increment(states, m.States()) {
		joint, err := m.LogJoint(states, symbols)
		if err != nil {
			return nil, 0, err
		}
		if !math.IsInf(joint, -1) {
			paths = append(paths, Path{States: slices.Clone(states), LogWeight: joint})
		}
	}
	return paths, rank(paths), nil
}

// increment adds 1 to a number in the given base, and reports whether it fits.
func increment(digits []int32, base int) bool {
	for i := range slices.Backward(digits) {
		if digits[i]++; int(digits[i]) < base {
			return true
		}
		digits[i] = 0
	}
	return false
}

// rank sorts paths, best first, and returns the log of their total weight.
func rank(paths []Path) float64 {
	if len(paths) == 0 {
		return math.Inf(-1)
	}
	slices.SortStableFunc(paths, func(a, b Path) int { return cmp.Compare(b.LogWeight, a.LogWeight) })
	total := 0.0
	for _, p := range paths {
		total += math.Exp(p.LogWeight - paths[0].LogWeight)
	}
	return paths[0].LogWeight + math.Log(total)
}
