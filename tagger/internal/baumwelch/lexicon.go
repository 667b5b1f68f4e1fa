package baumwelch

import (
	"errors"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// CountLexicon counts each listed word once, shared among its tags. A tag that
// is listed for several spellings, such as "the" and "The", gets far more of it.
// A tag with many words is taken to be somewhat commoner than one with few.
func CountLexicon(entries []corpus.Entry) (*counts.Counts, error) {
	universal := !slices.ContainsFunc(entries, func(e corpus.Entry) bool { return e.UPOS == "" })
	c, spellings, seen := counts.New(), map[uint64]float64{}, map[corpus.Entry]bool{}
	for _, e := range entries {
		if e = (corpus.Entry{Word: e.Word, Tags: e.Tags}); !universal && e.XPOS == "" {
			e.Tags = corpus.Tags{XPOS: e.UPOS}
		}
		if !seen[e] && e.Tags != (corpus.Tags{}) {
			seen[e] = true
			c.List(e.Word, e.Tags)
			spellings[counts.Context(c.Word(e.Word), uint16(c.Labels.Number(e.Tags)))]++
		}
	}
	if len(c.Labels.List) == 1 {
		return nil, errors.New("the lexicon has no UPOS or XPOS tags")
	} else if len(c.Labels.List) > label.Max+1 {
		return nil, label.ErrTooMany
	}
	sizes := make([]float64, len(c.Labels.List))
	for w, text := range c.Words.List {
		weight := func(tags corpus.Tags) float64 {
			n := spellings[counts.Context(w, uint16(c.Labels.Of[tags]))]
			return n * n * n
		}
		total := 0.0
		for _, tags := range c.Listed[text] {
			total += weight(tags)
		}
		for _, tags := range c.Listed[text] {
			state, share := c.Labels.Of[tags], weight(tags)/total
			c.Emissions.Add(counts.Context(w, uint16(state)), uint16(word.Shapeless), math.Ceil(share/counts.Precision)*counts.Precision)
			sizes[state] += share
		}
	}
	for state := 1; state < len(sizes); state++ {
		c.Trigrams.Add(counts.Context(counts.Untagged, counts.Untagged), uint16(state), math.Ceil(10*math.Sqrt(sizes[state])))
	}
	return c.Sorted(), nil
}
