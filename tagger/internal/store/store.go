// Package store keeps a training corpus in memory, and brings its tags to one
// set of labels. A corpus cannot be counted as it comes, since what a tag means
// depends on the rest: a lone NOUN is UPOS only if all the other tags are.
package store

import (
	"iter"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
)

// A Store holds sentences compactly. The zero value is empty.
type Store struct {
	// Base holds the labels of the model that the sentences go on from, if any.
	Base label.Set
	// DroppedXPOS is set once there have been too many XPOS tags to keep.
	DroppedXPOS bool

	texts     counts.Numbering[string] // words, lemmas, features and file names
	labels    counts.Numbering[storedLabel]
	words     []storedWord
	sentences []storedSentence
	tagged    int
}

type storedLabel struct {
	corpus.Tags
	oneColumn bool
}

type storedWord struct {
	text, lemma, feats uint32
	label              uint16
	spaced             bool // white space follows
}

type storedSentence struct {
	start, end int // in words
	file       uint32
	predicted  bool
}

// Len returns the number of sentences.
func (st *Store) Len() int { return len(st.sentences) }

// Words returns the number of words.
func (st *Store) Words() int { return len(st.words) }

// Tagged returns the number of words that have a tag.
func (st *Store) Tagged() int { return st.tagged }

// Predicted reports whether the tags of sentence n are a model's.
func (st *Store) Predicted(n int) bool { return st.sentences[n].predicted }

// Add adds a sentence, and keeps no reference to it.
func (st *Store) Add(s *corpus.Sentence, predicted bool) error {
	st.sentences = append(st.sentences, storedSentence{len(st.words), len(st.words) + len(s.Tokens), st.intern(s.File), predicted})
	for i := range s.Tokens {
		w := &s.Tokens[i]
		if w.UPOS != "" || w.XPOS != "" {
			st.tagged++
		}
		l := st.number(storedLabel{corpus.Tags{UPOS: w.UPOS, XPOS: w.XPOS}, s.OneColumn})
		st.words = append(st.words, storedWord{st.intern(w.Text), st.intern(w.Lemma), st.intern(w.Feats), l, s.SpaceAfter(i)})
		if st.tooMany() && !st.dropXPOS() {
			st.sentences[len(st.sentences)-1].end = len(st.words)
			return label.ErrTooMany
		}
	}
	return nil
}

func (st *Store) intern(text string) uint32 {
	n, ok := st.texts.Of[text]
	if !ok {
		n = st.texts.Number(strings.Clone(text))
	}
	return uint32(n)
}

func (st *Store) number(l storedLabel) uint16 {
	if st.DroppedXPOS && l.UPOS != "" {
		l.XPOS = ""
	}
	if l.Tags == (corpus.Tags{}) {
		l.oneColumn = false
	}
	n, ok := st.labels.Of[l]
	if !ok {
		l.UPOS, l.XPOS = strings.Clone(l.UPOS), strings.Clone(l.XPOS)
		n = st.labels.Number(l)
	}
	return uint16(n)
}

func (st *Store) tooMany() bool {
	labels := len(st.labels.List)
	if labels <= label.Max {
		return false
	}
	if _, ok := st.labels.Of[storedLabel{}]; ok {
		labels-- // to have no tags is not a label
	}
	return labels > label.Max
}

// dropXPOS keeps only the UPOS tag of each word that has one. It reports whether
// that leaves few enough labels.
func (st *Store) dropXPOS() bool {
	old := st.labels.List
	st.labels, st.DroppedXPOS = counts.Numbering[storedLabel]{}, true
	for i := range st.words {
		st.words[i].label = st.number(old[st.words[i].label])
	}
	return len(st.labels.List) <= label.Max/2
}

// All yields each sentence with its number. A sentence is valid until the next.
// Its words have no features or lemmas, unless the labels of Base have features.
func (st *Store) All() iter.Seq2[int, *corpus.Sentence] { return st.InOrder(st.numbers()) }

func (st *Store) numbers() []int {
	numbers := make([]int, st.Len())
	for n := range numbers {
		numbers[n] = n
	}
	return numbers
}

// InOrder is All for the sentences with the given numbers.
func (st *Store) InOrder(numbers []int) iter.Seq2[int, *corpus.Sentence] {
	return st.read(numbers, st.Base.Has(corpus.Feats))
}

// Annotated returns the sentences that people tagged, with their features and lemmas.
func (st *Store) Annotated() (sentences []corpus.Sentence) {
	for _, s := range st.read(slices.DeleteFunc(st.numbers(), st.Predicted), true) {
		sentences = append(sentences, s.Clone())
	}
	return sentences
}

// ModelLabelled yields the sentences that a model tagged, with their features and lemmas.
func (st *Store) ModelLabelled() iter.Seq2[int, *corpus.Sentence] {
	return st.read(slices.DeleteFunc(st.numbers(), func(n int) bool { return !st.Predicted(n) }), true)
}

func (st *Store) read(numbers []int, morphology bool) iter.Seq2[int, *corpus.Sentence] {
	return func(yield func(int, *corpus.Sentence) bool) {
		var s corpus.Sentence
		labels, texts := st.settledLabels(), st.texts.List
		for _, n := range numbers {
			stored, at := st.sentences[n], 0 // the offsets say only which words touch
			s.Tokens, s.File = s.Tokens[:0], texts[stored.file]
			for _, w := range st.words[stored.start:stored.end] {
				token := corpus.Token{Text: texts[w.text], Tags: labels[w.label], Start: at, End: at + 1}
				if morphology && token.Tags != (corpus.Tags{}) {
					token.Feats, token.Lemma = texts[w.feats], texts[w.lemma]
				}
				s.Tokens = append(s.Tokens, token)
				if at++; w.spaced {
					at++
				}
			}
			if !yield(n, &s) {
				return
			}
		}
	}
}

// Relabel gives each sentence the UPOS and XPOS tags that edit leaves it with.
func (st *Store) Relabel(edit func(*corpus.Sentence)) {
	old := *st
	st.labels, st.DroppedXPOS = counts.Numbering[storedLabel]{}, false
	for n, s := range old.All() {
		edit(s)
		for i, w := range s.Tokens {
			st.words[st.sentences[n].start+i].label = st.number(storedLabel{Tags: corpus.Tags{UPOS: w.UPOS, XPOS: w.XPOS}})
		}
	}
	st.DroppedXPOS = old.DroppedXPOS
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
