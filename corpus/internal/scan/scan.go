// Package scan decodes an input, cuts it into blocks, and walks through the lines
// and fields of a block. It knows no format.
package scan

import (
	"iter"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Position is a place in an input.
type Position struct {
	Line   int // counting from 1
	Offset int // bytes before it
	Chars  int // characters before it
}

// A Cursor moves forward through text and keeps count of where it is.
type Cursor struct {
	Text string // what lies ahead
	Position
}

// Advance moves to the given offset in the input.
func (c *Cursor) Advance(offset int) {
	passed := c.Text[:offset-c.Offset]
	c.Text = c.Text[len(passed):]
	c.Line += strings.Count(passed, "\n")
	c.Chars += CountChars(passed)
	c.Offset = offset
}

// CountChars is utf8.RuneCountInString for valid text, eight bytes at a time.
func CountChars(s string) int {
	n := len(s)
	for ; len(s) >= 8; s = s[8:] {
		w := Load64(s)
		n -= bits.OnesCount64(w &^ (w << 1) & HighBits)
	}
	for i := range len(s) {
		if !utf8.RuneStart(s[i]) {
			n--
		}
	}
	return n
}

// Masks for working on eight bytes at a time.
const (
	LowBits  = 0x0101010101010101
	HighBits = 0x8080808080808080
)

// Load64 returns the first eight bytes of s. It compiles to a single load.
func Load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// CutLine returns the first line of text, without its end, and the rest.
func CutLine(text string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	for line != "" && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	return line, rest
}

// Lines yields each line of text, without its end, and the line's offset.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for rest := text; rest != ""; {
			at := len(text) - len(rest)
			var line string
			line, rest = CutLine(rest)
			if !yield(at, line) {
				return
			}
		}
	}
}

// LineEnd returns the offset after the line that holds text[at].
func LineEnd(text string, at int) int {
	_, rest := CutLine(text[at:])
	return len(text) - len(rest)
}

// LineStart returns the offset of the line that holds text[at].
func LineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// AfterLast returns the offset after the last whole line that matches, or 0.
func AfterLast(text string, match func(line string) bool) int {
	for end := LineStart(text, len(text)); end > 0; {
		start := LineStart(text, end-1)
		if line, _ := CutLine(text[start:end]); match(line) {
			return end
		}
		end = start
	}
	return 0
}

// Fields yields the runs of text between white space, with their offsets. A
// no-break space stays inside a field: it is how formats that are cut at spaces
// write a word that holds one.
func Fields(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start, i := 0, 0; start < len(text); {
			// Most words end within eight bytes, which spares a loop that cannot be predicted.
			if i+8 <= len(text) {
				w := Load64(text[i:])
				i += bits.TrailingZeros64((w|(w+LowBits)|(w-'!'*LowBits))&HighBits) / 8
			}
			for i < len(text) && isGraphic(text[i]) {
				i++
			}
			r, size := ' ', 1
			if i < len(text) && text[i] != ' ' {
				r, size = utf8.DecodeRuneInString(text[i:])
			}
			if r == ' ' || IsSpace(r) && (r != NoBreakSpace || i == start) {
				if i > start && !yield(start, text[start:i]) {
					return
				}
				start = i + size
			}
			i += size
		}
	}
}

// NoBreakSpace stands for a space inside a word, in formats that are cut at spaces.
const NoBreakSpace = '\u00a0'

// IsBlank reports whether a line holds nothing but white space.
func IsBlank(line string) bool { return line == "" || !isGraphic(line[0]) && Trim(line) == "" }

// Trim returns s without white space at its ends.
func Trim(s string) string {
	if s == "" || isGraphic(s[0]) && isGraphic(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, IsSpace)
}

// isGraphic reports whether c is a visible character of ASCII.
func isGraphic(c byte) bool { return c-'!' <= '~'-'!' }

// HasBlankLine reports whether a run of white space holds a paragraph break.
func HasBlankLine(space string) bool {
	return len(space) > 1 && (strings.Count(space, "\n") > 1 ||
		strings.Contains(space, "\r\r") && !strings.Contains(space, "\n"))
}

// IsSpace reports whether r lies between words: white space, or a control character.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// CutTab is strings.Cut at a tab, for fields too short to repay a vector search.
func CutTab(s string) (field, rest string) {
	for i := range len(s) {
		if s[i] == '\t' {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

// IsNumber reports whether s is a run of digits.
func IsNumber(s string) bool {
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return false
		}
	}
	return s != ""
}
