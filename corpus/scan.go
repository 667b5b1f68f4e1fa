package corpus

import (
	"iter"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// A position is a place in an input.
type position struct {
	line   int // counting from 1
	offset int // bytes before it
	chars  int // characters before it
}

// A cursor moves forward through text and keeps count of where it is.
type cursor struct {
	text string // what lies ahead
	position
}

// advance moves to the given offset in the input.
func (c *cursor) advance(offset int) {
	passed := c.text[:offset-c.offset]
	c.text = c.text[len(passed):]
	c.line += strings.Count(passed, "\n")
	c.chars += countChars(passed)
	c.offset = offset
}

// place records that s was read from the input between two offsets.
func (c *cursor) place(s *Sentence, f Format, start, end int) {
	c.advance(start)
	s.Line = c.line
	s.source = source{text: c.text[:end-start], format: f, offset: start, chars: c.chars}
}

// countChars is utf8.RuneCountInString for valid text, eight bytes at a time.
func countChars(s string) int {
	n := len(s)
	for ; len(s) >= 8; s = s[8:] {
		w := load64(s)
		n -= bits.OnesCount64(w &^ (w << 1) & highBits)
	}
	for i := range len(s) {
		if !utf8.RuneStart(s[i]) {
			n--
		}
	}
	return n
}

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// load64 compiles to a single load.
func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// cutLine returns the first line of text, without its end, and the rest.
func cutLine(text string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	for line != "" && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	return line, rest
}

// linesOf yields each line of text, without its end, and the line's offset.
func linesOf(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for rest := text; rest != ""; {
			at := len(text) - len(rest)
			var line string
			line, rest = cutLine(rest)
			if !yield(at, line) {
				return
			}
		}
	}
}

// lineEnd returns the offset after the line that holds text[at].
func lineEnd(text string, at int) int {
	_, rest := cutLine(text[at:])
	return len(text) - len(rest)
}

// lineStart returns the offset of the line that holds text[at].
func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// afterLast returns the offset after the last whole line that matches, or 0.
func afterLast(text string, match func(line string) bool) int {
	for end := lineStart(text, len(text)); end > 0; {
		start := lineStart(text, end-1)
		if line, _ := cutLine(text[start:end]); match(line) {
			return end
		}
		end = start
	}
	return 0
}

// fieldsOf yields the runs of text between white space, with their offsets. A
// no-break space stays inside a field: it is how formats that are cut at spaces
// write a word that holds one.
func fieldsOf(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start, i := 0, 0; start < len(text); {
			// Most words end within eight bytes, which spares a loop that cannot be predicted.
			if i+8 <= len(text) {
				w := load64(text[i:])
				i += bits.TrailingZeros64((w|(w+lowBits)|(w-'!'*lowBits))&highBits) / 8
			}
			for i < len(text) && text[i]-'!' <= '~'-'!' {
				i++
			}
			r, size := ' ', 1
			if i < len(text) && text[i] != ' ' {
				r, size = utf8.DecodeRuneInString(text[i:])
			}
			if r == ' ' || IsSpace(r) && (r != noBreakSpace || i == start) {
				if i > start && !yield(start, text[start:i]) {
					return
				}
				start = i + size
			}
			i += size
		}
	}
}

const noBreakSpace = '\u00a0'

func isBlank(line string) bool {
	return line == "" || line[0]-'!' >= utf8.RuneSelf-'!' && strings.TrimSpace(line) == ""
}

// hasBlankLine reports whether a run of white space holds a paragraph break.
func hasBlankLine(space string) bool {
	return len(space) > 1 && (strings.Count(space, "\n") > 1 ||
		strings.Contains(space, "\r\r") && !strings.Contains(space, "\n"))
}

// tagOf returns the tag that a field holds. An underscore stands for none.
func tagOf(field string) string {
	if field = strings.TrimSpace(field); field == "_" {
		return ""
	}
	return field
}

// lemmaOf returns the lemma that a field gives a word. An underscore stands for
// none, and so do TreeTagger's placeholders.
func lemmaOf(field, word string) string {
	switch field {
	case "_", "<unknown>", "@card@", "@ord@":
		if field != word {
			return ""
		}
	}
	return field
}
