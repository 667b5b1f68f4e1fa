package tokenize

import (
	"cmp"
	"encoding/binary"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What hard-wrapped text looks like.
const (
	minWidth = 30  // it is no narrower than this, in columns
	maxWidth = 90  // one line alone is no evidence of a width beyond this
	raggedBy = 6   // its lines may fall short of its width by one part in this many
	maxLine  = 250 // no line of it has more bytes
)

const (
	nearLines   = 3 // how many lines are looked at beyond the two at a break
	windowLines = 2*nearLines + 2
)

// layoutBreaks yields the offsets of the line feeds that end a sentence because
// of how the text is laid out, and then the end of the text. Each depends only
// on the nearest lines of its paragraph, within a kilobyte on either side.
func layoutBreaks(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		above, n, i := 0, 0, -1 // the lengths of two lines, and the end of the second
		for i < len(text) {
			below := strings.IndexByte(text[i+1:], '\n')
			if below < 0 {
				below = len(text) - i - 1
			}
			next := i + 1 + below
			if below == 1 && text[i+1] == '\r' {
				below = 0
			}
			if n > 0 && below > 0 && !plainlyWrapped(above, n, below, text[i+1:next]) &&
				(plainlyEnds(text, i) || endsByLayout(text, i)) && !yield(i) {
				return
			}
			above, n, i = n, below, next
		}
		yield(len(text))
	}
}

// plainlyWrapped is a shortcut for most breaks of wrapped text: those after a
// line of n bytes that is as full as the lines above and below it. The line
// below is next.
func plainlyWrapped(above, n, below int, next string) bool {
	first, longest := next[0], max(above, n, below)
	if first != '"' && (first < 0xc3 || first > 0xdf) && (!isASCIILetter(first) || byteAt(next, 1) == ')') {
		return false // not a letter or a quotation, so perhaps a list item
	}
	full := longest - longest/raggedBy
	if longest > maxWidth {
		return longest < maxLine && min(above, n, below) >= full
	}
	if first >= 'a' && first <= 'z' { // which is itself a sign of a wrap
		return 4*min(n, cmp.Or(above, n)) >= 3*longest && n >= 40
	}
	return n >= max(full, 50) && (above == 0 || above >= full)
}

// plainlyEnds is a shortcut for most breaks of text with a sentence a line: those
// between a final mark, unless it is an abbreviation's, and a capital.
func plainlyEnds(text string, i int) bool {
	line := strings.TrimSuffix(text[:i], "\r")
	stop := len(line) - 1
	if !isASCIIUpper(byteAt(text, i+1)) || stop < 0 || line[stop] != '.' && line[stop] != '?' && line[stop] != '!' {
		return false
	}
	word := pretoken{start: stop, end: stop, class: letters}
	for isASCIILetter(byteAt(line, word.start-1)) {
		word.start--
	}
	return word.end-word.start > 1 && abbreviationOf(line, word) == notAbbreviation
}

// A window is the lines of a paragraph around a line break.
type window struct {
	lines  []string          // without trailing space
	at     int               // the line that the break ends
	fits   [windowLines]bool // for each line, whether the next word would have fitted on it
	widest width
}

// endsByLayout reports whether the line feed at i ends a sentence.
func endsByLayout(text string, i int) bool {
	var buf [windowLines]string
	lines, at := linesAround(text, i, &buf)
	if at < 0 || at+1 == len(lines) {
		return false // a blank line, which the scanner sees for itself
	}
	w := window{lines: lines, at: at}
	w.measure()
	return !w.isWrap(at) && mayEndAt(lines, at) || w.opensItem() || w.hasSentenceALine() ||
		isAddress(lines[at]) && isAddress(lines[at+1])
}

// opensItem reports whether an item of a list starts after the break. A dash or a
// number that a wrap has put at the start of a line has no other item near it.
func (w *window) opensItem() bool {
	marker := listMarker(w.lines[w.at+1])
	if marker == 0 {
		return false
	}
	for k, line := range w.lines {
		if listMarker(line) == marker && (k == 0 || !w.isWrap(k-1)) {
			return true
		}
	}
	return strings.HasSuffix(w.lines[w.at], ":")
}

