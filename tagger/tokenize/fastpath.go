package tokenize

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// scanASCII is the fast path. From i on it takes words of ASCII letters with
// the commonest punctuation, and returns the end of the last that it took. It
// cuts them just as [scanner.chunk] would.
func (s *scanner) scanASCII(i, limit int) int {
	const lookahead = 4 // bytes past the end of a word
	text, out, filter := s.text[:limit], s.out, &s.multiwords.filter
	done, suffixes := i, s.multiwords.suffixes != nil
	for i+8+lookahead <= len(text) {
		eight := binary.LittleEndian.Uint64([]byte(text[i:i+8])) | 0x2020202020202020 // in lower case
		n := countLetters(eight)
		if n == 0 {
			end := i + openerLen(text[i:])
			if end == i || !isASCIILetter(text[end]) {
				break
			}
			out.Word(i, end)
			done, i = end, end
			continue
		}
		if filter.has(eight & (1<<(8*n) - 1)) {
			break
		}
		end := i + n
		if n == 8 {
			for end+lookahead < len(text) && isASCIILetter(text[end]) {
				end++
			}
		}
		switch {
		case suffixes && s.multiwords.mayHaveSuffix(text[i:end]):
			return done
		case isASCIISpace(text[end]):
			out.Word(i, end)
			done, i = end, end+1
		case text[end] == ',' && isASCIISpace(text[end+1]):
			out.Word(i, end)
			out.Word(end, end+1)
			done, i = end+1, end+2
		case text[end] == '-' && text[end+1] == '-' && isASCIILetter(text[end+2]):
			out.Word(i, end)
			out.Word(end, end+2)
			done, i = end+2, end+2
		case text[end] == '-' || text[end] == '\'' || text[end] == "’"[0]:
			if end = s.scanJoined(pretoken{start: i, end: end, class: letters}); end == 0 {
				return done
			}
			done, i = end, end+1
		default:
			if end = s.scanFinalPunct(pretoken{start: i, end: end, class: letters}); end == 0 {
				return done
			}
			done, i = end, end+1
		}
	}
	return done
}

// openerLen returns the length of the quotation mark or bracket with which text
// starts, or 0.
func openerLen(text string) int {
	if text[0] == '"' || text[0] == '(' {
		return 1
	}
	return len(text) - len(strings.TrimPrefix(text, "“"))
}

// scanJoined takes a word that a hyphen or an apostrophe joins to one more, with
// white space after that. It returns the end of the second, or 0 if it cannot.
func (s *scanner) scanJoined(word pretoken) int {
	m := pretoken{start: word.end, end: word.end + 1, class: punct, punct: punctID(s.text[word.end])}
	if strings.HasPrefix(s.text[m.start:], "’") {
		m.end, m.punct = m.start+len("’"), '\''
	}
	next := pretoken{start: m.end, end: m.end, class: letters}
	for isASCIILetter(byteAt(s.text, next.end)) {
		next.end++
	}
	if next.end == next.start || m.punct >= utf8.RuneSelf || !isASCIISpace(byteAt(s.text, next.end)) {
		return 0
	}
	s.open = word.start
	s.cutAround(s.attachPunct(word, m, next), word, m, next)
	s.flush(next.end)
	return next.end
}

// scanFinalPunct takes a word that is followed by one mark, perhaps a quotation
// mark, and white space. It returns the end of the marks, or 0 if it cannot.
func (s *scanner) scanFinalPunct(word pretoken) int {
	m := pretoken{start: word.end, end: word.end + 1, class: punct, punct: punctID(s.text[word.end])}
	quoted := s.text[m.end] == '"'
	end := m.end + int(bit(quoted))
	if !isASCIISpace(s.text[end]) {
		return 0
	}
	f := s.rightContext(end)
	switch m.punct {
	case ',', ';', ':', '!', '?', ')':
	case '.':
		if !quoted && f.mayContinue() || !s.isFullWord(word) {
			return 0
		}
	default:
		return 0
	}
	s.out.Word(word.start, word.end)
	s.out.Word(m.start, m.end)
	s.left = leftContext{word: word}
	s.left.addPunct(m, detached)
	if quoted {
		s.out.Word(m.end, end)
		s.left.other = '"'
	}
	s.maybeEnd(end, &f)
	return end
}

// countLetters returns how many of eight bytes, from the first, are in a-z.
// A loop would mispredict its exit on nearly every word.
func countLetters(x uint64) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	low := x &^ tops
	letters := (low + (0x80-'a')*ones) &^ (low + (0x7f-'z')*ones) &^ x
	return bits.TrailingZeros64(^letters&tops) / 8
}
