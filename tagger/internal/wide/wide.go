// Package wide weighs the context that a trigram model cannot see: the words up
// to three away, and the nearest verb on each side.
//
// Each candidate state t of a word gets a score from the features f of its context,
//
//	score(t) = Σ weight(f, t)
//
// and its emission is multiplied by exp(share × score(t)). Features depend on the
// words alone, so the trellis grows no larger and Viterbi still decides.
//
// The score has a second use. P(t | word) × exp(score(t)) is a fair tagger by
// itself, and the candidates that it finds very unlikely are dropped. That
// leaves most words with one, and Viterbi with little to do.
package wide

import (
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
)

const (
	share  = 0.6                // less than 1, since the transitions know part of what a score does
	margin = 3 * logistic.Scale // how far behind the best, in log probability, a likely candidate may be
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
	var features [numFeatures]uint32
	var scores [emission.MaxCandidates]int32
	rescored := r.rescored[:0]
	for i, column := range s.Columns {
		if len(column) == 1 {
			continue
		}
		r.features(&features, i)
		best, top := int32(math.MinInt32), int32(math.MinInt32)
		for k, c := range column {
			scores[k] = r.weights.Sum(features[:], uint32(c.State))
			best, top = max(best, scores[k]+int32(c.LogShare)), max(top, scores[k])
		}
		keep := func(wantLikely bool) {
			for k, c := range column {
				if scores[k]+int32(c.LogShare) >= best-margin == wantLikely {
					c.Weight *= logistic.Exp(int32(share * float32(scores[k]-top)))
					rescored = append(rescored, c)
				}
			}
		}
		start := len(rescored)
		keep(true)
		if likely[i] = uint8(len(rescored) - start); keepAll {
			keep(false)
		}
		s.Columns[i] = rescored[start:]
	}
	r.rescored = rescored
}
