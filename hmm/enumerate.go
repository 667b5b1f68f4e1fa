package hmm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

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
