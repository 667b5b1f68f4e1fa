package corpus

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// A Token is one word with its tags.
//
// In a sentence cut from raw text, Start and End are byte offsets into that
// text and Text is the text between them. There are two exceptions. The words of
// a [Multiword] that they do not spell, such as French "du" for "de le", each
// have the offsets of the whole. And Text leaves out any markup or line break
// that stands inside the word. In a corpus that is already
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
	// not say of which tagset. A [Reader] puts such tags in UPOS until it
	// meets one that is not UD's, and a [Batch] puts them in XPOS. Only the
	// whole corpus can tell: see [TagCensus].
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

// place records that s was read from the input between two offsets.
func (s *Sentence) place(c *scan.Cursor, f Format, start, end int) {
	c.Advance(start)
	s.Line = c.Line
	s.source = source{text: c.Text[:end-start], format: f, offset: start, chars: c.Chars}
}
