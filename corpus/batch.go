package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// A syntax is the rules of one dialect of a format. It does not change once a
// Reader has chosen it, so that blocks can be parsed in any order.
type syntax interface {
	scan.Divider
	// parse adds the sentences of b.text to b.
	parse(b *Batch) error
}

// A Block is a run of whole sentences that has been read but not parsed. It
// stays valid when its [Reader] goes on.
type Block struct {
	scan.Cursor
	opts   *ReadOptions
	syntax syntax

	first                 bool // no word comes before
	continued, unfinished bool // its start, its end was forced
}

// A Batch parses blocks. The zero value is ready to use. It reuses its memory,
// so each goroutine needs its own.
type Batch struct {
	block  Block
	text   string      // of the block
	at     scan.Cursor // at or before the open sentence
	from   int         // where in text the last sentence ended
	cutter Cutter
	either []eitherTag // of the open sentence
	json   jsonText
}

// Parse returns the sentences of a block, valid until the next call. Unlike
// [Reader.Read] it includes sentences with no words, which stand for markup,
// empty lines and empty records that an [Encoder] passes through.
func (b *Batch) Parse(block Block) ([]Sentence, error) {
	b.block, b.text, b.at, b.from = block, block.Text, block.Cursor, 0
	b.either = nil
	b.cutter.reset()
	b.cutter.base = block.Offset
	if err := block.checkEncoding(); err != nil {
		return nil, err
	}
	if err := block.checkLines(); err != nil {
		return nil, err
	}
	if err := block.syntax.parse(b); err != nil {
		return nil, err
	}
	sentences := b.cutter.sentences
	for i := range sentences {
		s := &sentences[i]
		s.File = block.opts.Name
		if block.first && len(s.Tokens) > 0 {
			s.NewDoc, s.NewPar, block.first = true, true, false
		}
	}
	return sentences, nil
}

// checkEncoding refuses bytes that are not UTF-8, and the replacement character
// that the decoder of another encoding leaves for bytes it does not know.
func (b *Block) checkEncoding() error {
	decoded := b.opts.Encoding != nil
	if utf8.ValidString(b.Text) && (!decoded || !strings.Contains(b.Text, "\ufffd")) {
		return nil
	}
	for at, r := range b.Text {
		if r != utf8.RuneError {
			continue
		}
		column := scan.CountChars(b.Text[scan.LineStart(b.Text, at):at]) + 1
		if decoded {
			return b.errorAt(at, fmt.Errorf("%w for %v at column %d", ErrEncoding, b.opts.Encoding, column))
		}
		if !strings.HasPrefix(b.Text[at:], "\ufffd") {
			return b.errorAt(at, fmt.Errorf("%w for UTF-8 (0x%02X at column %d)", ErrEncoding, b.Text[at], column))
		}
	}
	return nil
}

// checkLines makes the limit exact: the Reader leaves room for a line's end.
func (b *Block) checkLines() error {
	if len(b.Text) > MaxLine && b.opts.Format != Text {
		for at, line := range scan.Lines(b.Text) {
			if len(line) > MaxLine {
				return b.errorAt(at, scan.ErrLongLine)
			}
		}
	}
	return nil
}

// errorAt returns err with the line of b.text[at].
func (b *Block) errorAt(at int, err error) error {
	return &ParseError{b.opts.Name, b.Line + strings.Count(b.Text[:at], "\n"), err}
}

// word adds to the open sentence a word that is written at b.text[at:].
func (b *Batch) word(text string, at int) *Token {
	b.cutter.add(text, at, at+len(text))
	return &b.cutter.tokens[len(b.cutter.tokens)-1]
}

// taggedWord adds a word with the tag of a one-column format. It first cuts a
// sentence that is endless.
func (b *Batch) taggedWord(text string, at int, tag string) *Token {
	if b.cutter.open() >= MaxSentence {
		b.endWords()
	}
	t := b.word(text, at)
	t.XPOS = tag
	b.splitEither(t)
	return t
}

// splitEither gives the last word, t, the first tag of one such as JJ|NN, and
// notes the rest. Other tagsets use the bar within a tag, as in NN|UTR|SIN.
func (b *Batch) splitEither(t *Token) {
	if strings.IndexByte(t.XPOS, '|') <= 0 {
		return
	}
	tags := strings.Split(t.XPOS, "|")
	if b.block.opts.Format == Penn || !slices.ContainsFunc(tags, func(tag string) bool { return !tagname.IsCommon(tag) }) {
		t.XPOS = tags[0]
		b.either = append(b.either, eitherTag{b.cutter.open() - 1, tags})
	}
}

// end closes the open sentence, whose source runs up to b.text[to].
func (b *Batch) end(to int) *Sentence {
	s, f := b.cutter.closeSentence(), b.block.opts.Format
	s.place(&b.at, f, b.block.Offset+b.from, b.block.Offset+to)
	s.OneColumn = f == Slash || f == Penn
	s.either, b.either, b.from = b.either, nil, to
	return s
}

// endRest closes a sentence over what is left of a block whose every byte is
// passed through. It returns nil if nothing is left.
func (b *Batch) endRest() *Sentence {
	if b.from == len(b.text) {
		return nil
	}
	s := b.end(len(b.text))
	s.source.last = !b.block.unfinished
	return s
}

// endWords closes the open sentence, if it has any words. Its source starts at
// the first of them.
func (b *Batch) endWords() {
	if words := b.cutter.tokens[b.cutter.firstToken:]; len(words) > 0 {
		b.from = words[0].Start - b.block.Offset
		b.end(words[len(words)-1].End - b.block.Offset)
	}
}

// byLine is part of the syntax of the formats in which every line stands alone.
type byLine struct{}

func (byLine) LastEnd(window string) int    { return scan.LineStart(window, len(window)) }
func (byLine) ForceEnd(string) (int, error) { return 0, nil }

// byRow is part of the syntax of the formats that have a word a line.
type byRow struct{}

func (byRow) LastEnd(window string) int { return scan.AfterLast(window, scan.IsBlank) }

//nolint:unparam // the syntax interface has the error
func (byRow) ForceEnd(window string) (int, error) { return endlessRows(window), nil }

// endlessRows returns the length of the whole lines of a window, if they are
// more than a sentence may have, and otherwise 0.
func endlessRows(window string) int {
	if strings.Count(window, "\n") <= MaxSentence && len(window) <= MaxLine {
		return 0
	}
	return scan.LineStart(window, len(window))
}
