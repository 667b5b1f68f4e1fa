package eval

import (
	"math"
	"slices"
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

// steps is how finely confidence is counted, to find the most confident words.
const steps = 10_000

// A calibrationTally counts words by their confidence.
type calibrationTally struct {
	bins  [calibrationBins]Bin // each with the sum of its confidences
	steps [steps]struct{ words, right int }
	words int
}

func (t *calibrationTally) add(confidence float64, right bool) {
	step := min(int(confidence*steps), steps-1)
	bin := &t.bins[step*calibrationBins/steps]
	bin.Confidence += confidence
	bin.add(right)
	t.words++
	if t.steps[step].words++; right {
		t.steps[step].right++
	}
}

func (t *calibrationTally) result() *Calibration {
	if t.words == 0 {
		return nil
	}
	c := new(Calibration)
	for _, bin := range t.bins {
		if bin.Words > 0 {
			bin.Confidence /= float64(bin.Words)
			c.Error += math.Abs(bin.Confidence-bin.Accuracy) * ratio(bin.Words, t.words)
			c.Bins = append(c.Bins, bin)
		}
	}
	top := t.words - t.words/10
	left := top
	for _, step := range slices.Backward(t.steps[:]) {
		n := min(step.words, left)
		c.Top90 += float64(n) * ratio(step.right, step.words)
		left -= n
	}
	c.Top90 /= float64(top)
	return c
}
