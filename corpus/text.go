package corpus

import (
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// A Tokenizer finds the words and sentences of raw text. It must be safe for
// concurrent use, and its words must cover, in order, every character that is
// not white space.
type Tokenizer interface {
	// Sentences cuts text into sentences. A blank line always ends one, and
	// no paragraph affects how another is cut.
	Sentences(c *Cutter, text string)
	// Words cuts text that is known to be a single sentence.
	Words(c *Cutter, text string)
}

// A Cutter collects a [Tokenizer]'s decisions as sentences. The zero value is
// ready to use, and reuses its memory from one call of Cut to the next.
type Cutter struct {
	text       string
	base       int // offset of text in the whole input
	tokens     []Token
	multiwords []Multiword
	sentences  []Sentence

	marked bool // the input marks where sentences end, so they may be longer

	// Where the open sentence starts in tokens and multiwords.
	firstToken, firstMultiword int
}

// Cut returns the sentences of text. They are valid until the next call.
func (c *Cutter) Cut(t Tokenizer, text string) []Sentence {
	c.reset()
	c.cut(t.Sentences, &scan.Cursor{Text: text, Position: scan.Position{Line: 1}}, len(text), true)
	return c.sentences
}

func (c *Cutter) reset() {
	*c = Cutter{tokens: c.tokens[:0], multiwords: c.multiwords[:0], sentences: c.sentences[:0]}
}

// cut adds the sentences that split finds in the n bytes of raw text at the
// cursor, and returns them. newPar says whether the text opens a paragraph.
func (c *Cutter) cut(split func(*Cutter, string), at *scan.Cursor, n int, newPar bool) []Sentence {
	c.text, c.base = at.Text[:n], at.Offset
	before := len(c.sentences)
	split(c, c.text)
	c.EndSentence()

	added, end := c.sentences[before:], c.base
	for i := range added {
		s := &added[i]
		start := s.Tokens[0].Start
		s.NewPar = i == 0 && newPar || scan.HasBlankLine(c.text[min(end, start)-c.base:start-c.base])
		if i > 0 && !s.NewPar && touch(c.text, end-c.base, start-c.base) {
			added[i-1].joined = true
		}
		end = start + len(s.Text)
		s.place(at, Text, start, end)
		s.source.raw = true
	}
	return added
}

// Word adds text[start:end] to the open sentence.
func (c *Cutter) Word(start, end int) {
	if c.open() >= c.limit() {
		c.EndSentence()
	}
	c.add(c.text[start:end], start, end)
}

// WordAs adds text[start:end] as a word that is spelled otherwise, such as a
// Chinese word without the line break inside it.
func (c *Cutter) WordAs(start, end int, word string) {
	c.Word(start, end)
	c.tokens[len(c.tokens)-1].Text = word
}

// Split adds text[start:end] as a multiword whose words spell it. The cuts are
// the offsets, relative to start, at which its later words begin.
func (c *Cutter) Split(start, end int, cuts ...int) {
	c.openMultiword(start, end, len(cuts)+1)
	from := start
	for _, cut := range cuts {
		c.add(c.text[from:start+cut], from, start+cut)
		from = start + cut
	}
	c.add(c.text[from:end], from, end)
}

// Expand adds text[start:end] as a multiword that stands for other words.
func (c *Cutter) Expand(start, end int, words ...string) {
	c.openMultiword(start, end, len(words))
	for _, word := range words {
		c.add(word, start, end)
	}
}

// EndSentence closes the open sentence, if it has any words.
func (c *Cutter) EndSentence() {
	if n := c.open(); n > 0 {
		s := c.closeSentence()
		s.Text = c.text[s.Tokens[0].Start-c.base : s.Tokens[n-1].End-c.base]
	}
}

// limit returns the most words that a sentence may have.
func (c *Cutter) limit() int {
	if c.marked {
		return MaxMarkedSentence
	}
	return MaxSentence
}

// open returns the number of words in the open sentence.
func (c *Cutter) open() int { return len(c.tokens) - c.firstToken }

func (c *Cutter) closeSentence() *Sentence {
	n, m := len(c.tokens), len(c.multiwords)
	c.sentences = append(c.sentences, Sentence{
		Tokens:     c.tokens[c.firstToken:n:n],
		Multiwords: c.multiwords[c.firstMultiword:m:m],
	})
	c.firstToken, c.firstMultiword = n, m
	return &c.sentences[len(c.sentences)-1]
}

func (c *Cutter) openMultiword(start, end, words int) {
	if c.open()+words > c.limit() {
		c.EndSentence()
	}
	first := c.open()
	c.multiwords = append(c.multiwords, Multiword{c.text[start:end], first, first + words - 1})
}

func (c *Cutter) add(word string, start, end int) {
	if len(c.tokens) == cap(c.tokens) {
		c.grow()
	}
	// Set in place, since copying a token just built stalls the processor.
	c.tokens = c.tokens[:len(c.tokens)+1]
	t := &c.tokens[len(c.tokens)-1]
	t.Text, t.UPOS, t.XPOS, t.Feats, t.Lemma, t.Start, t.End = word, "", "", "", "", c.base+start, c.base+end
}

// grow moves the open sentence to a new array. Closed ones stay where they are,
// so a large text is never held in several copies, as it would be by append.
func (c *Cutter) grow() {
	size := max(min(2*cap(c.tokens), 16*MaxSentence), 2*c.open(), 16)
	c.tokens, c.firstToken = append(make([]Token, 0, size), c.tokens[c.firstToken:]...), 0
}

// IsSpace reports whether r lies between words: white space, or a control character.
func IsSpace(r rune) bool { return scan.IsSpace(r) }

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