// hasSentenceALine reports whether the lines around the break are sentences: many
// of them end as one does, and at no margin.
func (w *window) hasSentenceALine() bool {
	ends := 0
	for k, line := range w.lines[:len(w.lines)-1] {
		if k != w.at && lastMark(line).isTerminal() && !w.isWrap(k) {
			ends++
		}
	}
	return ends >= 3 && (lastMark(w.lines[w.at]) == ',' || !runsOn(w.lines[w.at]))
}

// isAddress reports whether a line is one web address.
func isAddress(line string) bool {
	return strings.Contains(line, "://") && !strings.Contains(line, " ")
}

// linesAround returns the lines of the paragraph near the line feed at i, without
// trailing space, and the index of the one that ends there. It stops at a line
// longer than maxLine, of which it returns the nearer end.
func linesAround(text string, i int, buf *[windowLines]string) (lines []string, at int) {
	first, last := nearLines+1, nearLines+1
	for end := i; first > 0 && end > 0; {
		near := text[max(0, end-maxLine-1):end]
		start := strings.LastIndexByte(near, '\n') + 1
		line := strings.TrimRightFunc(near[start:], isSpace)
		if line == "" {
			break
		}
		first--
		if buf[first] = line; start == 0 {
			break
		}
		end -= len(near) - start + 1
	}
	for start := i + 1; last < len(buf); {
		whole, _, found := strings.Cut(text[start:min(len(text), start+maxLine+1)], "\n")
		line := strings.TrimRightFunc(whole, isSpace)
		if line == "" {
			break
		}
		buf[last] = line
		if last++; !found {
			break
		}
		start += len(whole) + 1
	}
	return buf[first:last], nearLines - first
}

// measure fills in fits and widest.
func (w *window) measure() {
	var widths, firstWords [windowLines]width
	w.widest = width{minWidth / 2, minWidth}
	for k, line := range w.lines {
		if len(line) >= maxLine-utf8.UTFMax {
			for k := range w.fits {
				w.fits[k] = true
			}
			return
		}
		first := firstChunk(line)
		widths[k], firstWords[k] = widthOf(line), widthOf(first)
		if len(first) < len(line) { // one word, such as a long address, may run past the margin
			w.widest = width{max(w.widest.chars, widths[k].chars), max(w.widest.columns, widths[k].columns)}
		}
	}
	for k, word := range firstWords[1:len(w.lines)] {
		w.fits[k] = widths[k].chars+1+word.chars <= w.widest.chars-w.widest.chars/raggedBy &&
			widths[k].columns+1+word.columns <= w.widest.columns-w.widest.columns/raggedBy
	}
}

// isWrap reports whether the break after a line is a hard wrap: the next word
// would not have fitted, and the same holds for most of the breaks nearby.
func (w *window) isWrap(at int) bool {
	if w.fits[at] {
		return false
	}
	votes := 0
	for k, line := range w.lines[:len(w.lines)-1] {
		if w.fits[k] {
			votes--
		} else if k != at && !lastMark(line).isTerminal() {
			votes++
		}
	}
	return votes > 0 || votes == 0 && w.widest.chars <= maxWidth
}

// A width measures a line in both of the ways that programs wrap by. A Chinese or
// Japanese character takes two columns.
type width struct{ chars, columns int }

func widthOf(line string) (w width) {
	for ; len(line) >= 8 && binary.LittleEndian.Uint64([]byte(line[:8]))&0x8080808080808080 == 0; line = line[8:] {
		w.chars, w.columns = w.chars+8, w.columns+8 // ASCII
	}
	for i := range len(line) {
		starts := int(bit(utf8.RuneStart(line[i])))
		w.chars += starts
		w.columns += starts + int(bit(line[i] >= 0xe3)) // from U+3000 on
	}
	return w
}

