package training

import (
	"math"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/trellis"
)

// A few sentences that are added to a large base are there to correct it. Merely
// counted, they would be drowned.
const (
	handfulShare   = 0.01 // of the base's words, below which sentences are a handful
	teachingRounds = 50
)

// IsHandful reports whether the stored sentences are so few.
func (j *Job) IsHandful() bool {
	return j.Base != nil && float64(j.Store.Words()) < handfulShare*float64(j.BaseWords)
}

// teach returns the tables of c, after giving the stored sentences a large say
// over the words that the base gets wrong in them.
func (j *Job) teach(c *counts.Counts) *tables.Tables {
	j.reweigh(c)
	t := j.Base.Rebuild(c)
	if t.Wide == nil {
		return t
	}
	// What is still wrong is wrong for its context.
	l, learning := newLearner(t, baseDamping), trellis.New(t, trellis.Options{})
	for range teachingRounds {
		tagging, done := trellis.New(t, trellis.Options{}), true
		for n, s := range j.Store.All() {
			if !j.Skip[n] && len(mistakes(tagging, s)) > 0 {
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
// it saw one N times, all those together get the say of √N / 10 new occurrences.
// The word's total stays the same, so other words are not disturbed.
func (j *Job) reweigh(c *counts.Counts) {
	base, taught, corrected := trellis.New(j.Base, trellis.Options{}), counts.New(), map[int]bool{}
	taught.Labels, taught.Words = c.Labels, c.Words
	for n, s := range j.Store.All() {
		if !j.Skip[n] {
			taught.Add(s)
			for _, i := range mistakes(base, s) {
				corrected[c.Word(s.Tokens[i].Text)] = true
			}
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
