package tokenize

import (
	"cmp"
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

const nearLines = 3 // how many lines are looked at beyond the two at a break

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
			if n > 0 && below > 0 && !plainlyWrapped(above, n, below, text[i+1:next]) && endsByLayout(text, i) && !yield(i) {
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

// endsByLayout reports whether the line feed at i ends a sentence.
func endsByLayout(text string, i int) bool {
	var buf [2*nearLines + 2]string
	lines, at := linesAround(text, i, &buf)
	if at < 0 || at+1 == len(lines) {
		return false // a blank line, which the scanner sees for itself
	}
	above, below := strings.TrimLeftFunc(lines[at], isSpace), strings.TrimLeftFunc(lines[at+1], isSpace)
	if marker := listMarker(below); marker != 0 {
		if strings.HasSuffix(above, ":") || !isWrap(lines, at) {
			return true
		}
		for k, line := range lines {
			if k != at+1 && listMarker(strings.TrimLeftFunc(line, isSpace)) == marker && (k == 0 || !isWrap(lines, k-1)) {
				return true
			}
		}
	}
	return hasSentenceALine(lines, at) || isAddress(above) && isAddress(below) || !isWrap(lines, at) && mayEndAt(lines, at)
}

// hasSentenceALine reports whether the lines around lines[at] are sentences: many
// of them end as one does, and at no margin.
func hasSentenceALine(lines []string, at int) bool {
	ends := 0
	for k, line := range lines[:len(lines)-1] {
		if k != at && lastMark(line).isTerminal() && !isWrap(lines, k) {
			ends++
		}
	}
	return ends >= 3 && (lastMark(lines[at]) == ',' || !runsOn(lines[at]))
}

// isAddress reports whether a line is one web address.
func isAddress(line string) bool {
	return strings.Contains(line, "://") && !strings.Contains(line, " ")
}

// linesAround returns the lines of the paragraph near the line feed at i, without
// trailing space, and the index of the one that ends there. It stops at a line
// longer than maxLine, of which it returns the nearer end.
func linesAround(text string, i int, buf *[2*nearLines + 2]string) (lines []string, at int) {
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

// isWrap reports whether the break after lines[at] is a hard wrap: the next word
// would not have fitted, and the same holds for most of the breaks nearby.
func isWrap(lines []string, at int) bool {
	var buf [2*nearLines + 2]width
	widths, widest := buf[:len(lines)], width{minWidth / 2, minWidth}
	for k, line := range lines {
		if len(line) >= maxLine-utf8.UTFMax {
			return false
		}
		// A line of one word, such as a long address, may run past the margin.
		if widths[k] = widthOf(line); len(firstChunk(line)) < len(line) {
			widest = width{max(widest.chars, widths[k].chars), max(widest.columns, widths[k].columns)}
		}
	}
	votes := 0
	for k, w := range widths[:len(lines)-1] {
		word := widthOf(firstChunk(lines[k+1]))
		fits := w.chars+1+word.chars <= widest.chars-widest.chars/raggedBy &&
			w.columns+1+word.columns <= widest.columns-widest.columns/raggedBy
		switch {
		case k == at && fits:
			return false
		case fits:
			votes--
		case k != at && !lastMark(lines[k]).isTerminal():
			votes++
		}
	}
	return votes > 0 || votes == 0 && widest.chars <= maxWidth
}

// A width measures a line in both of the ways that programs wrap by. A Chinese or
// Japanese character takes two columns.
type width struct{ chars, columns int }

func widthOf(line string) (w width) {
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
	line = strings.TrimLeftFunc(line, isSpace)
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
		longest = max(longest, utf8.RuneCountInString(line))
		if lastMark(line).isTerminal() {
			ends++
		} else if k != at {
			flows = flows || runsOn(line) || k+1 < len(lines) && startsLower(lines[k+1]) && strings.Contains(line, " ")
		}
	}
	short := func(line string) bool { return 2*utf8.RuneCountInString(line) <= longest }
	switch {
	case longest > maxWidth:
		return !lower || ends > 0 && 5*utf8.RuneCountInString(above) <= 4*longest
	case flows && ends < 3 && last != ':': // only a heading stands out
		return !lower && short(above) && (at == 0 || short(lines[at-1]) || lastMark(lines[at-1]).isTerminal())
	case lower: // a list of words, or else a sentence a line
		return len(lines) > 2 && !strings.Contains(above+below, " ") || ends >= 3 && 3*utf8.RuneCountInString(above) <= 2*longest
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
	return punctID(lastCode(strings.TrimRight(line, `"')]”’»」』）_*`)))
}
