package corpus

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/markup"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// This file reads running text that is embedded in something else: a record or a page.

// A record is a JSON object, or a row of a table, that holds running text.
type record struct {
	text string
	line int

	// The fields that travel with its words.
	names, values []string

	json      string // the object, without its closing brace and any earlier "sentences"
	column    string // in a table, the name of the column of text
	tokenizer Tokenizer
	tagsOnly  bool
}

// A recordSyntax is a format whose records may be too long to parse at once.
type recordSyntax interface {
	syntax
	// firstEnd returns the length of the first record of window, or 0 if it is not whole.
	firstEnd(window string) int
	// lift returns the record in a block of one, or nil if it holds no running text.
	lift(b *Block) (*record, error)
}

// A longRecord hands out the text of a record as a file of raw text would.
type longRecord struct {
	record *record
	in     *scan.Stream
	syntax textSyntax
}

// longAlone divides records so that a long one has a block to itself.
type longAlone struct{ recordSyntax }

func (l longAlone) LastEnd(window string) int {
	if len(window) > maxWholeLine {
		return l.firstEnd(window)
	}
	return l.recordSyntax.LastEnd(window)
}

// nextRecords fills b with the next records, or with the first piece of a long one.
func (r *Reader) nextRecords(b Block, records recordSyntax) (_ Block, err error) {
	if b.in, err = r.in.Next(longAlone{records}); err != nil || len(b.in.Text) <= maxWholeLine {
		return b, err
	}
	if err := b.check(); err != nil {
		return b, err
	}
	rec, err := records.lift(&b)
	if err != nil || rec == nil || rec.text == "" {
		return b, err
	}
	o := r.opts
	if o.Tokenizer, err = rec.chooseTokenizer(&o); err != nil {
		return b, b.errorAt(0, err)
	}
	r.long = &longRecord{rec, scan.NewStream(rec.text), textSyntax{opts: &o}}
	return r.nextPiece()
}

func (r *Reader) nextPiece() (b Block, err error) {
	long := r.long
	b = Block{opts: &r.opts, syntax: &long.syntax, record: long.record}
	b.in, err = long.in.Next(&long.syntax)
	if b.last = long.in.Text == ""; b.last {
		r.long = nil
	}
	return b, err
}

func (rec *record) chooseTokenizer(o *ReadOptions) (Tokenizer, error) {
	if o.TokenizerFor != nil {
		rec.tokenizer = o.TokenizerFor(rec.text)
		return rec.tokenizer, nil
	}
	if o.Tokenizer == nil {
		return nil, ErrRawText
	}
	return o.Tokenizer, nil
}

// addRecord adds the sentences in the text of a record.
func (b *Batch) addRecord(rec *record) error {
	before := len(b.cutter.sentences)
	if rec.text != "" {
		tokenizer, err := rec.chooseTokenizer(b.block.opts)
		if err != nil {
			return err
		}
		b.cutter.marked = false
		b.cutter.cut(tokenizer.Sentences, &scan.Cursor{Text: rec.text}, len(rec.text), true)
	}
	b.attach(rec, before, true, true)
	return nil
}

// attach gives a record the sentences from the given one on, or else one with no
// words. They may be the first of the record, and the last.
func (b *Batch) attach(rec *record, from int, first, last bool) {
	if len(b.cutter.sentences) == from {
		b.cutter.closeSentence()
	}
	added := b.cutter.sentences[from:]
	for i := range added {
		s, src := &added[i], &added[i].source
		src.format, src.record = b.block.opts.Format, rec
		src.first, src.last = first && i == 0, last && i == len(added)-1
		s.Line, s.NewDoc = rec.line, src.first
	}
}

// fields returns the names of what travels with the words of s.
func (s *Sentence) fields() []string {
	switch src := &s.source; {
	case src.record != nil:
		return src.record.names
	case src.layout != nil && len(src.cells) > 0 && len(src.cells) == len(s.Tokens)*len(src.layout.Names):
		return src.layout.Names
	}
	return nil
}

// field returns field k of word i.
func (s *Sentence) field(i, k int) string {
	if src := &s.source; src.record == nil {
		return src.cells[i*len(src.layout.Names)+k]
	}
	return s.source.record.values[k]
}

// freeName returns name, or else one like it that is not taken.
func freeName(name string, taken []string) string {
	for slices.Contains(taken, name) {
		name = "input_" + name
	}
	return name
}

// A page ties the text of an HTML, XML or Markdown document to its source.
type page struct {
	source  scan.Cursor
	locator markup.Locator
}

// openPage reads a whole document, and puts its text in the place of the input.
func (r *Reader) openPage() error {
	source, err := r.in.All(markup.MaxSize)
	if err != nil {
		return err
	}
	o := r.opts
	if len(source) <= markup.MaxSize { // or else the parser refuses it
		if o.Encoding == nil && !utf8.ValidString(source) {
			declared, err := htmlindex.Get(markup.Charset([]byte(source[:min(len(source), tailSize)])))
			if name, _ := htmlindex.Name(declared); err == nil && !strings.HasPrefix(name, "utf-") {
				o.Encoding = declared
				source, _ = declared.NewDecoder().String(source) // it marks the bytes that it does not know
			}
		}
		if err := checkEncoding(scan.NewStream(source).Cursor, &o); err != nil {
			return err
		}
	}
	parse := map[Format]func(string) (*markup.Document, error){HTML: markup.HTML, XML: markup.XML, Markdown: markup.Markdown}
	doc, err := parse[o.Format](source)
	if fault, ok := errors.AsType[*markup.Error](err); ok {
		return &ParseError{o.Name, fault.Line, fault.Err}
	} else if err != nil {
		return err
	}
	r.page, r.in = &page{scan.NewStream(source).Cursor, doc.Locator()}, scan.NewStream(doc.Text)
	return nil
}

// at moves p on to a block of the text, and returns a copy for that block.
func (p *page) at(block scan.Cursor) *page {
	if i := strings.IndexFunc(block.Text, func(r rune) bool { return !IsSpace(r) }); i >= 0 {
		start, _ := p.locator.Source(block.Offset+i, block.Offset+i+1)
		p.source.Advance(max(start, p.source.Offset))
	}
	return new(*p)
}

// locate turns the offsets of sentences in the text into offsets in the source.
// It works on a copy of p, since a block may be parsed more than once.
func (p page) locate(sentences []Sentence, f Format) {
	for i := range sentences {
		s := &sentences[i]
		touching := make([]bool, len(s.Tokens)-1)
		for j := range touching {
			touching[j] = !s.spaceAfter(j, j)
		}
		for j := range s.Tokens {
			t := &s.Tokens[j]
			t.Start, t.End = p.locator.Source(t.Start, t.End)
		}
		s.place(&p.source, f, s.Tokens[0].Start, s.Tokens[len(touching)].End)
		s.source.touching = touching
	}
}

// appendJSON appends the record as an object that is open for one more member.
func (rec *record) appendJSON(dst []byte) []byte {
	if rec.json != "" {
		if dst = append(dst, rec.json...); strings.Contains(rec.json, ":") {
			dst = append(dst, ',')
		}
		return dst
	}
	dst = append(dst, '{')
	taken := append(make([]string, 0, 8), "sentences")
	member := func(name, value string) {
		taken = append(taken, freeName(name, taken))
		dst = append(emit.JSON(append(emit.JSON(dst, taken[len(taken)-1]), ':'), value), ',')
	}
	for k, name := range rec.names {
		member(name, rec.values[k])
	}
	member(rec.column, rec.text)
	return dst
}
