// Package corpus reads and writes sentences in the formats that taggers use.
//
// A [Reader] streams the sentences of raw text or of a tagged corpus, and a
// [Writer] writes them, in the manner of encoding/csv. To share one input among
// goroutines, take [Block]s from the Reader, parse each in a [Batch], and format
// the sentences with an [Encoder].
package corpus

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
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

// A source is the stretch of input that a sentence was read from, and what else
// a writer needs to give that input back.
type source struct {
	text   string
	format Format
	offset int  // bytes before text, on the scale of Token.Start
	chars  int  // characters before text
	raw    bool // the words were cut from running text

	// A sentence that is too long to hold comes in pieces. These say that one
	// comes before this piece, and after it.
	continued, continues bool

	record      *record // the JSON object or the row whose text holds the sentence
	first, last bool    // of the record; or, with no record, the file ends the sentence

	label    string          // the name that the input gives the sentence
	layout   *table.Layout   // of a table with a word a row
	cells    []string        // for each word, its cells in layout.Others
	vertical *verticalSyntax // the dialect of vertical input
	touching []bool          // in markup, whether each word touches the next
}

// span returns the offsets of t in the source text, if it lies there.
func (src *source) span(t *Token) (start, end int, ok bool) {
	start, end = t.Start-src.offset, t.End-src.offset
	return start, end, 0 <= start && start < end && end <= len(src.text)
}

// LineOf returns the line of the input on which word i stands.
func (s *Sentence) LineOf(i int) int {
	start, _, ok := s.source.span(&s.Tokens[i])
	if !ok || s.source.record != nil {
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
	switch src := &s.source; {
	case src.format == CoNLLU:
		return !conlluJoined(s, first, first < last)
	case last+1 == len(s.Tokens):
		return !s.joined
	case last < len(src.touching):
		return !src.touching[last]
	case src.raw:
		return !touch(src.text, s.Tokens[last].End-src.offset, s.Tokens[last+1].Start-src.offset)
	}
	end := s.Tokens[last].End
	return end == 0 || end != s.Tokens[last+1].Start
}

// touch reports whether a word that ends at text[end] touches one that starts at
// text[start]. In Chinese and Japanese they do so across a line break.
func touch(text string, end, start int) bool {
	if end <= 0 || start <= end || start >= len(text) || text[end] > '\r' {
		return end == start
	}
	before, _ := utf8.DecodeLastRuneInString(text[:end])
	after, _ := utf8.DecodeRuneInString(text[start:])
	gap := text[end:start]
	return (gap == "\n" || gap == "\r\n") && isUnspaced(before) && isUnspaced(after)
}

// isUnspaced reports whether r is a Chinese or Japanese character or punctuation mark.
func isUnspaced(r rune) bool { return 0x3001 <= r && r <= 0x9fff || 0xff01 <= r && r <= 0xff9f }

// Clone returns a copy of s that stays valid when its reader or tagger goes on.
func (s *Sentence) Clone() Sentence {
	c := *s
	c.source.cells = slices.Clone(s.source.cells)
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

// Field returns what the sentence's row of a table of texts has in the named
// column. Of a JSONL record it gives only the "id".
func (s *Sentence) Field(name string) string {
	if r := s.source.record; r != nil {
		if i := slices.Index(r.names, name); i >= 0 {
			return r.values[i]
		}
	}
	return ""
}

// Tokenizer returns what [ReadOptions].TokenizerFor chose for the sentence's record, or nil.
func (s *Sentence) Tokenizer() Tokenizer {
	if s.source.record == nil {
		return nil
	}
	return s.source.record.tokenizer
}

// TagsOnly reports whether the sentence's JSONL record asks for no lemmas or features.
func (s *Sentence) TagsOnly() bool { return s.source.record != nil && s.source.record.tagsOnly }

// MarshalJSON returns the sentence as the format [JSONL] writes it. Its offsets
// therefore count characters, not bytes.
func (s Sentence) MarshalJSON() ([]byte, error) {
	e, err := NewEncoder(WriteOptions{Format: JSONL})
	s.source.continued, s.source.continues = false, false
	return e.jsonSentence(nil, &s), err
}

// place records that s was read from the input between two offsets.
func (s *Sentence) place(c *scan.Cursor, f Format, start, end int) {
	c.Advance(start)
	s.Line = c.Line
	src := &s.source
	src.text, src.format, src.offset, src.chars = c.Text[:end-start], f, start, c.Chars
}

// A ruler turns the byte offsets of a sentence's words into character offsets.
// It is quick as long as they come in order.
type ruler struct {
	src       *source
	ascii     bool
	at, chars int // the last offset in src.text, and the characters before it
}

func newRuler(src *source) ruler {
	return ruler{src: src, ascii: scan.CountChars(src.text) == len(src.text)}
}

// measure converts an offset in the source text to characters in the input.
func (r *ruler) measure(at int) int {
	if r.ascii {
		return r.src.chars + at
	}
	return r.src.chars + r.walk(at)
}

func (r *ruler) walk(at int) int {
	if at < r.at {
		r.chars -= scan.CountChars(r.src.text[at:r.at])
	} else {
		r.chars += scan.CountChars(r.src.text[r.at:at])
	}
	r.at = at
	return r.chars
}