// firstChunk returns the start of a line, up to the first place where it could
// have been wrapped.
func firstChunk(line string) string {
	if line != "" && !isASCIILetter(line[0]) {
		line = strings.TrimLeftFunc(line, isSpace)
	}
	for i, r := range line {
		if i > 0 && (r <= ' ' || r >= utf8.RuneSelf && (isSpace(r) || isWide(r))) {
			return line[:i]
		}
	}
	return line
}

// listMarker returns the bullet with which a line starts, '1' if it starts like
// "12." or "(b)", and otherwise 0.
func listMarker(line string) rune {
	line = strings.TrimLeftFunc(line, isSpace)
	marker := firstChunk(line)
	if len(marker) == len(line) || len(marker) > len("(12)") {
		return 0
	}
	if r, size := utf8.DecodeRuneInString(marker); size == len(marker) && strings.ContainsRune("*-+•◦▪‣·●・", r) {
		return r
	}
	label, last := strings.TrimPrefix(marker[:len(marker)-1], "("), marker[len(marker)-1]
	if label != "" && (last == ')' || last == '.') && len(label) <= 2 && strings.Trim(label, "0123456789") == "" ||
		last == ')' && len(label) == 1 && isASCIILetter(label[0]) {
		return '1'
	}
	return 0
}

// mayEndAt reports whether the words around a deliberate break after lines[at]
// allow a sentence to end there. Verse, unevenly wrapped prose and prose that is
// written a clause to a line all go on across such breaks.
func mayEndAt(lines []string, at int) bool {
	above, below := lines[at], lines[at+1]
	lower, last := startsLower(below), lastMark(above)
	switch m := punctID(firstCode(strings.TrimLeftFunc(below, isSpace))); {
	case m.isCloser() || m == ',' || m == ';' || runsOn(above):
		return false
	case last.isTerminal():
		return !lower || last == '.' || punctID(lastCode(above)) == last // not: "Oh!" said she.
	case last == ',' && (lower || lastMark(below) == ','):
		return false // not a greeting
	}
	longest, flows, ends := 0, false, 0
	for k, line := range lines {
		longest = max(longest, widthOf(line).chars)
		if lastMark(line).isTerminal() {
			ends++
		} else if k != at {
			flows = flows || runsOn(line) || k+1 < len(lines) && startsLower(lines[k+1]) && strings.Contains(line, " ")
		}
	}
	short := func(line string) bool { return 2*widthOf(line).chars <= longest }
	switch {
	case longest > maxWidth:
		return !lower || ends > 0 && 5*widthOf(above).chars <= 4*longest
	case flows && ends < 3 && last != ':': // only a heading stands out
		return !lower && short(above) && (at == 0 || short(lines[at-1]) || lastMark(lines[at-1]).isTerminal())
	case lower: // a list of words, or else a sentence a line
		return len(lines) > 2 && !strings.Contains(above+below, " ") || ends >= 3 && 3*widthOf(above).chars <= 2*longest
	}
	return true
}

// runsOn reports whether a line ends in a way that calls for more.
func runsOn(line string) bool {
	switch last := lastMark(line); {
	case last == ',':
		return strings.Count(strings.TrimSpace(line), " ") > 3 // longer than a greeting
	case last == '.':
		word := lastWord(line[:max(0, strings.LastIndexByte(line, '.'))])
		return strings.HasSuffix(line, word+".") && hintOf(word)&title != 0
	case last == 'a'+punctID(letters):
		word := lastWord(line)
		return hintOf(word)&proclitic != 0 && word != capitalize(strings.ToLower(word))
	default:
		return last == ';' || last == '-' && !strings.HasSuffix(line, " -") && !strings.HasSuffix(line, "---") || last.isOpener()
	}
}

func startsLower(line string) bool {
	r, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(line, isSpace))
	return unicode.IsLower(r)
}

// lastMark returns the [firstCode] of the last character of a line, not counting
// closing quotation marks and brackets.
func lastMark(line string) punctID {
	switch b := byteAt(line, len(line)-1); { // the common cases
	case b == '.':
		return '.'
	case isASCIILetter(b):
		return 'a' + punctID(letters)
	}
	return punctID(lastCode(strings.TrimRight(line, `"')]”’»」』）_*`)))
}
