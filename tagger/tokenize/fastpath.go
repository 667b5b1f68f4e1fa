package tokenize

import (
	"encoding/binary"
	"math/bits"
)

// scanASCII is the fast path. From i on it takes words of ASCII letters with
// the commonest punctuation, and returns the end of the last that it took. It
// cuts them just as [scanner.chunk] would.
func (s *scanner) scanASCII(i, limit int) int {
	const lookahead = 4 // bytes past the end of a word
	text, out, filter := s.text[:limit], s.out, &s.multiwords.filter
	done := i
	for i+8+lookahead <= len(text) {
		eight := binary.LittleEndian.Uint64([]byte(text[i:i+8])) | 0x2020202020202020 // in lower case
		n := countLetters(eight)
		if n == 0 {
			if text[i] != '"' || !isASCIILetter(text[i+1]) {
				break
			}
			out.Word(i, i+1)
			done, i = i+1, i+1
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
		case s.multiwords.mayHaveSuffix(text[i:end]):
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
		default:
			if end = s.scanFinalPunct(pretoken{start: i, end: end, class: letters}); end == 0 {
				return done
			}
			done, i = end, end+1
		}
	}
	return done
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
	case ',', ';', ':', '!', '?':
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
