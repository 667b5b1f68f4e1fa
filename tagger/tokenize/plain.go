package tokenize

import "math/bits"

// plainWords is the fast path. From i on it takes words of ASCII letters with
// the commonest punctuation, and returns the end of the last that it took. It
// cuts them just as [scanner.chunk] would.
func (s *scanner) plainWords(i, limit int) int {
	const lookahead = 4 // bytes past the end of a word
	text, out, filter := s.text[:limit], s.out, &s.multiwords.filter
	done := i
	for i+8+lookahead <= len(text) {
		eight := load64(text[i:]) | 0x2020202020202020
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
			if end = s.plainEnding(atom{start: i, end: end, kind: letters}); end == 0 {
				return done
			}
			done, i = end, end+1
		}
	}
	return done
}

// plainEnding takes a word that is followed by one mark, perhaps a quotation
// mark, and white space. It returns the end of the marks, or 0 if it cannot.
func (s *scanner) plainEnding(word atom) int {
	m := atom{start: word.end, end: word.end + 1, kind: mark, mark: markID(s.text[word.end])}
	quoted := s.text[m.end] == '"'
	end := m.end + int(flag(quoted))
	if !isASCIISpace(s.text[end]) {
		return 0
	}
	f := s.follower(end)
	switch m.mark {
	case ',', ';', ':', '!', '?':
	case '.':
		if !quoted && f.runsOn() || !s.isPlainWord(word) {
			return 0
		}
	default:
		return 0
	}
	s.out.Word(word.start, word.end)
	s.out.Word(m.start, m.end)
	s.tail = tail{word: word}
	s.tail.addMark(m, apart)
	if quoted {
		s.out.Word(m.end, end)
		s.tail.other = '"'
	}
	s.maybeEnd(end, &f)
	return end
}

// load64 returns the first eight bytes of s. It compiles to one instruction.
func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// countLetters returns how many of eight bytes, from the first, are in a-z.
// A loop would mispredict its exit on nearly every word.
func countLetters(x uint64) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	low := x &^ tops
	letters := (low + (0x80-'a')*ones) &^ (low + (0x7f-'z')*ones) &^ x
	return bits.TrailingZeros64(^letters&tops) / 8
}
