package eval

import (
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

const (
	resamples = 1000 // for an interval
	shuffles  = 9999 // for a p-value, whose least value is then 0.0001
	maxUnits  = 1000 // that are resampled
)

func seeded() *rand.Rand {
	return rand.New(rand.NewPCG(1, 2))
}

// pool adds up sentences in at most maxUnits random groups, which are the same
// for the same number of sentences. Resampling the groups estimates the same
// variance as resampling the sentences, in a time that does not grow with them.
func pool(sentences []Counts) []Counts {
	units := make([]Counts, min(len(sentences), maxUnits))
	for i, place := range seeded().Perm(len(sentences)) {
		units[place%len(units)].add(sentences[i])
	}
	return units
}

// bootstrap returns a 95% percentile interval for the F1 of a, less that of b
// unless b is nil, by drawing units with replacement.
func bootstrap(a, b []Counts) [2]float64 {
	random := rand.NewPCG(1, 2)
	scores := make([]float64, resamples)
	for i := range scores {
		var sumA, sumB Counts
		for range a {
			unit, _ := bits.Mul64(random.Uint64(), uint64(len(a)))
			sumA.add(a[unit])
			if b != nil {
				sumB.add(b[unit])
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
// swaps their outputs on random sentences. It fails unless both results are
// for the same field and the same gold sentences.
func Compare(first, second *Result) (Difference, error) {
	sameGold := func(a, b Counts) bool { return a.Gold == b.Gold }
	if first == nil || second == nil || first.Field != second.Field || !slices.EqualFunc(first.sentences, second.sentences, sameGold) {
		return Difference{}, errors.New("the systems were not scored on the same gold tags")
	}
	a, b := pool(first.sentences), pool(second.sentences)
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
	return d, nil
}
