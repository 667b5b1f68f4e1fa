package corpus

import (
	"slices"
	"strings"
)

// Tags holds what is said about one word. An empty field is absent.
type Tags struct {
	UPOS  string // the Universal Dependencies part of speech
	XPOS  string // the corpus's own part of speech
	Feats string // morphological features, as in CoNLL-U's FEATS
}

// A Tagset names one field of [Tags].
type Tagset int

// The tagsets.
const (
	UPOS Tagset = iota
	XPOS
	Feats
)

// String returns "upos", "xpos" or "feats".
func (set Tagset) String() string {
	return [...]string{"upos", "xpos", "feats"}[set]
}

// In returns the tag that belongs to set.
func (t *Tags) In(set Tagset) string {
	switch set {
	case UPOS:
		return t.UPOS
	case XPOS:
		return t.XPOS
	default:
		return t.Feats
	}
}

// IsUPOS reports whether tag is one of the 17 tags of Universal Dependencies.
func IsUPOS(tag string) bool {
	switch tag {
	case "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
		"PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X":
		return true
	}
	return false
}

// A Token is one word with its tags.
//
// In a sentence cut from raw text, Start and End are byte offsets into that
// text and Text is the text between them. The one exception is a word of a
// [Multiword] that its words do not spell, such as French "du" for "de le":
// each of those words has the offsets of the whole. In a corpus that is already
// cut into words, the offsets say where the word is written in the file.
//
// The strings of a token share memory with the text around them. Use
// [strings.Clone] on those that go into a long-lived table.
type Token struct {
	Text string
	Tags
	Lemma      string // the dictionary form
	Start, End int
}

// A Multiword is a run of words that is written as one: "don't", "du".
type Multiword struct {
	Text        string
	First, Last int // indices into Sentence.Tokens, both included
}

// A Sentence is a run of words and what is known about where it came from.
type Sentence struct {
	Tokens     []Token
	Multiwords []Multiword

	// Text is the sentence as it was written, where the input says so. In raw
	// text it runs from the first token's Start to the last token's End.
	Text string

	NewDoc, NewPar bool // whether the sentence opens a document, a paragraph

	// OneColumn is set when the input has a single tag for each word and does
	// not say of which tagset. Such tags are in XPOS. They belong in UPOS if
	// [IsUPOS] holds for the whole corpus, which a stream cannot know; see
	// [SettleTags].
	OneColumn bool

	File string // the name of the input
	Line int    // where the sentence starts in it, counting from 1

	// Estimates has an element for each token when a tagger was asked for its
	// confidence, and is empty otherwise.
	Estimates []Estimate

	// Readings holds the best tag sequences, best first, when a tagger was
	// asked for them.
	Readings []Reading

	source source
	joined bool        // the next sentence follows with no space between
	either []eitherTag // the words that are allowed several tags
}

// An eitherTag is a tag such as Penn's JJ|NN. The token holds the first.
type eitherTag struct {
	word int
	tags []string
}

// Accepts reports whether the input allows word i the given tag besides its
// own, as the Penn Treebank does when it writes JJ|NN.
func (s *Sentence) Accepts(i int, tag string) bool {
	return slices.ContainsFunc(s.either, func(e eitherTag) bool {
		return e.word == i && slices.Contains(e.tags[1:], tag)
	})
}

// A source is the stretch of input that a sentence was read from.
type source struct {
	text   string
	format Format
	offset int // bytes before text, on the scale of Token.Start
	chars  int // characters before text

	// In JSONL, record is the record that holds the sentence, up to the place
	// where its sentences go, and first and last say which of them this is. In
	// CoNLL-U and vertical input, last marks one that the end of the file ends.
	record      string
	first, last bool
}

// span returns the offsets of t in the source text, if it lies there.
func (src *source) span(t *Token) (start, end int, ok bool) {
	start, end = t.Start-src.offset, t.End-src.offset
	return start, end, 0 <= start && start < end && end <= len(src.text)
}

// LineOf returns the line of the input on which word i stands.
func (s *Sentence) LineOf(i int) int {
	start, _, ok := s.source.span(&s.Tokens[i])
	if !ok || s.source.format == JSONL {
		return s.Line
	}
	return s.Line + strings.Count(s.source.text[:start], "\n")
}

// SpaceAfter reports whether white space follows word i in the running text.
// None follows the words of a multiword but the last. It is true wherever the
// input does not say.
func (s *Sentence) SpaceAfter(i int) bool {
	first := i
	for _, m := range s.Multiwords {
		if m.First <= i && i <= m.Last {
			if i < m.Last {
				return false
			}
			first = m.First
		}
	}
	return s.spaceAfter(first, i)
}

// spaceAfter is SpaceAfter for the surface token made of words first to last.
func (s *Sentence) spaceAfter(first, last int) bool {
	if s.source.format == CoNLLU {
		return !conlluJoined(s, first, first < last)
	}
	if last+1 == len(s.Tokens) {
		return !s.joined
	}
	end := s.Tokens[last].End
	return end == 0 || end != s.Tokens[last+1].Start
}

// Clone returns a copy of s that stays valid when its reader or tagger goes on.
func (s *Sentence) Clone() Sentence {
	c := *s
	c.Tokens = slices.Clone(s.Tokens)
	c.Multiwords = slices.Clone(s.Multiwords)
	c.Estimates = slices.Clone(s.Estimates)
	for i := range c.Estimates {
		c.Estimates[i].Choices = slices.Clone(c.Estimates[i].Choices)
	}
	c.Readings = slices.Clone(s.Readings)
	for i := range c.Readings {
		c.Readings[i].Tags = slices.Clone(c.Readings[i].Tags)
	}
	return c
}

// SettleTags moves the tags of the sentences marked OneColumn to UPOS if all of
// them are UD's, and clears the mark either way.
func SettleTags(sentences []Sentence) {
	foreign := func(t Token) bool { return t.XPOS != "" && !IsUPOS(t.XPOS) }
	universal := !slices.ContainsFunc(sentences, func(s Sentence) bool {
		return s.OneColumn && slices.ContainsFunc(s.Tokens, foreign)
	})
	for i := range sentences {
		s := &sentences[i]
		if s.OneColumn && universal {
			for j := range s.Tokens {
				t := &s.Tokens[j]
				t.UPOS, t.XPOS = t.XPOS, ""
			}
		}
		s.OneColumn = false
	}
}

// An Estimate is a tagger's belief about one word.
type Estimate struct {
	Unknown bool     // the model has never seen the word
	Choices []Choice // most probable first
}

// A Choice is one way to tag a word, with its posterior probability.
type Choice struct {
	Tags
	Probability float64
}

// Probability returns the posterior probability of a tag in one tagset.
func (e *Estimate) Probability(set Tagset, tag string) float64 {
	sum := 0.0
	for _, c := range e.Choices {
		if c.In(set) == tag {
			sum += c.Probability
		}
	}
	return min(sum, 1)
}

// A Reading is one way to tag a whole sentence, with its posterior probability.
type Reading struct {
	Tags        []Tags
	Probability float64
}
