// Package wide weighs the context that a trigram model cannot see: the words up
// to three away, and the nearest verb on each side.
//
// Each candidate state t of a word gets a score from the features f of its context,
//
//	score(t) = Σ weight(f, t)
//
// and its emission is multiplied by exp(scoreWeight × score(t)). Features depend on the
// words alone, so the trellis grows no larger and Viterbi still decides.
//
// The score has a second use. P(t | word) × exp(score(t)) is a fair tagger by
// itself, and the candidates that it finds very unlikely are dropped. That
// leaves most words with one, and Viterbi with little to do.
package wide

import (
	"math"
	"math/bits"

	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
)

const (
	scoreWeight = 0.6                // less than 1, since the transitions know part of what a score does
	margin      = 3 * logistic.Scale // how far behind the best, in log probability, a likely candidate may be
)

// A Rescorer applies weights to sentences. Each goroutine needs its own.
type Rescorer struct {
	weights logistic.Table
	extractor
	rescored []emission.Candidate // the memory of the new columns
}

// NewRescorer returns a Rescorer for weights that were trained with these labels.
func NewRescorer(weights logistic.Table, labels label.Set) *Rescorer {
	return &Rescorer{weights: weights, extractor: newExtractor(weights, labels)}
}

// Rescore replaces the columns of s with ones that are valid until the next call.
// Each starts with the candidates that are worth keeping for the best path, and
// likely gets the number of those. Unless keepAll is set, it has no others.
func (r *Rescorer) Rescore(s *Sentence, likely []uint8, keepAll bool) {
	r.load(s)
	r.rescored = r.rescored[:0]
	var features [numFeatures]uint32
	for i, column := range s.Columns {
		if len(column) > 1 {
			r.features(&features, i)
			s.Columns[i], likely[i] = r.rescoreColumn(column, features[:], keepAll)
		}
	}
}

func (r *Rescorer) rescoreColumn(column []emission.Candidate, features []uint32, keepAll bool) (_ []emission.Candidate, likely uint8) {
	// Nearly all candidates are among the commonest states, which are summed at once.
	var common [logistic.Lanes]int16
	logistic.SumRows(&common, r.weights, features)
	var scores [emission.MaxCandidates]int32
	bestScore, bestWithPrior := int32(math.MinInt32), int32(math.MinInt32)
	for k, c := range column {
		if c.State < logistic.Lanes {
			scores[k] = int32(common[c.State])
		} else {
			scores[k] = r.weights.Sum(features, uint32(c.State))
		}
		bestScore, bestWithPrior = max(bestScore, scores[k]), max(bestWithPrior, scores[k]+int32(c.LogOdds))
	}
	var likelyOnes uint16 // a bit for each
	for k := range column {
		if scores[k]+int32(column[k].LogOdds) >= bestWithPrior-margin {
			likelyOnes |= 1 << k
		}
	}
	if likely = uint8(bits.OnesCount16(likelyOnes)); likely == 1 && !keepAll {
		return column[bits.TrailingZeros16(likelyOnes):][:1], 1 // with no rival, its weight does not matter
	}
	start := len(r.rescored)
	add := func(set uint16) {
		for ; set != 0; set &= set - 1 {
			k := bits.TrailingZeros16(set)
			r.rescored = append(r.rescored, column[k])
			r.rescored[len(r.rescored)-1].Weight *= logistic.Exp(int32(scoreWeight * float32(scores[k]-bestScore)))
		}
	}
	if add(likelyOnes); keepAll {
		add(uint16(1<<len(column)-1) &^ likelyOnes)
	}
	return r.rescored[start:], likely
}
