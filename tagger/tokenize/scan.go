package tokenize

import "github.com/hmmtag/hmmtag/corpus"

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

// chunk cuts the text from i to the next white space, and returns its end.
func (s *scanner) chunk(i int) int {
	s.open = i
	s.tail.resume(i)
	prev := atom{start: i, end: i}
	cur := s.atomOrAddress(i)
	for cur.kind != space {
		next := s.atomOrAddress(cur.end)
		if s.tail.terminal != 0 && prev.kind != space && s.open == cur.start && s.opens(cur, next) {
			f := s.follower(cur.start)
			s.maybeEnd(cur.start, &f)
		}
		switch cur.kind {
		case letters, digits:
			if next.kind != mark && (!next.isWord() || s.bindJoint(prev, cur, next) == apart) {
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
	if prev.kind != letters {
		f := s.follower(prev.end)
		s.maybeEnd(prev.end, &f)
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
