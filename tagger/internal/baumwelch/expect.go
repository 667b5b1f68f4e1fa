// Package baumwelch holds the two steps by which a tagger learns from untagged
// text, and the counts that it starts from when it has only a word list.
package baumwelch

import (
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/store"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/trellis"
)

// minExpected is the probability below which an arc is not worth counting.
const minExpected = 0.005

// An Expectation gathers the counts that a model expects of untagged text: the
// E-step. It leaves out the neighbours of words, which only confirm the model in
// its mistakes.
type Expectation struct {
	Untagged      int // words
	LogLikelihood float64

	counts   *counts.Counts
	trellis  *trellis.Trellis
	sentence *corpus.Sentence
}

// Expect starts the E-step for a model.
func Expect(t *tables.Tables) *Expectation {
	e := &Expectation{counts: counts.New(), trellis: trellis.New(t, trellis.Options{KeepTags: true})}
	for _, l := range t.Labels {
		e.counts.Labels.Number(l)
	}
	return e
}

// Add adds the expected counts of s. Any tags that it has are held fixed.
func (e *Expectation) Add(s *corpus.Sentence) error {
	e.trellis.Load(s)
	e.sentence = s
	logLikelihood, err := e.trellis.Expect(s, e.addArcs)
	e.Untagged += store.Gaps(s)
	e.LogLikelihood += logLikelihood
	return err
}

// addArcs counts the arcs into position i. The posterior xi of an arc counts for
// its trigram, and their sum gamma over the arcs into a state for the emission.
func (e *Expectation) addArcs(i int, from []hmm.Node, xi []float64) {
	before, last, next := e.trellis.Column(i-2), e.trellis.Column(i-1), e.trellis.Column(i)
	w := 0
	if i < len(e.sentence.Tokens) {
		w = e.counts.Word(e.sentence.Tokens[i].Text)
	}
	for j, c := range next {
		gamma := 0.0
		for k, node := range from {
			p := xi[k*len(next)+j]
			if gamma += p; p >= minExpected {
				e.counts.Trigrams.Add(counts.Context(int(before[node.Prev].State), last[node.State].State), c.State, p)
			}
		}
		if gamma >= minExpected && c.State != label.Boundary {
			e.counts.Emissions.Add(counts.Context(w, c.State), uint16(e.trellis.Shape(i)), gamma)
		}
	}
}
