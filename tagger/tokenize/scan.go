package tokenize

import (
	"math/bits"

	"github.com/hmmtag/hmmtag/corpus"
)

// A scanner makes one pass over a text. It takes plain words as they come and
// hands every other chunk (a run of text without white space) to [scanner.chunk].
type scanner struct {
	*Tokenizer
	out      *corpus.Cutter
	text     string
	findEnds bool
	lesson   *lesson // while learning, it answers in place of the weights

	open        int    // where the token being gathered starts
	clitics     [3]int // where its later words start, relative to open
	cliticCount int
	noAddress   int // no address starts before this offset

	sentence int  // where the open sentence starts
	quoted   bool // whether a single quotation mark is open
	tail     tail
}

// run cuts the chunks that start before limit. It may look beyond.
func (s *scanner) run(limit int) {
	i, _ := skipSpace(s.text, 0)
	s.sentence = i
	for i < limit {
		end := s.plainWords(i, limit)
		if end == i {
			end = s.chunk(i)
		}
		var blank bool
		if i, blank = skipSpace(s.text, end); blank {
			s.endSentence(i)
		}
	}
}

// plainWords is the fast path. From i on it takes words of ASCII letters that
// are followed by white space, or by a comma and white space, and returns the
// end of the last. It cuts them just as chunk would.
func (s *scanner) plainWords(i, limit int) int {
	text, out, filter := s.text[:limit], s.out, &s.multiwords.filter
	done := i
	for i+10 <= len(text) {
		eight := load64(text[i:]) | 0x2020202020202020
		n := countLetters(eight)
		if n == 0 || filter.has(eight&(1<<(8*n)-1)) {
			break
		}
		end := i + n
		if n == 8 {
			for end+2 < len(text) && isASCIILetter(text[end]) {
				end++
			}
		}
		if isASCIISpace(text[end]) {
			out.Word(i, end)
			done = end
		} else if text[end] == ',' && isASCIISpace(text[end+1]) {
			out.Word(i, end)
			out.Word(end, end+1)
			done = end + 1
		} else {
			break
		}
		i = done + 1
	}
	return done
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

// chunk cuts the text from i to the next white space, and returns its end.
func (s *scanner) chunk(i int) int {
	s.open = i
	s.tail.resume(i)
	prev := atom{start: i, end: i}
	cur := s.atomOrAddress(i)
	for cur.kind != space {
		next := s.atomOrAddress(cur.end)
		if s.tail.terminal != 0 && prev.kind != space && s.open == cur.start && s.opens(cur, next) {
			s.maybeEnd(cur.start)
		}
		switch cur.kind {
		case letters, digits:
			if next.kind != mark && (!next.isWord() || s.bindJoint(cur, next) == apart) {
				s.flush(cur.end)
			}
			s.tail.addWord(prev, cur)
		case mark:
			b := s.bindMark(prev, cur, next)
			s.apply(b, prev, cur, next)
			s.tail.addMark(cur, b)
		case unspaced:
			s.cutUnspaced(cur)
			s.tail.addWord(prev, cur)
		default:
			s.out.Word(cur.start, cur.end)
			s.open = cur.end
			s.tail.addWhole(cur)
		}
		prev, cur = cur, next
	}
	if prev.kind != letters && prev.mark != ',' {
		s.maybeEnd(prev.end)
	}
	return prev.end
}

// flush puts out the token gathered so far, which ends at end.
func (s *scanner) flush(end int) {
	start := s.open
	s.open = end
	switch {
	case s.cliticCount > 0:
		s.out.Split(start, end, s.clitics[:s.cliticCount]...)
		s.cliticCount = 0
	case start < end && !s.multiword(start, end):
		s.out.Word(start, end)
	}
}
