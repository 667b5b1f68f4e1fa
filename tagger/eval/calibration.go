package eval

import (
	"cmp"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

const calibrationBins = 10

// Calibration says whether a system is right as often as it expects to be. A
// word's confidence is the posterior probability of the tag that it was given.
type Calibration struct {
	// Error is the expected calibration error: the gap between confidence and
	// accuracy in each bin, averaged over the words.
	Error float64 `json:"error"`
	// Top90 is the accuracy of the most confident 90% of the words.
	Top90 float64 `json:"top90_accuracy"`
	// Bins has the words in each tenth of the range of confidence, if any.
	Bins []Bin `json:"bins"`
}

// A Bin holds words of similar confidence.
type Bin struct {
	Confidence float64 `json:"confidence"` // the mean
	Share
}

func (a *Alignment) calibrate(outcomes []outcome, set corpus.Tagset) *Calibration {
	type bet struct {
		confidence float64
		won        bool
	}
	if len(outcomes) == 0 {
		return nil
	}
	bets := make([]bet, len(outcomes))
	var bins [calibrationBins]Bin
	for i, o := range outcomes {
		estimates := a.system.source[o.system.at.Sentence].Estimates
		if len(estimates) == 0 {
			return nil
		}
		p := estimates[o.system.at.Word].Probability(set, o.system.In(set))
		bets[i] = bet{p, o.right()}
		bin := &bins[min(int(p*calibrationBins), calibrationBins-1)]
		bin.Confidence += p
		bin.add(o.right())
	}

	c := new(Calibration)
	for _, bin := range bins {
		if bin.Words > 0 {
			bin.Confidence /= float64(bin.Words)
			c.Error += math.Abs(bin.Confidence-bin.Accuracy) * ratio(bin.Words, len(bets))
			c.Bins = append(c.Bins, bin)
		}
	}
	slices.SortStableFunc(bets, func(a, b bet) int { return cmp.Compare(b.confidence, a.confidence) })
	var top Share
	for _, b := range bets[:len(bets)-len(bets)/10] {
		top.add(b.won)
	}
	c.Top90 = top.Accuracy
	return c
}
