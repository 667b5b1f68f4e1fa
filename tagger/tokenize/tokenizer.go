// Package tokenize cuts raw text into words and sentences the way a training
// corpus does.
//
// Rules first cut the text into pretokens, which are the same in every corpus:
// runs of letters or digits, punctuation marks, emoji, web addresses. A
// classifier, which a [Learner] trains, then decides what corpora disagree on:
// which word a mark is attached to, which tokens stand for several words, and
// where sentences end. Scripts without spaces go to a word segmenter.
package tokenize

import (
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/segment"
)

// A Tokenizer is a [corpus.Tokenizer] that follows the conventions of one
// corpus. The zero value cuts by built-in defaults.
type Tokenizer struct {
	weights    classifier
	multiwords multiwords
	segmenter  *segment.Model // nil if the corpus puts spaces between words
}

// Sentences cuts text into sentences.
func (t *Tokenizer) Sentences(c *corpus.Cutter, text string) {
	s := scanner{Tokenizer: t, out: c, text: text, findEnds: true}
	start := 0
	for end := range layoutBreaks(text) {
		s.text = text[:end]
		s.cut(start)
		s.endSentence(end)
		start = end
	}
}

// Words cuts text that is known to be a single sentence.
func (t *Tokenizer) Words(c *corpus.Cutter, text string) {
	s := scanner{Tokenizer: t, out: c, text: text}
	s.cut(0)
}

// A scanner makes one pass over a text. Ordinary words take the fast path, and
// every other chunk (a run of text without white space) goes to [scanner.chunk].
type scanner struct {
	*Tokenizer
	out      *corpus.Cutter
	text     string
	findEnds bool
	oracle   *oracle // in training, it gives the outcomes in place of the classifier

	open        int    // where the token being gathered starts
	clitics     [3]int // where its clitics start, relative to open
	cliticCount int
	noAddress   int // no address starts before this offset

	sentence int  // where the open sentence starts
	quoted   bool // whether a single quotation mark is open
	left     leftContext
}

// cut cuts the text from start on.
func (s *scanner) cut(start int) {
	if s.segmenter == nil || !s.cutUnwrapped(start, len(s.text)) {
		s.run(start, len(s.text))
	}
}

// run cuts the chunks from start up to limit. It may look beyond.
func (s *scanner) run(start, limit int) {
	i, _ := skipSpace(s.text, start)
	s.sentence = i
	for i < limit {
		end := s.scanASCII(i, limit)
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
	s.left.resume(i)
	prev := pretoken{start: i, end: i}
	cur := s.nextPretoken(i)
	for cur.class != space {
		next := s.nextPretoken(cur.end)
		if s.left.terminal != 0 && prev.class != space && s.open == cur.start && s.mayStartSentence(cur, next) {
			f := s.rightContext(cur.start)
			s.maybeEnd(cur.start, &f)
		}
		if s.oracle != nil && cur.end > len(s.oracle.text) {
			return cur.end // the next sentence touches this one
		}
		switch cur.class {
		case letters, digits:
			if next.class != punct && s.attachWords(prev, cur, next) == detached {
				s.flush(cur.end)
			}
			s.left.addWord(prev, cur)
		case punct:
			b := s.attachPunct(prev, cur, next)
			s.cutAround(b, prev, cur, next)
			s.left.addPunct(cur, b)
		case unspaced:
			s.cutUnspaced(prev, cur, next)
			s.left.addWord(prev, cur)
		default:
			s.out.Word(cur.start, cur.end)
			s.open = cur.end
			s.left.addOther(cur)
		}
		prev, cur = cur, next
	}
	if prev.class != letters {
		f := s.rightContext(prev.end)
		s.maybeEnd(prev.end, &f)
	}
	return prev.end
}

// flush emits the token gathered so far, which ends at end.
func (s *scanner) flush(end int) {
	start := s.open
	s.open = end
	switch {
	case s.cliticCount > 0:
		s.emitClitics(start, end, s.clitics[:s.cliticCount])
		s.cliticCount = 0
	case start < end && !s.multiword(start, end):
		s.out.Word(start, end)
	}
}
