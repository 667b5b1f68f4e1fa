package tagger

import (
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
)

// minExpected is the probability below which an arc is not worth counting.
const minExpected = 0.005

// An expectation gathers the counts that a model expects of untagged text: the
// E-step of Baum-Welch. It leaves out the neighbours of words, which only
// confirm the model in its mistakes.
type expectation struct {
	*counts
	tagger        *Tagger
	sentence      []int // the numbers of its words
	untagged      int   // words
	logLikelihood float64
}

func newExpectation(m *Model) *expectation {
	e := &expectation{counts: newCounts(), tagger: m.NewTagger(Options{KeepTags: true})}
	for _, label := range m.head.Labels {
		e.labels.number(label)
	}
	return e
}

// addSentence adds the expected counts of s. Any tags that it has are held fixed.
func (e *expectation) addSentence(s *corpus.Sentence) error {
	t := e.tagger
	t.load(s)
	e.sentence = e.sentence[:0]
	for i := range s.Tokens {
		t.folded = fold(t.folded[:0], s.Tokens[i].Text)
		e.sentence = append(e.sentence, numberBytes(&e.words, t.folded))
	}
	logWeight, err := t.decoder.Expect(&t.trellis, e.addArcs)
	e.untagged += gaps(s)
	e.logLikelihood += logWeight + t.spellingCost(s)
	return err
}

// addArcs counts the arcs into position i.
func (e *expectation) addArcs(i int, from []hmm.Node, xi []float64) {
	trellis := &e.tagger.trellis
	before, last, next := trellis.column(i-2), trellis.column(i-1), trellis.column(i)
	for j, c := range next {
		gamma := 0.0
		for k, node := range from {
			p := xi[k*len(next)+j]
			if gamma += p; p >= minExpected {
				e.tallies[chainTally].Add(pack(int(before[node.Prev].state), uint16(last[node.State].state)), uint16(c.state), p)
			}
		}
		if gamma >= minExpected && c.state != boundary {
			e.tallies[shapeTally].Add(pack(e.sentence[i], uint16(c.state)), uint16(e.tagger.shapes[i]), gamma)
		}
	}
}
