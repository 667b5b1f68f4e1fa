package corpus

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/hmmtag/hmmtag/corpus/internal/markup"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

const (
	// A paragraph, a line or a record longer than these is parsed in pieces.
	maxParagraph = 32 << 10
	maxWholeLine = 128 << 10
	// A tokenizer is sure of a sentence end when it sees this much on each side.
	margin = 1 << 10
	// The end of a piece is first sought among its last bytes.
	tailSize = 4 << 10
)

// textSyntax is raw text.
type textSyntax struct {
	opts    *ReadOptions
	scratch Cutter // for ForceEnd, which only the Reader calls
}

func (*textSyntax) LastEnd(window string) int { return scan.AfterLast(window, scan.IsBlank) }

func (t *textSyntax) ForceEnd(window string) (int, error) {
	if len(window) < maxParagraph {
		return 0, nil
	}
	indent := len(window) - len(strings.TrimLeftFunc(window, IsSpace))
	if indent > margin || indent > 0 && len(window) > maxParagraph {
		return indent, nil
	}
	if len(window) > maxParagraph { // it has grown to hold one long word
		if n := strings.IndexFunc(window, IsSpace); n >= 0 {
			return n, nil
		}
	}
	for _, size := range []int{tailSize, len(window)} {
		if n := t.lastStart(window, len(window)-size); n > 0 {
			return n, nil
		}
	}
	if len(window) > MaxLine {
		return 0, errLongWord
	}
	return 0, nil
}

// lastStart returns the last place in window[from:] at which the tokenizer
// surely starts a sentence. It prefers the start of a line, since a piece that
// started further in would seem to have a short first line, as a heading has.
// With the whole window before it, it settles for the start of a word.
func (t *textSyntax) lastStart(window string, from int) int {
	for from > 0 && from < len(window) && !utf8.RuneStart(window[from]) {
		from++
	}
	limit, last := len(window)-from-margin, 0
	sentences := t.scratch.Cut(t.opts.Tokenizer, window[from:])
	for i := len(sentences) - 1; i > 0; i-- {
		if start := sentences[i].Tokens[0].Start; start <= limit && (from == 0 || start >= margin) {
			if window[from+start-1] == '\n' {
				return from + start
			}
			last = max(last, from+start)
		}
	}
	if last == 0 && from == 0 && len(sentences) > 0 {
		words := sentences[0].Tokens
		for i := len(words) - 1; i > 0; i-- {
			if start := words[i].Start; start <= limit && start > words[0].Start {
				return start
			}
		}
	}
	return last
}

func (t *textSyntax) parse(b *Batch) error {
	in := &b.block.in
	b.cutter.marked = false
	sentences := b.cutter.cut(t.opts.Tokenizer.Sentences, &b.at, len(b.text), !in.Continued)
	if len(b.text) > MaxLine && len(sentences) > 0 && len(sentences[0].Tokens[0].Text) > MaxLine {
		return b.block.errorAt(0, errLongWord)
	}
	if n := len(sentences); n > 0 && in.Unfinished {
		s := &sentences[n-1]
		s.joined = s.source.offset+len(s.Text) == in.Offset+len(b.text) && len(s.Tokens) > 1
	}
	if b.block.page != nil {
		b.block.page.locate(sentences, t.opts.Format)
	}
	if b.block.record != nil {
		b.attach(b.block.record, 0, in.Offset == 0, b.block.last)
	}
	return nil
}

// linesSyntax is raw text with a sentence on each line.
type linesSyntax struct{ textSyntax }

func (*linesSyntax) LastEnd(window string) int { return byLine{}.LastEnd(window) }

// ForceEnd cuts a long line between two words, even in a script with no spaces.
func (l *linesSyntax) ForceEnd(window string) (int, error) {
	if n, err := (byLine{}).ForceEnd(window); n > 0 || len(window) < maxWholeLine {
		return n, err
	}
	return l.lastStart(window, 0), nil
}

func (l *linesSyntax) parse(b *Batch) error {
	words := l.opts.Tokenizer.Words
	return b.eachLine(b.text, func(at int, line string) error {
		b.at.Advance(b.block.in.Offset + at)
		b.cutter.cut(words, &b.at, len(line), false)
		return nil
	})
}

// byLine divides the formats that have a sentence on each line.
type byLine struct{}

func (byLine) LastEnd(window string) int { return scan.LineStart(window, len(window)) }

// ForceEnd cuts a long line at a space that has a word on each side.
func (byLine) ForceEnd(window string) (int, error) {
	if len(window) < maxWholeLine {
		return 0, nil
	}
	whole := strings.TrimRightFunc(window[:len(window)-utf8.UTFMax], func(r rune) bool { return r == utf8.RuneError || IsSpace(r) })
	n := strings.LastIndexAny(whole, " \t") + 1
	if strings.TrimLeftFunc(window[:n], IsSpace) == "" {
		return 0, nil
	}
	return n, nil
}

// tokensSyntax is a sentence on each line, with spaces between its words.
type tokensSyntax struct{ byLine }

func (tokensSyntax) parse(b *Batch) error {
	// Here a no-break space separates words too. Two spaces keep the offsets.
	return b.eachLine(strings.ReplaceAll(b.text, string(scan.NoBreakSpace), "  "), func(at int, line string) error {
		for i, word := range scan.Fields(line) {
			b.taggedWord(word, at+i, "")
		}
		b.endWords()
		return nil
	})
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
