// Package training turns a stored corpus into counts, and those into tables with
// wide-context weights.
package training

import (
	"errors"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/store"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/trellis"
)

// A Job holds what a model is trained from.
type Job struct {
	Store      *store.Store
	Start      *counts.Counts // of the base and the lexicon
	Base       *tables.Tables // may be nil
	NewLexicon bool           // whether Start lists more than the base does
	BaseWords  int            // that it was trained on
	Settings   tables.Settings
	// Skip holds the numbers of any sentences to leave out.
	Skip map[int]bool
}

// Run returns the tables of the model, and the counts that they were built from.
// CompleteLabels must have been called.
func (j *Job) Run() (*tables.Tables, *counts.Counts, error) {
	var fixed label.Set
	if j.Base != nil && (j.Base.Wide != nil || j.IsCorrection()) {
		fixed = j.Base.Labels // the base's weights go by its states
	}
	c := j.count(func(int) bool { return true }).Sorted(fixed...)
	if len(c.Labels.List) == 1 {
		return nil, nil, errors.New("no tagged words to learn from")
	} else if len(c.Labels.List) > label.Max+1 {
		return nil, nil, label.ErrTooMany
	}
	if j.IsCorrection() {
		return j.correct(c), c, nil
	}
	t := tables.Build(c, j.Settings)
	j.fitWide(t)
	return t, c, nil
}

// Counts of model-labelled text are pruned, since they are many and the rarest
// are mostly noise. A word, or a neighbour beside a word, must be seen twice, and
// once more for each so many words of text. That keeps the model's size level.
const wordsPerWord, wordsPerNeighbour = 2_000_000, 3_000_000

// count returns the starting counts together with those of the chosen sentences.
func (j *Job) count(chosen func(sentence int) bool) *counts.Counts {
	c, predicted := j.Start.Clone(), counts.New()
	for n, s := range j.Store.All() {
		switch {
		case j.Skip[n] || !chosen(n):
		case j.Store.Predicted(n):
			predicted.Add(s)
		default:
			c.Add(s)
		}
	}
	c.Merge(predicted.Pruned(float64(2+j.Store.Words()/wordsPerWord), float64(2+j.Store.Words()/wordsPerNeighbour)))
	return c
}

// CompleteLabels deals with words that have only part of a label, as when a
// corpus with UPOS alone is added to one with both tagsets. A model of the other
// words supplies the missing part.
func (j *Job) CompleteLabels() error {
	partial, err := j.Store.PartialLabels()
	if err != nil || len(partial) == 0 {
		return err
	}
	isPartial := func(w corpus.Token) bool { return partial[corpus.Tags{UPOS: w.UPOS, XPOS: w.XPOS}] }
	rest := j.Base
	if !j.IsCorrection() {
		c := j.Start.Clone()
		for _, s := range j.Store.All() {
			for i, w := range s.Tokens {
				if isPartial(w) {
					s.Tokens[i].Tags = corpus.Tags{}
				}
			}
			c.Add(s)
		}
		rest = tables.Build(c.Sorted(), j.Settings)
	}
	t := trellis.New(rest, trellis.Options{KeepTags: true})
	j.Store.Relabel(func(s *corpus.Sentence) {
		if !slices.ContainsFunc(s.Tokens, isPartial) {
			return
		}
		for i, l := range t.Tag(s) {
			if isPartial(s.Tokens[i]) {
				s.Tokens[i].Tags = l
			}
		}
	})
	return nil
}
