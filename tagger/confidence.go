package tagger

import (
	"cmp"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
)

func (t *Tagger) setEstimates(s *corpus.Sentence, posteriors [][]float64) {
	s.Estimates = slices.Grow(s.Estimates, len(s.Tokens))
	for i := range s.Tokens {
		if len(t.choices) < len(posteriors[i]) {
			t.choices = make([]corpus.Choice, 1024) // one allocation serves many words
		}
		choices := t.choices[:0]
		for k, c := range t.trellis.Column(i) {
			if p := posteriors[i][k]; p > 0 {
				choices = append(choices, corpus.Choice{Tags: t.labels[c.State], Probability: p})
			}
		}
		if len(choices) > 1 {
			slices.SortStableFunc(choices, func(a, b corpus.Choice) int { return cmp.Compare(b.Probability, a.Probability) })
		}
		s.Estimates = append(s.Estimates, corpus.Estimate{Unknown: t.trellis.Unknown(i), Choices: slices.Clip(choices)})
		t.choices = t.choices[len(choices):]
	}
}

// A label joins two tagsets, so several of the best paths may look the same in
// one. This many are tried for each reading that is asked for, up to a limit.
const pathsPerReading, maxExtraPaths = 8, 1000

// setReadings returns the path of the best.
func (t *Tagger) setReadings(s *corpus.Sentence) (best []int32) {
	n, paths := t.options.NBest, t.options.NBest
	if t.options.oneTagset {
		paths = min(n*pathsPerReading, n+maxExtraPaths)
	}
	clear(t.seen)
	t.trellis.EachBest(paths, func(path []int32, probability float64) bool {
		if best == nil {
			t.path = append(t.path[:0], path...)
			best = t.path
		}
		if !t.options.oneTagset || t.looksNew(path[:len(s.Tokens)]) {
			var tags []corpus.Tags // in the memory of the reading that s had in this place
			if next := len(s.Readings); next < cap(s.Readings) {
				tags = s.Readings[:next+1][next].Tags[:0]
			}
			tags = slices.Grow(tags, len(s.Tokens))[:len(s.Tokens)]
			for i := range tags {
				tags[i] = s.Tokens[i].Tags
				t.setTags(&tags[i], t.trellis.Column(i)[path[i]].State)
			}
			s.Readings = append(s.Readings, corpus.Reading{Tags: tags, Probability: probability})
		}
		return len(s.Readings) < n
	})
	return best
}

// looksNew reports whether a path differs from the earlier ones in the tagset that is shown.
func (t *Tagger) looksNew(path []int32) bool {
	h := hashing.Seed
	for i, k := range path {
		h = hashing.Extend(h, t.labels[t.trellis.Column(i)[k].State].In(t.options.tagset)).Add(0)
	}
	if t.seen[h] {
		return false
	}
	t.seen[h] = true
	return true
}

// A Column is one word's part of a trellis.
type Column struct {
	Word       string
	Unknown    bool
	Candidates []Candidate
	Best       int // the candidate on the best path
}

// A Candidate is a label that was considered for a word. Its two weights are
// those that it has after the best path up to the word before.
type Candidate struct {
	corpus.Tags
	Emission   float64 // how well the label explains the word, and suits its wider context
	Transition float64 // how well it follows the last two labels and the last word
	Posterior  float64 // its probability, given the whole sentence
}

// Explain returns the trellis of a sentence, which it leaves untagged.
func (t *Tagger) Explain(s *corpus.Sentence) []Column {
	t.load(s)
	t.trellis.Rescore(true)
	posteriors := t.trellis.Posteriors()
	path := t.bestPath(posteriors)
	columns := make([]Column, len(s.Tokens))
	for i := range columns {
		columns[i] = Column{Word: s.Tokens[i].Text, Unknown: t.trellis.Unknown(i), Best: int(path[i])}
		for k, c := range t.trellis.Column(i) {
			transition, emission := t.trellis.Arc(path, i, k)
			columns[i].Candidates = append(columns[i].Candidates, Candidate{t.labels[c.State], emission, transition, posteriors[i][k]})
		}
	}
	return columns
}
