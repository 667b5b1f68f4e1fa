package emission

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// A Lexicon holds the tags that a user allows for words. The zero value is empty.
type Lexicon struct {
	exact    map[string][]corpus.Tags
	caseless map[string][]corpus.Tags // the entries of all letter cases together
	lemmas   map[corpus.Entry]string  // by word and tags; also by the word in lower case, unless that is listed
}

// With returns a copy of l with more entries, each of which must fit a label.
func (l Lexicon) With(entries []corpus.Entry, labels label.Set) (Lexicon, error) {
	with := Lexicon{map[string][]corpus.Tags{}, map[string][]corpus.Tags{}, map[corpus.Entry]string{}}
	maps.Copy(with.exact, l.exact)
	maps.Copy(with.caseless, l.caseless)
	maps.Copy(with.lemmas, l.lemmas)
	add := func(to map[string][]corpus.Tags, key string, tags corpus.Tags) {
		if !slices.Contains(to[key], tags) {
			to[key] = append(slices.Clip(to[key]), tags)
		}
	}
	for _, e := range entries {
		tags := labels.Respell(e.Tags)
		if tags == (corpus.Tags{}) {
			continue // it only says how to cut
		} else if labels.FirstFit(tags) == label.Boundary {
			if _, err := strconv.Atoi(tags.XPOS); err == nil {
				continue // likewise, with a count: the model has no class of that name
			}
			return l, fmt.Errorf("word %q: the model has no tag %q; use one of its own, or list the word alone, with a tab after it if it holds a space", e.Word, strings.TrimSpace(e.UPOS+" "+e.XPOS))
		}
		add(with.exact, word.Normalise(e.Word), tags)
		add(with.caseless, strings.ToLower(word.Normalise(e.Word)), tags)
		if text := word.Normalise(e.Word); e.Lemma != "" {
			other := corpus.Entry{Word: strings.ToLower(text), Tags: tags}
			with.lemmas[other] = cmp.Or(with.lemmas[other], e.Lemma)
			with.lemmas[corpus.Entry{Word: text, Tags: tags}] = e.Lemma
		}
	}
	return with, nil
}

// Allowed returns the tags listed for a word, or nil. Capitals are ignored where
// they mean nothing, as at the start of a sentence.
func (l Lexicon) Allowed(text string, shape word.Shape) []corpus.Tags {
	if len(l.exact) == 0 {
		return nil
	}
	text = word.Normalise(text)
	if tags := l.exact[text]; tags != nil || shape.Setting() == word.Inside || text == strings.ToLower(text) {
		return tags
	}
	return l.caseless[strings.ToLower(text)]
}

// HasLemmas reports whether any entry has a lemma.
func (l Lexicon) HasLemmas() bool { return len(l.lemmas) > 0 }

// Lemma returns the lemma that is listed for a word with a label, or "".
func (l Lexicon) Lemma(text string, shape word.Shape, chosen corpus.Tags) string {
	text = word.Normalise(text)
	for _, tags := range l.Allowed(text, shape) {
		lemma := cmp.Or(l.lemmas[corpus.Entry{Word: text, Tags: tags}], l.lemmas[corpus.Entry{Word: strings.ToLower(text), Tags: tags}])
		if lemma != "" && label.Fits(chosen, tags) {
			return lemma
		}
	}
	return ""
}

// listedShare is the least share of the likeliest candidate's count that an allowed tag gets.
const listedShare = 0.05

// restrict keeps the candidates that fit one of the allowed tags, and sees to
// it that each of those tags stands a chance.
func restrict(list []Candidate, labels label.Set, allowed []corpus.Tags) []Candidate {
	var kept []Candidate
	var best float32
	for _, c := range list {
		if slices.ContainsFunc(allowed, func(tags corpus.Tags) bool { return label.Fits(labels[c.State], tags) }) {
			kept, best = append(kept, c), max(best, c.Weight)
		}
	}
	least := max(best*listedShare, 1e-12)
	for _, tags := range allowed {
		top := -1
		for i, c := range kept {
			if label.Fits(labels[c.State], tags) && (top < 0 || c.Weight > kept[top].Weight) {
				top = i
			}
		}
		if top >= 0 {
			kept[top].Weight = max(kept[top].Weight, least)
		} else if state := labels.FirstFit(tags); state != label.Boundary {
			kept = append(kept, Candidate{State: uint16(state), Weight: least})
		}
	}
	if len(kept) == 0 {
		return list
	}
	return kept
}
