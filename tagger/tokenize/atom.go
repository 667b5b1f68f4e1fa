package tokenize

import (
	"unicode"
	"unicode/utf8"
)

// A kind is a class of characters, or of the atoms made of them.
type kind uint8

const (
	space kind = iota // white space, or the edge of the text
	letters
	digits
	mark     // punctuation
	unspaced // letters of a script that puts no space between words
	symbol   // an emoji, a mathematical sign, a control character
	emoticon
	address  // a web or e-mail address, or a file name
	modifier // a combining mark or an invisible character; never an atom's kind
)

// An atom is a stretch of text that the rules hold together. Tokens are made by
// binding atoms to one another.
type atom struct {
	start, end int
	kind       kind
	mark       markID
}

func (a atom) isWord() bool { return a.kind == letters || a.kind == digits }

// atomAt returns the atom that starts at i. Modifiers stay with the character
// before them or, where there is none, the one after.
func atomAt(text string, i int) atom {
	a := atom{start: i, end: i}
	r, size, k := kindAt(text, i)
	for k == modifier {
		i += size
		r, size, k = kindAt(text, i)
	}
	a.kind = k
	switch k {
	case space:
		if i > a.start {
			a.kind, a.end = symbol, i
		}
	case symbol:
		a.end = symbolEnd(text, i+size, r)
	case mark:
		if n := emoticonLen(text, i); n > 0 {
			a.kind, a.end = emoticon, skipModifiers(text, i+n)
			break
		}
		a.mark = markOf(r)
		end := markEnd(text, i+size, r, a.mark)
		if end > i+size {
			a.mark |= repeated
		}
		a.end = skipModifiers(text, end)
	default:
		a.end = runEnd(text, i+size, k)
	}
	return a
}

// runEnd returns the end of the characters of kind k, with their modifiers.
func runEnd(text string, i int, k kind) int {
	for {
		for k == letters && i < len(text) && isASCIILetter(text[i]) {
			i++
		}
		_, size, next := kindAt(text, i)
		if next != k && next != modifier {
			return i
		}
		i += size
	}
}

func skipModifiers(text string, i int) int {
	if byteAt(text, i) < utf8.RuneSelf {
		return i
	}
	return runEnd(text, i, modifier)
}

// symbolEnd returns the end of a symbol whose first character, r, ends at i.
// Flags and emoji joined by U+200D are one symbol.
func symbolEnd(text string, i int, r rune) int {
	if next, size, _ := kindAt(text, i); unicode.Is(unicode.Regional_Indicator, r) &&
		unicode.Is(unicode.Regional_Indicator, next) {
		i += size
	}
	for {
		i = skipModifiers(text, i)
		last, _ := utf8.DecodeLastRuneInString(text[:i])
		_, size, k := kindAt(text, i)
		if last != zeroWidthJoiner || k != symbol {
			return i
		}
		i += size
	}
}

// markEnd returns the end of a run of marks whose first, r, ends at i: "--",
// "...", "?!". Brackets and quotation marks do not form runs.
func markEnd(text string, i int, r rune, id markID) int {
	if id == '"' || id.isOpener() || id.isCloser() {
		return i
	}
	// A lone full stop may be an abbreviation's, so "?" does not join it.
	mixed := id.isTerminal() && id != '.'
	for {
		next, size, k := kindAt(text, i)
		if k != mark || next != r && (!mixed || !markOf(next).isTerminal()) {
			return i
		}
		mixed = id.isTerminal()
		i += size
	}
}

// A shape sums up an atom: its kind in the low three bits, then its length or,
// for a mark, its role, then its capitals.
type shape uint8

const (
	capitalized shape = 1 << 6 // the first letter is a capital
	capitalLast shape = 1 << 7 // the last of several letters is a capital
	kindBits    shape = 7
	lengthBits  shape = 7 << 3
)

// The roles of marks.
const (
	terminalRole = iota + 1
	closingRole
	pausingRole
)

func (sh shape) kind() kind  { return kind(sh & kindBits) }
func (sh shape) length() int { return int(sh & lengthBits >> 3) }

func shapeOf(text string, a atom) shape {
	sh := shape(a.kind)
	if a.kind == mark {
		switch {
		case a.mark.isTerminal():
			sh |= terminalRole << 3
		case a.mark.isCloser(), a.mark == '"', a.mark == '\'':
			sh |= closingRole << 3
		case a.mark == ',', a.mark == ';', a.mark == ':':
			sh |= pausingRole << 3
		}
	}
	if !a.isWord() {
		return sh
	}
	word := text[a.start:a.end]
	n := 0
	for _, r := range word {
		if n == 0 && unicode.IsUpper(r) {
			sh |= capitalized
		}
		if n++; n == 5 {
			break
		}
	}
	if last, _ := utf8.DecodeLastRuneInString(word); n > 1 && unicode.IsUpper(last) {
		sh |= capitalLast
	}
	return sh | shape(n)<<3
}

// sketch sums up the first character of text: a mark stands for itself, and
// the rest for their kind.
func sketch(text string) uint8 {
	r, _, k := kindAt(text, 0)
	switch k {
	case mark:
		return uint8(markOf(r))
	case space:
		return ' '
	}
	return 'a' + uint8(k)
}

// sketchLast is [sketch] for the last character of text.
func sketchLast(text string) uint8 {
	return sketch(text[lastRune(text):])
}

// lastRune returns where the last character of text starts.
func lastRune(text string) int {
	_, size := utf8.DecodeLastRuneInString(text)
	return len(text) - size
}
