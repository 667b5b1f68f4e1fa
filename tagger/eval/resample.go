package eval

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

const (
	resamples = 1000 // for an interval
	shuffles  = 9999 // for a p-value, whose least value is then 0.0001
)

func seeded() *rand.Rand {
	return rand.New(rand.NewPCG(1, 2))
}

// bootstrap returns a 95% percentile interval for the F1 of a, less that of b
// unless b is nil, by drawing sentences with replacement.
func bootstrap(a, b []Counts) [2]float64 {
	random := seeded()
	scores := make([]float64, resamples)
	for i := range scores {
		var sumA, sumB Counts
		for range a {
			sentence := random.IntN(len(a))
			sumA.add(a[sentence])
			if b != nil {
				sumB.add(b[sentence])
			}
		}
		scores[i] = sumA.F1() - sumB.F1()
	}
	slices.Sort(scores)
	const tail = resamples / 40
	return [2]float64{scores[tail], scores[resamples-1-tail]}
}

// A Difference compares two systems on the same sentences.
type Difference struct {
	Value    float64    `json:"value"`    // the first system's F1 less the second's
	Interval [2]float64 `json:"interval"` // 95%, by a paired bootstrap
	// P is the chance of a difference this large, either way, if the systems
	// were equally good.
	P float64 `json:"p"`
}

// Compare tests whether two systems differ, by approximate randomization: it
// swaps their outputs on random sentences. Both alignments must have been made
// from the same gold sentences.
func Compare(first, second *Alignment, set corpus.Tagset) Difference {
	a, b := first.bySentence(set), second.bySentence(set)
	d := Difference{Value: sum(a).F1() - sum(b).F1(), Interval: bootstrap(a, b)}

	var same Counts
	var differing [][2]Counts
	for i := range a {
		if a[i] == b[i] {
			same.add(a[i])
		} else {
			differing = append(differing, [2]Counts{a[i], b[i]})
		}
	}
	const rounding = 1e-12
	random, asLarge := seeded(), 0
	for range shuffles {
		sumA, sumB := same, same
		for i := range differing {
			swap := random.Uint64() & 1
			sumA.add(differing[i][swap])
			sumB.add(differing[i][1-swap])
		}
		if math.Abs(sumA.F1()-sumB.F1()) >= math.Abs(d.Value)-rounding {
			asLarge++
		}
	}
	d.P = ratio(asLarge+1, shuffles+1)
	return d
}

// A Spread sums up the scores of the folds of a cross-validation.
type Spread struct {
	Mean      float64   `json:"mean"`
	Deviation float64   `json:"deviation"` // the sample standard deviation
	Folds     []float64 `json:"folds"`
}

// Folds cuts n sentences into k contiguous folds of nearly equal size. Fold i
// runs from element i of the result up to element i+1.
func Folds(n, k int) []int {
	bounds := make([]int, k+1)
	for i := range bounds {
		bounds[i] = i * n / k
	}
	return bounds
}

// Spread returns the F1 of each of the folds that [Folds] gave, leaving out
// any fold that has no gold tag in set.
func (a *Alignment) Spread(bounds []int, set corpus.Tagset) Spread {
	var s Spread
	counts := a.bySentence(set)
	for i := range len(bounds) - 1 {
		if fold := sum(counts[bounds[i]:bounds[i+1]]); fold.Gold > 0 {
			s.Folds = append(s.Folds, fold.F1())
		}
	}
	n := float64(len(s.Folds))
	for _, score := range s.Folds {
		s.Mean += score / n
	}
	for _, score := range s.Folds {
		s.Deviation += (score - s.Mean) * (score - s.Mean) / max(n-1, 1)
	}
	s.Deviation = math.Sqrt(s.Deviation)
	return s
}
