package eval

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// RawText rebuilds the text that sentences came from. It has a space after each
// sentence unless the corpus says not, and a blank line between paragraphs and
// documents. If every sentence is marked as a document, that says nothing of
// the layout, and they run on. A sentence with no Text is made from its tokens.
func RawText(sentences []corpus.Sentence) string {
	var text bytes.Buffer
	j := newJoiner(sentences)
	for i := range sentences {
		j.write(&text, &sentences[i])
	}
	return text.String()
}

// A joiner writes one sentence after another as running text.
type joiner struct {
	paragraphs     bool // whether the marks of paragraphs and documents are believed
	started, space bool // a sentence was written, and a space follows it
}

// newJoiner returns a joiner for a corpus that opens with the given sentences.
func newJoiner(opening []corpus.Sentence) *joiner {
	return &joiner{paragraphs: slices.ContainsFunc(opening, func(s corpus.Sentence) bool { return !s.NewDoc })}
}

func (j *joiner) write(text *bytes.Buffer, s *corpus.Sentence) {
	if len(s.Tokens) == 0 {
		return
	}
	if j.started && j.paragraphs && (s.NewPar || s.NewDoc) {
		text.WriteString("\n\n")
	} else if j.space {
		text.WriteByte(' ')
	}
	j.started, j.space = true, s.SpaceAfter(len(s.Tokens)-1)
	if text.WriteString(s.Text); s.Text != "" {
		return
	}
	for token := range surface(s) {
		if token.First > 0 && s.SpaceAfter(token.First-1) {
			text.WriteByte(' ')
		}
		text.WriteString(token.Text)
	}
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

type span struct{ start, end int }

// A word knows which part of its layout's characters it stands for.
type word struct {
	*corpus.Token
	span
	sentence  *corpus.Sentence
	at        Position
	multiword bool // the span is that of the whole multiword
}

func (w *word) place() string {
	if w.sentence.File == "" {
		return fmt.Sprintf("sentence %d, word %d", w.at.Sentence+1, w.at.Word+1)
	}
	return fmt.Sprintf("%s:%d", w.sentence.File, w.sentence.LineOf(w.at.Word))
}

// A layout is a list of sentences laid over their characters, less spaces.
type layout struct {
	source            []corpus.Sentence
	chars             []byte
	words             []word
	tokens, sentences []span
}

// layOut lays out sentences, which are numbered from first.
func layOut(sentences []corpus.Sentence, first int) *layout {
	words := 0
	for i := range sentences {
		words += len(sentences[i].Tokens)
	}
	l := &layout{source: sentences, words: make([]word, 0, words), tokens: make([]span, 0, words)}
	for i := range sentences {
		s := &sentences[i]
		start := len(l.chars)
		for token := range surface(s) {
			from := len(l.chars)
			l.chars = append(l.chars, withoutSpace(token.Text)...)
			extent := span{from, len(l.chars)}
			l.tokens = append(l.tokens, extent)
			for j := token.First; j <= token.Last; j++ {
				l.words = append(l.words, word{&s.Tokens[j], extent, s, Position{first + i, j}, token.First < token.Last})
			}
		}
		if len(s.Tokens) > 0 {
			l.sentences = append(l.sentences, span{start, len(l.chars)})
		}
	}
	return l
}

// withoutSpace returns the characters of a token that both sides must have.
func withoutSpace(token string) string {
	plain := 0
	for plain < len(token) && ' ' < token[plain] && token[plain] < 0x7f {
		plain++
	}
	if plain == len(token) {
		return token
	}
	return strings.Map(func(r rune) rune {
		if corpus.IsSpace(r) {
			return -1
		}
		return r
	}, token)
}

// countChars returns the length of the span of s in a layout.
func countChars(s *corpus.Sentence) (n int) {
	for token := range surface(s) {
		n += len(withoutSpace(token.Text))
	}
	return n
}
