package eval

import (
	"bytes"
	"io"
	"iter"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// partWords is about how many words are scored at a time.
const partWords = 1 << 14

// A Corpus is a source of tagged sentences. Sentences may be ranged over more
// than once, and each need only be valid until the next.
type Corpus struct {
	Name      string // for messages
	Sentences iter.Seq2[*corpus.Sentence, error]
}

// InMemory returns the Corpus of the given sentences.
func InMemory(name string, sentences []corpus.Sentence) Corpus {
	return Corpus{name, func(yield func(*corpus.Sentence, error) bool) {
		for i := range sentences {
			if !yield(&sentences[i], nil) {
				return
			}
		}
	}}
}

// A stream holds the sentences of a corpus that are read but not yet scored.
type stream struct {
	next    func() (*corpus.Sentence, error, bool)
	stop    func()
	err     error
	pending []corpus.Sentence
	taken   int // sentences before pending

	// A corpus with one tag for each word does not say of which tagset.
	census corpus.TagCensus
	tagset corpus.Tagset

	joiner *joiner // nil unless the text is being read
	text   bytes.Buffer
}

// newStream returns a stream that its caller must stop.
func newStream(c Corpus) *stream {
	s := new(stream)
	s.next, s.stop = iter.Pull2(c.Sentences)
	return s
}

// readOpening reads the first part, which shows the tagset of a corpus that
// has one tag for each word. It is UPOS if most tags are UD's, so that a slip
// counts as one mistake, unless the system has no UPOS to compare.
func (s *stream) readOpening(allowUPOS bool) {
	for i, words := 0, 0; words < partWords && s.has(i); i++ {
		words += len(s.pending[i].Tokens)
	}
	if s.tagset = corpus.XPOS; allowUPOS && s.census.Universal > s.census.Other {
		s.tagset = corpus.UPOS
	}
}

// notes names the first tag that is out of place, if there is one.
func (s *stream) notes() []string {
	if s.tagset != corpus.UPOS || s.census.Other == 0 {
		return nil
	}
	return []string{s.census.FirstOther + " is not a tag of Universal Dependencies; most others are, so all are scored as UPOS"}
}

// has reads on until pending has an element i, or the corpus ends or fails.
func (s *stream) has(i int) bool {
	for i >= len(s.pending) {
		sentence, err, ok := s.next()
		if err != nil {
			s.err = err
			s.stop()
		}
		if err != nil || !ok {
			return false
		}
		if len(sentence.Tokens) == 0 {
			continue
		}
		s.census.Add(sentence)
		s.pending = append(s.pending, sentence.Clone())
		if s.joiner != nil {
			s.joiner.write(&s.text, sentence)
		}
	}
	return true
}

// take removes the first n sentences.
func (s *stream) take(n int) []corpus.Sentence {
	part := slices.Clip(s.pending[:n])
	s.pending, s.taken = slices.Clone(s.pending[n:]), s.taken+n
	for i := range part {
		part[i].SetTagset(s.tagset)
	}
	return part
}

// Read gives the raw text of the corpus, as [RawText] does.
func (s *stream) Read(p []byte) (int, error) {
	if s.joiner == nil {
		s.joiner = newJoiner(s.pending)
		for i := range s.pending {
			s.joiner.write(&s.text, &s.pending[i])
		}
	}
	for more := true; more && s.text.Len() < len(p); {
		more = s.has(len(s.pending))
	}
	if s.text.Len() == 0 {
		return 0, io.EOF
	}
	return s.text.Read(p)
}

// nextPart returns how many sentences of each stream make the next part, which
// ends where both have the same size. It never ends just before the end of only
// one of them, so that aligning the part shows any difference in length.
func nextPart(gold, system *stream, size func(*corpus.Sentence) int) (m, n int) {
	for words, lead := 0, 0; words < partWords || lead != 0 || !gold.has(m) || !system.has(n); {
		switch {
		case lead <= 0 && gold.has(m):
			lead += size(&gold.pending[m])
			words += len(gold.pending[m].Tokens)
			m++
		case lead >= 0 && system.has(n):
			lead -= size(&system.pending[n])
			n++
		default:
			return m, n
		}
	}
	return m, n
}
