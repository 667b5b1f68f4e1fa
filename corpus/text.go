package corpus

import (
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

const (
	// A paragraph longer than this is given to the tokenizer in pieces.
	maxParagraph = 32 << 10
	// A tokenizer is sure of a sentence end when it sees this much after it.
	lookahead = 256
	// The end of a piece is first sought among its last bytes.
	tailSize = 2 << 10
)

// textSyntax is raw text.
type textSyntax struct {
	tokenizer Tokenizer
	scratch   Cutter // for ForceEnd, which only the Reader calls
}

func (*textSyntax) LastEnd(window string) int { return scan.AfterLast(window, scan.IsBlank) }

func (t *textSyntax) ForceEnd(window string) (int, error) {
	if len(window) < maxParagraph {
		return 0, nil
	}
	indent := len(window) - len(strings.TrimLeftFunc(window, IsSpace))
	if indent > lookahead || indent > 0 && len(window) > maxParagraph {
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
// surely starts a sentence. With the whole window before it, it settles for
// the start of a word.
func (t *textSyntax) lastStart(window string, from int) int {
	for from > 0 && from < len(window) && !utf8.RuneStart(window[from]) {
		from++
	}
	limit := len(window) - from - lookahead
	sentences := t.scratch.Cut(t.tokenizer, window[from:])
	for i := len(sentences) - 1; i > 0; i-- {
		if start := sentences[i].Tokens[0].Start; start <= limit && (from == 0 || start >= lookahead) {
			return from + start
		}
	}
	if from == 0 && len(sentences) > 0 {
		words := sentences[0].Tokens
		for i := len(words) - 1; i > 0; i-- {
			if start := words[i].Start; start <= limit && start > words[0].Start {
				return start
			}
		}
	}
	return 0
}

func (t *textSyntax) parse(b *Batch) error {
	sentences := b.cutter.cut(t.tokenizer.Sentences, &b.at, len(b.text), !b.block.continued)
	if len(b.text) > MaxLine && len(sentences) > 0 && len(sentences[0].Tokens[0].Text) > MaxLine {
		return b.block.errorAt(0, errLongWord)
	}
	if n := len(sentences); n > 0 && b.block.unfinished {
		s := &sentences[n-1]
		s.joined = s.source.offset+len(s.Text) == b.block.Offset+len(b.text) && len(s.Tokens) > 1
	}
	return nil
}

// linesSyntax is raw text with a sentence on each line.
type linesSyntax struct{ byLine }

func (linesSyntax) parse(b *Batch) error {
	words := b.block.opts.Tokenizer.Words
	for at, line := range scan.Lines(b.text) {
		b.at.Advance(b.block.Offset + at)
		if len(b.cutter.cut(words, &b.at, len(line), false)) == 0 {
			b.from = at
			b.end(at)
		}
	}
	return nil
}

// tokensSyntax is a sentence on each line, with spaces between its words.
type tokensSyntax struct{ byLine }

func (tokensSyntax) parse(b *Batch) error {
	// Here a no-break space separates words too. Two spaces keep the offsets.
	for at, line := range scan.Lines(strings.ReplaceAll(b.text, string(scan.NoBreakSpace), "  ")) {
		for i, word := range scan.Fields(line) {
			b.taggedWord(word, at+i, "")
		}
		if b.cutter.open() == 0 {
			b.from = at
			b.end(at)
		}
		b.endWords()
	}
	return nil
}
