// Package store keeps a training corpus in memory, and brings its tags to one
// set of labels. A corpus cannot be counted as it comes, since what a tag means
// depends on the rest: a lone NOUN is UPOS only if all the other tags are.
package store

import (
	"iter"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
)

// A Store holds sentences compactly. The zero value is empty.
type Store struct {
	// Base holds the labels of the model that the sentences go on from, if any.
	Base label.Set
	// Feats makes morphological features part of the labels.
	Feats bool

	forms  counts.Numbering[string]
	labels counts.Numbering[storedLabel]
	words  []storedWord
	ends   []int // of each sentence, in words
	tagged int
}

type storedLabel struct {
	corpus.Tags
	oneColumn bool
}

type storedWord struct {
	form   uint32
	label  uint16
	spaced bool // white space follows
}

// Words returns the number of words.
func (st *Store) Words() int { return len(st.words) }

// Tagged returns the number of words that have a tag.
func (st *Store) Tagged() int { return st.tagged }

// Add adds a sentence, and keeps no reference to it.
func (st *Store) Add(s *corpus.Sentence) error {
	for i, token := range s.Tokens {
		form, ok := st.forms.Of[token.Text]
		if !ok {
			form = st.forms.Number(strings.Clone(token.Text))
		}
		tags := storedLabel{token.Tags, s.OneColumn}
		if !st.Feats || tags.UPOS == "" && tags.XPOS == "" {
			tags.Feats = ""
		}
		if tags.Tags == (corpus.Tags{}) {
			tags.oneColumn = false
		} else {
			st.tagged++
		}
		l, ok := st.labels.Of[tags]
		if !ok {
			tags.Tags = corpus.Tags{UPOS: strings.Clone(tags.UPOS), XPOS: strings.Clone(tags.XPOS), Feats: strings.Clone(tags.Feats)}
			l = st.labels.Number(tags)
		}
		st.words = append(st.words, storedWord{uint32(form), uint16(l), s.SpaceAfter(i)})
	}
	st.ends = append(st.ends, len(st.words))
	labels := len(st.labels.List)
	if _, ok := st.labels.Of[storedLabel{}]; ok {
		labels-- // to have no tags is not a label
	}
	if labels > label.Max {
		return label.ErrTooMany
	}
	return nil
}

// All yields each sentence with its number. A sentence is valid until the next.
func (st *Store) All() iter.Seq2[int, *corpus.Sentence] {
	return func(yield func(int, *corpus.Sentence) bool) {
		var s corpus.Sentence
		labels, start := st.settledLabels(), 0
		for n, end := range st.ends {
			s.Tokens = s.Tokens[:0]
			at := 0 // the offsets say only which words touch
			for _, w := range st.words[start:end] {
				s.Tokens = append(s.Tokens, corpus.Token{Text: st.forms.List[w.form], Tags: labels[w.label], Start: at, End: at + 1})
				if at++; w.spaced {
					at++
				}
			}
			if start = end; !yield(n, &s) {
				return
			}
		}
	}
}

// Gaps returns the number of words in s that have no tags.
func Gaps(s *corpus.Sentence) (n int) {
	for i := range s.Tokens {
		if s.Tokens[i].Tags == (corpus.Tags{}) {
			n++
		}
	}
	return n
}
