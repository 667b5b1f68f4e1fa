package training

import (
	"math"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/trellis"
)

const (
	correctionShare  = 0.01 // of the base's words
	correctionRounds = 50
)

// IsCorrection reports whether the stored sentences are few, and few beside the
// words of the base. They are then there to correct it, and if they were merely
// counted they would be drowned.
func (j *Job) IsCorrection() bool {
	words := j.Store.Words()
	return j.Base != nil && words < minWideWords && float64(words) < correctionShare*float64(j.BaseWords)
}

// corrections yields the stored sentences that people tagged.
func (j *Job) corrections(yield func(*corpus.Sentence) bool) {
	for n, s := range j.Store.All() {
		if !j.Skip[n] && !j.Store.Predicted(n) && !yield(s) {
			return
		}
	}
}

// correct returns the tables of c, with more weight on the words of the stored
// sentences that the base gets wrong.
func (j *Job) correct(c *counts.Counts) (t *tables.Tables) {
	if j.reweigh(c); j.NewLexicon { // the guesser's features go by the lexicon's classes
		t = tables.Build(c, j.Settings)
		t.Wide = j.Base.Wide
	} else {
		t = j.Base.Rebuild(c)
	}
	if t.Wide == nil {
		return t
	}
	// Fit the wide-context weights to the mistakes that remain.
	l, learning := newLearner(t), trellis.New(t, trellis.Options{})
	for range correctionRounds {
		tagging, done := trellis.New(t, trellis.Options{}), true
		for s := range j.corrections {
			if len(mistakes(tagging, s)) > 0 {
				l.learn(learning, s)
				done = false
			}
		}
		if done {
			break
		}
		t.Wide = l.Weights()
	}
	return t
}

// reweigh changes the emission counts of the words that the base gets wrong. If
// it saw one N times, those N together weigh as much as √N / 10 new occurrences.
// The word's total stays the same, so other words are not disturbed.
func (j *Job) reweigh(c *counts.Counts) {
	base, taught, corrected := trellis.New(j.Base, trellis.Options{}), counts.New(), map[int]bool{}
	taught.Labels, taught.Words = c.Labels.Clone(), c.Words.Clone()
	for s := range j.corrections {
		taught.Add(s)
		for _, i := range mistakes(base, s) {
			corrected[c.Word(s.Tokens[i].Text)] = true
		}
	}
	total, _ := c.WordTotals()
	added, _ := taught.WordTotals()
	newShare := func(context uint64) (w int, share float64) {
		if w, _ = counts.Split(context); !corrected[w] {
			return w, 0
		}
		return w, added[w] / (added[w] + math.Sqrt(total[w])/10)
	}
	var emissions hmm.Tally
	for _, row := range c.Emissions.Rows() {
		_, share := newShare(row.Context)
		counts.AddRow(&emissions, row, 1-share)
	}
	for _, row := range taught.Emissions.Rows() {
		w, share := newShare(row.Context)
		counts.AddRow(&emissions, row, share*total[w]/added[w])
	}
	c.Emissions = emissions
}

// mistakes returns the positions of the tagged words of s that t gives other labels.
func mistakes(t *trellis.Trellis, s *corpus.Sentence) (wrong []int) {
	for i, l := range t.Tag(s) {
		if given := s.Tokens[i].Tags; given != l && given != (corpus.Tags{}) {
			wrong = append(wrong, i)
		}
	}
	return wrong
}
