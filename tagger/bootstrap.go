package tagger

import (
	"errors"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// trusting is for a start from a lexicon, where the text is nearly all there is
// to go by. Left wholly free, Baum-Welch would give a common word's rarest tag
// a life of its own.
var trusting = plan{
	iterations: 8, unguarded: 8, weight: 1, anchor: 0.15, frozen: math.Inf(1),
	maxCounts: func(float64) float64 { return math.Inf(1) },
}

// fromLexicon learns a tagger from a word list and untagged text.
func (r *refiner) fromLexicon() (*Model, error) {
	if len(r.options.Lexicon) == 0 {
		return nil, errors.New("nothing to start from: no tagged text, base model or lexicon")
	}
	prior, err := countLexicon(r.options.Lexicon)
	if err != nil {
		return nil, err
	}
	// The guesser must learn from spellings, and not just copy the lexicon.
	unlisted := *prior
	unlisted.listed = nil
	start := build(&unlisted)
	start.head.Closed = true
	start = rebuild(prior, start)

	best, err := r.run(start, prior, trusting)
	if err != nil {
		return nil, err
	}
	return r.finish(start, prior, best, trusting)
}

// countLexicon counts each listed word once, shared among its tags. A tag that
// is listed for several spellings, such as "the" and "The", gets far more of it.
// A tag with many words is taken to be somewhat commoner than one with few.
func countLexicon(entries []corpus.Entry) (*counts, error) {
	universal := !slices.ContainsFunc(entries, func(e corpus.Entry) bool { return e.UPOS == "" })
	c, spellings, seen := newCounts(), map[corpus.Entry]float64{}, map[corpus.Entry]bool{}
	for _, e := range entries {
		if !universal && e.XPOS == "" {
			e.Tags = corpus.Tags{XPOS: e.UPOS}
		}
		if !seen[e] && e.Tags != (corpus.Tags{}) {
			seen[e], e.Word = true, string(fold(nil, e.Word))
			spellings[e]++
			c.list(e.Word, e.Tags)
			c.labels.number(e.Tags)
		}
	}
	if len(c.labels.list) == 1 {
		return nil, errors.New("the lexicon has no UPOS or XPOS tags")
	} else if len(c.labels.list) > MaxLabels+1 {
		return nil, errTooManyLabels
	}
	sizes := make([]float64, len(c.labels.list))
	for w, word := range c.words.list {
		weight := func(tags corpus.Tags) float64 {
			n := spellings[corpus.Entry{Word: word, Tags: tags}]
			return n * n * n
		}
		total := 0.0
		for _, tags := range c.listed[word] {
			total += weight(tags)
		}
		for _, tags := range c.listed[word] {
			state, share := c.labels.of[tags], weight(tags)/total
			c.tallies[shapeTally].Add(pack(w, uint16(state)), uint16(shapeless), math.Ceil(share/countUnit)*countUnit)
			sizes[state] += share
		}
	}
	for state := 1; state < len(sizes); state++ {
		c.tallies[chainTally].Add(pack(gap, gap), uint16(state), math.Ceil(10*math.Sqrt(sizes[state])))
	}
	return c.sorted(), nil
}
