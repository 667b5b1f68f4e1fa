package emission

import (
	"math"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A SpellingModel shares the probability of "an unknown word" among spellings.
// It is a bigram model of bytes, and holds log P(next | last).
type SpellingModel [wordEdge + 1][wordEdge + 1]float32

const wordEdge = 256 // stands before a word's first byte and after its last

// NewSpellingModel counts each word of v once.
func NewSpellingModel(v *vocab.Vocabulary) *SpellingModel {
	var unigrams, bigrams hmm.Tally
	for w := range v.Len() {
		if v.Seen(w) {
			eachBigram(v.Spelling(w), func(last, next uint16) {
				unigrams.Add(0, next, 1)
				bigrams.Add(uint64(last), next, 1)
			})
		}
	}
	m, alone, after := new(SpellingModel), counts.ByContext(&unigrams)[0], counts.ByContext(&bigrams)
	for last := range m {
		p := counts.Uniform(len(m))
		alone.Smooth(p, 1)
		after[uint64(last)].Smooth(p, 1)
		for next := range p {
			m[last][next] = float32(math.Log(p[next]))
		}
	}
	return m
}

// LogProbability returns log P(spelling | the word is unknown).
func (m *SpellingModel) LogProbability(folded []byte) (sum float64) {
	eachBigram(folded, func(last, next uint16) { sum += float64(m[last][next]) })
	return sum
}

func eachBigram(folded []byte, visit func(last, next uint16)) {
	last := uint16(wordEdge)
	for _, b := range folded {
		visit(last, uint16(b))
		last = uint16(b)
	}
	visit(last, wordEdge)
}
