package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A class is a kind of character, or of the pretoken made of such characters.
type class uint8

const (
	space class = iota // white space, or the edge of the text
	letters
	digits
	punct
	unspaced // letters of a script that puts no space between words
	symbol   // an emoji, a mathematical sign, a control character
	emoticon
	address  // a web or e-mail address, or a file name
	modifier // a combining mark or an invisible character; never a pretoken's class
)

// A pretoken is a stretch of text that is never cut, unless its script is
// unspaced. A token is one pretoken or several attached to each other.
type pretoken struct {
	start, end int
	class      class
	punct      punctID
}

func (a pretoken) isWord() bool { return a.class == letters || a.class == digits }

// pretokenAt returns the pretoken that starts at i. Modifiers stay with the character
// before them or, where there is none, the one after.
func pretokenAt(text string, i int) pretoken {
	a := pretoken{start: i, end: i}
	r, size, k := classAt(text, i)
	for k == modifier {
		i += size
		r, size, k = classAt(text, i)
	}
	a.class = k
	switch k {
	case space:
		if i > a.start {
			a.class, a.end = symbol, i
		}
	case symbol:
		a.end = symbolEnd(text, i+size, r)
	case punct:
		if n := emoticonLen(text, i); n > 0 {
			a.class, a.end = emoticon, skipModifiers(text, i+n)
			break
		}
		a.punct = punctOf(r)
		end := punctEnd(text, i+size, r, a.punct)
		if end > i+size {
			a.punct |= repeated
		}
		a.end = skipModifiers(text, end)
	default:
		a.end = runEnd(text, i+size, k)
	}
	return a
}

