package tagger

import (
	"math"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
)

// LogLikelihood returns the natural log of the probability of the words of s,
// summed over the ways to tag them. An unknown word is charged for each letter,
// so the results of models with different vocabularies can be compared.
func (t *Tagger) LogLikelihood(s *corpus.Sentence) float64 {
	t.load(s)
	return t.decoder.Forward(&t.trellis) + t.spellingCost(s)
}

// spellingCost returns the log of the probability that the unknown words of the
// loaded sentence are spelled as they are.
func (t *Tagger) spellingCost(s *corpus.Sentence) float64 {
	sum := 0.0
	for i := range s.Tokens {
		if t.unknown(i) {
			t.folded = fold(t.folded[:0], s.Tokens[i].Text)
			sum += t.model.speller().logProbability(t.folded)
		}
	}
	return sum
}

// A speller holds the log probability of each byte of a word after the one before.
type speller [wordEnd + 1][wordEnd + 1]float32

const wordEnd = 256

func newSpeller(v *vocabulary) *speller {
	var bytes, pairs hmm.Tally
	for w := range v.numWords() {
		if _, total := v.sensesOf(w); total > 0 {
			eachPair(v.spelling(w), func(last, next uint16) {
				bytes.Add(0, next, 1)
				pairs.Add(uint64(last), next, 1)
			})
		}
	}
	s, alone, after := new(speller), rowsByContext(&bytes)[0], rowsByContext(&pairs)
	for last := range s {
		p := uniform(len(s))
		alone.Smooth(p, 1)
		after[uint64(last)].Smooth(p, 1)
		for next := range p {
			s[last][next] = float32(math.Log(p[next]))
		}
	}
	return s
}

func (s *speller) logProbability(word []byte) (sum float64) {
	eachPair(word, func(last, next uint16) { sum += float64(s[last][next]) })
	return sum
}

func eachPair(word []byte, visit func(last, next uint16)) {
	last := uint16(wordEnd)
	for _, b := range word {
		visit(last, uint16(b))
		last = uint16(b)
	}
	visit(last, wordEnd)
}
