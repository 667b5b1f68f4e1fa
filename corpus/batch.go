package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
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
	in     scan.Block
	opts   *ReadOptions
	syntax syntax
	first  bool // no word comes before

	page   *page   // if the text was taken out of markup
	record *record // if the text is a piece of a long record
	last   bool    // and ends it
}

// Len returns the number of bytes in the block.
func (b *Block) Len() int { return len(b.in.Text) }

// A Batch parses blocks. The zero value is ready to use. It reuses its memory,
// so each goroutine needs its own.
type Batch struct {
	block  Block
	text   string      // of the block
	at     scan.Cursor // at or before the open sentence
	from   int         // where in text the last sentence ended
	cutter Cutter
	json   jsonText

	// Of the open sentence.
	either []eitherTag
	cells  []string
}

// Parse returns the sentences of a block, valid until the next call. Unlike
// [Reader.Read] it includes sentences with no words, which stand for markup,
// empty lines and empty records that an [Encoder] passes through.
func (b *Batch) Parse(block Block) ([]Sentence, error) {
	b.block, b.text, b.at, b.from = block, block.in.Text, block.in.Cursor, 0
	b.either, b.cells = nil, nil
	b.cutter.reset()
	b.cutter.base, b.cutter.marked = block.in.Offset, true
	if block.page == nil && block.record == nil { // or else it has been checked
		if err := block.check(); err != nil {
			return nil, err
		}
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

// check refuses a block that has invalid bytes, or a line past the limit. The
// Reader is not exact about that, since it leaves room for the line's end.
func (b *Block) check() error {
	if len(b.in.Text) > MaxLine && b.opts.Format != Text {
		for at, line := range scan.Lines(b.in.Text) {
			if len(line) > MaxLine {
				return b.errorAt(at, scan.ErrLongLine)
			}
		}
	}
	return checkEncoding(b.in.Cursor, b.opts)
}

// checkEncoding refuses bytes that are not UTF-8, and the replacement character
// that the decoder of another encoding leaves for bytes it does not know.
func checkEncoding(c scan.Cursor, o *ReadOptions) error {
	decoded := o.Encoding != nil
	if utf8.ValidString(c.Text) && (!decoded || !strings.Contains(c.Text, "\ufffd")) {
		return nil
	}
	for at, r := range c.Text {
		if r != utf8.RuneError || !decoded && strings.HasPrefix(c.Text[at:], "\ufffd") {
			continue
		}
		column := scan.CountChars(c.Text[scan.LineStart(c.Text, at):at]) + 1
		err := fmt.Errorf("%w for UTF-8 (0x%02X at column %d)", ErrEncoding, c.Text[at], column)
		if decoded {
			err = fmt.Errorf("%w for %v, or U+FFFD, at column %d", ErrEncoding, o.Encoding, column)
		}
		return &ParseError{o.Name, c.Line + strings.Count(c.Text[:at], "\n"), err}
	}
	return nil
}

// errorAt returns err with the line that holds an offset in the block.
func (b *Block) errorAt(at int, err error) error {
	return &ParseError{b.opts.Name, b.in.Line + strings.Count(b.in.Text[:at], "\n"), err}
}

// word adds to the open sentence a word that is written at b.text[at:].
func (b *Batch) word(text string, at int) *Token {
	b.cutter.add(text, at, at+len(text))
	return &b.cutter.tokens[len(b.cutter.tokens)-1]
}

// taggedWord adds a word with the tag of a one-column format. It first cuts a
// sentence that is endless.
func (b *Batch) taggedWord(text string, at int, tag string) *Token {
	if b.cutter.open() >= MaxMarkedSentence {
		b.endWords()
	}
	t := b.word(text, at)
	if t.XPOS = tag; tag != "" {
		b.splitEither(t)
	}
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

// tableWord adds the word in a row of a table, with all else that the row says of it.
func (b *Batch) tableWord(l *table.Layout, cells []string, at int) *Token {
	t := b.word(table.Cell(cells, l.Word), at)
	t.UPOS, t.XPOS = tagOf(table.Cell(cells, l.UPOS)), tagOf(table.Cell(cells, max(l.Tag, l.XPOS)))
	t.Feats, t.Lemma = tagOf(table.Cell(cells, l.Feats)), lemmaOf(table.Cell(cells, l.Lemma), t.Text)
	b.splitEither(t)
	if b.block.opts.Tags != GoldTags {
		for _, column := range l.Others {
			b.cells = append(b.cells, table.Cell(cells, column))
		}
	}
	return t
}

// end closes the open sentence, whose source runs up to b.text[to].
func (b *Batch) end(to int) *Sentence {
	s, f := b.cutter.closeSentence(), b.block.opts.Format
	s.place(&b.at, f, b.block.in.Offset+b.from, b.block.in.Offset+to)
	s.OneColumn = f == Slash || f == Penn
	s.either, s.source.cells = b.either, b.cells
	b.either, b.cells, b.from = nil, b.cells[len(b.cells):], to
	return s
}

// endRest closes a sentence over what is left of a block whose every byte is
// passed through. It returns nil if nothing is left.
func (b *Batch) endRest() *Sentence {
	if b.from == len(b.text) {
		return nil
	}
	s := b.end(len(b.text))
	s.source.last = !b.block.in.Unfinished
	return s
}

// endWords closes the open sentence, whose source starts at its first word. It
// returns nil if there is none.
func (b *Batch) endWords() *Sentence {
	words := b.cutter.tokens[b.cutter.firstToken:]
	if len(words) == 0 {
		return nil
	}
	b.from = words[0].Start - b.block.in.Offset
	return b.end(words[len(words)-1].End - b.block.in.Offset)
}

// eachLine parses a format that has a sentence on each line. A line that parse
// makes several sentences of, or that runs into another block, is one in pieces.
func (b *Batch) eachLine(text string, parse func(at int, line string) error) error {
	for at, line := range scan.Lines(text) {
		before := len(b.cutter.sentences)
		if err := parse(at, line); err != nil {
			return err
		}
		if len(b.cutter.sentences) == before {
			b.from = at
			b.end(at)
		}
		pieces := b.cutter.sentences[before:]
		for i := range pieces {
			src := &pieces[i].source
			src.format = b.block.opts.Format
			src.continued = i > 0 || at == 0 && b.block.in.Continued
			src.continues = i+1 < len(pieces) || b.block.in.Unfinished
		}
	}
	return nil
}