// runEnd returns the end of the characters of class k, with their modifiers.
func runEnd(text string, i int, k class) int {
	for {
		for k == letters && i < len(text) && isASCIILetter(text[i]) {
			i++
		}
		_, size, next := classAt(text, i)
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
	if next, size, _ := classAt(text, i); unicode.Is(unicode.Regional_Indicator, r) &&
		unicode.Is(unicode.Regional_Indicator, next) {
		i += size
	}
	for {
		i = skipModifiers(text, i)
		last, _ := utf8.DecodeLastRuneInString(text[:i])
		_, size, k := classAt(text, i)
		if last != zeroWidthJoiner || k != symbol {
			return i
		}
		i += size
	}
}

// punctEnd returns the end of a run of marks whose first, r, ends at i: "--",
// "...", "?!". Brackets and quotation marks do not form runs.
func punctEnd(text string, i int, r rune, id punctID) int {
	if id == '"' || id.isOpener() || id.isCloser() {
		return i
	}
	// A lone full stop may be an abbreviation's, so "?" does not join it.
	mixed := id.isTerminal() && id != '.'
	for {
		next, size, k := classAt(text, i)
		if k != punct || next != r && (!isRule(r) || !isRule(next)) && (!mixed || !punctOf(next).isTerminal()) {
			return i
		}
		mixed = id.isTerminal()
		i += size
	}
}

// isRule reports whether r is one of the marks that lines are drawn with: "--==--".
func isRule(r rune) bool { return r == '-' || r == '=' }

// A shape is the word shape of a pretoken. Bits 0-2 hold its class, bits 3-5
// its length up to 5 or, for punctuation, its role, and bits 6-7 its capitals.
type shape uint8

const (
	capitalized shape = 1 << 6 // the first letter is a capital
	capitalLast shape = 1 << 7 // the last of several letters is a capital
	classBits   shape = 7
	lengthBits  shape = 7 << 3
)

// The roles of marks.
const (
	terminalRole = iota + 1
	closingRole
	pausingRole
)

func (sh shape) class() class { return class(sh & classBits) }
func (sh shape) length() int  { return int(sh & lengthBits >> 3) }

func shapeOf(text string, a pretoken) shape {
	sh := shape(a.class)
	if a.class == punct {
		switch {
		case a.punct.isTerminal():
			sh |= terminalRole << 3
		case a.punct.isCloser(), a.punct == '"', a.punct == '\'':
			sh |= closingRole << 3
		case a.punct == ',', a.punct == ';', a.punct == ':':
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

// firstCode returns a one-byte code for the first character of text: the
// [punctID] of a mark, ' ' for white space, and otherwise 'a' plus its class.
func firstCode(text string) uint8 {
	r, _, k := classAt(text, 0)
	switch k {
	case punct:
		return uint8(punctOf(r))
	case space:
		return ' '
	}
	return 'a' + uint8(k)
}

// lastCode is [firstCode] for the last character of text.
func lastCode(text string) uint8 {
	return firstCode(text[lastRune(text):])
}

// lastRune returns where the last character of text starts.
func lastRune(text string) int {
	_, size := utf8.DecodeLastRuneInString(text)
	return len(text) - size
}

// emoticonLen returns the length of the emoticon at i, or 0.
func emoticonLen(text string, i int) int {
	end := i
	switch text[i] {
	case ':', ';', '=':
		mouth := i + 1
		if b := byteAt(text, mouth); b == '-' || b == '\'' {
			mouth++
		}
		b := byteAt(text, mouth)
		if strings.IndexByte(")(DPp", b) >= 0 ||
			strings.IndexByte(`/\|][Oo*`, b) >= 0 && isASCIISpace(byteAt(text, i-1)) {
			end = mouth + 1
		}
		for n := 0; n < 4 && (b == ')' || b == '(') && byteAt(text, end) == b; n++ {
			end++
		}
	case '(', '<', '^', '-', '>':
		for _, face := range [...]string{"(:", "<3", "^_^", "^.^", "-_-", "-.-", ">_<", ">.<"} {
			if strings.HasPrefix(text[i:], face) {
				end = i + len(face)
			}
		}
	}
	if end == i {
		return 0
	}
	// "see:(a)" and "p <3.5" hold no emoticon.
	if _, _, k := classAt(text, end); k == letters || k == digits ||
		k == punct && isASCIIDigit(byteAt(text, end+1)) {
		return 0
	}
	return end - i
}

// nextPretoken is [pretokenAt], but finds the addresses that start with a word.
func (s *scanner) nextPretoken(i int) pretoken {
	a := pretokenAt(s.text, i)
	if a.punct == '/' && i >= s.noAddress && isPathStart(s.text, a) {
		s.noAddress = pathEnd(s.text, i)
		if strings.Contains(s.text[a.end:s.noAddress], "/") {
			a = pretoken{start: i, end: s.noAddress, class: address}
		}
	} else if n := languageSuffix(s.text, a); n > 0 {
		a.class, a.end = address, a.end+n
	} else if a.isWord() && i >= s.noAddress && mayContinueAddress(s.text, a.end) {
		end, ok := addressEnd(s.text, i, a.end)
		if ok {
			a.class, a.end = address, end
		}
		s.noAddress = end // looking again from each pretoken would be quadratic
	}
	return a
}

// languageSuffix returns the length of the marks that end a name such as C++ or
// F#, if a starts one.
func languageSuffix(text string, a pretoken) (n int) {
	switch b := byteAt(text, a.end); {
	case b == '+' && a.class == letters && byteAt(text, a.end+1) == '+':
		n = 2
	case b == '#' && a.end == a.start+1 && isASCIILetter(text[a.start]):
		n = 1
	default:
		return 0
	}
	if _, _, k := classAt(text, a.end+n); k == letters || k == modifier || k == digits && n == 1 || byteAt(text, a.end+n) == text[a.end] {
		return 0
	}
	return n
}

// isPathStart reports whether the slash a could be the root of a file's path.
func isPathStart(text string, a pretoken) bool {
	before := lastCode(text[:a.start])
	return (before == ' ' || before == '"' || punctID(before).isOpener()) && isASCIILetter(byteAt(text, a.end))
}

// mayContinueAddress reports whether an address could go on at i.
func mayContinueAddress(text string, i int) bool {
	b := byteAt(text, i)
	return isASCIILetter(b) || isASCIIDigit(b) || isConnector(b) && !isASCIISpace(byteAt(text, i+1))
}

// isConnector reports whether b can stand between the parts of an address.
func isConnector(b byte) bool {
	return b == '.' || b == '-' || b == '_' || b == '+' || b == '%' || b == '@' || b == ':'
}

// addressEnd reports whether a web address, an e-mail address or a file name
// starts at start, whose first word ends at i. It returns the end of the
// address or, if there is none, of the name that it looked at.
func addressEnd(text string, start, i int) (end int, ok bool) {
	first := text[start:i]
	if byteAt(text, i) == ':' && (strings.HasPrefix(text[i:], "://") || strings.EqualFold(first, "mailto")) {
		return pathEnd(text, i), true
	}
	ending, mail := 0, false
	for {
		neighborCode := i
		for i-neighborCode < len("...@") && isConnector(byteAt(text, i)) && text[i] != ':' {
			i++
		}
		_, _, k := classAt(text, i)
		if k != letters && k != digits || i-neighborCode > 1 && text[neighborCode] != '_' && text[i-1] != '@' {
			i = neighborCode
			break
		}
		if i > neighborCode {
			mail = mail || text[i-1] == '@'
			if ending = 0; text[i-1] == '.' {
				ending = i
			}
		}
		i = runEnd(text, i, k)
	}
	if mail || ending == 0 {
		return i, mail
	}
	if hintOf(text[ending:i])&extension == 0 && !strings.EqualFold(first, "www") {
		return i, false
	}
	if b := byteAt(text, i); b == '/' || b == ':' && isASCIIDigit(byteAt(text, i+1)) {
		i = pathEnd(text, i)
	}
	return i, true
}

// pathEnd returns the end of a web address that goes on at i, leaving out the
// punctuation of the sentence around it.
func pathEnd(text string, i int) int {
	end, depth := i, 0
	for {
		r, size, k := classAt(text, i)
		i += size
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			if depth--; depth < 0 {
				return end
			}
			end = i
		case k == letters, k == digits, k == modifier, strings.ContainsRune("/=#_-~+&%", r):
			end = i
		case !strings.ContainsRune(".,:;!?'*@$|", r):
			return end
		}
	}
}
