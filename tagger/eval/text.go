package eval

import (
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus"
)

// RawText rebuilds the text that sentences came from, with a space between
// sentences and a blank line between paragraphs. A sentence that has no Text
// is written with a space between its tokens.
func RawText(sentences []corpus.Sentence) string {
	var b strings.Builder
	for i := range sentences {
		s := &sentences[i]
		switch {
		case i == 0:
		case s.NewPar || s.NewDoc:
			b.WriteString("\n\n")
		default:
			b.WriteByte(' ')
		}
		b.WriteString(s.Text)
		if s.Text != "" {
			continue
		}
		for token := range surface(s) {
			if token.First > 0 {
				b.WriteByte(' ')
			}
			b.WriteString(token.Text)
		}
	}
	return b.String()
}

// surface yields the tokens of s as they are written: its multiwords, and each
// other word as a run of one.
func surface(s *corpus.Sentence) iter.Seq[corpus.Multiword] {
	return func(yield func(corpus.Multiword) bool) {
		multiwords := s.Multiwords
		for i := 0; i < len(s.Tokens); i++ {
			token := corpus.Multiword{Text: s.Tokens[i].Text, First: i, Last: i}
			if len(multiwords) > 0 && multiwords[0].First == i {
				token, multiwords = multiwords[0], multiwords[1:]
				i = token.Last
			}
			if !yield(token) {
				return
			}
		}
	}
}

// A Position picks out a word by its indices in a list of sentences.
type Position struct {
	Sentence, Word int
}

// place names the word of s that is at a position.
func place(s *corpus.Sentence, at Position) string {
	if s.File == "" {
		return fmt.Sprintf("sentence %d, word %d", at.Sentence+1, at.Word+1)
	}
	return fmt.Sprintf("%s:%d", s.File, s.LineOf(at.Word))
}

type span struct{ start, end int }

// A placed word knows which part of its layout's characters it stands for.
type placed struct {
	*corpus.Token
	span
	at        Position
	multiword bool // the span is that of the whole multiword
}

// A layout is a list of sentences laid over their characters, less spaces.
type layout struct {
	source            []corpus.Sentence
	chars             []byte
	words             []placed
	tokens, sentences []span
}

func layOut(sentences []corpus.Sentence) *layout {
	words := 0
	for i := range sentences {
		words += len(sentences[i].Tokens)
	}
	l := &layout{source: sentences, words: make([]placed, 0, words), tokens: make([]span, 0, words)}
	for i := range sentences {
		s := &sentences[i]
		start := len(l.chars)
		for token := range surface(s) {
			from := len(l.chars)
			l.chars = append(l.chars, strings.Map(dropSpace, token.Text)...)
			extent := span{from, len(l.chars)}
			l.tokens = append(l.tokens, extent)
			for j := token.First; j <= token.Last; j++ {
				l.words = append(l.words, placed{&s.Tokens[j], extent, Position{i, j}, token.First < token.Last})
			}
		}
		if len(s.Tokens) > 0 {
			l.sentences = append(l.sentences, span{start, len(l.chars)})
		}
	}
	return l
}

func dropSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return -1
	}
	return r
}
