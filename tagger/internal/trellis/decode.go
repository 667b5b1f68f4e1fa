package trellis

import (
	"math"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// A beam is how far a path may fall behind the best and still be followed. Sums
// need a wider one, since a path that cannot win may yet make a tag less sure.
const (
	viterbiBeam = 0.01
	sumBeam     = 0.004
)

// Viterbi returns the best path, as a candidate for each position. It is valid
// until t is used again.
func (t *Trellis) Viterbi() []int32 {
	t.decoder.Beam = viterbiBeam
	path, _, err := t.decoder.Viterbi(t)
	if err != nil { // smoothing leaves no arc at zero, unless the tables are nonsense
		return make([]int32, t.Len())
	}
	return path
}

// Posteriors returns the probability of each candidate of each position, given
// the whole sentence. They are valid until the next call.
func (t *Trellis) Posteriors() [][]float64 {
	n, size := t.Len(), 0
	for i := range n {
		size += len(t.Column(i))
	}
	t.posteriors, t.cells = resize(t.posteriors, n), resize(t.cells, size)
	clear(t.cells)
	for i, cells := 0, t.cells; i < n; i++ {
		width := len(t.Column(i))
		t.posteriors[i], cells = cells[:width], cells[width:]
	}
	t.decoder.Beam = sumBeam
	_, _ = t.decoder.Posteriors(t, func(i int, gamma []float64) { copy(t.posteriors[i], gamma) }) // with no path they stay 0
	return t.posteriors
}

// NBest returns the n best paths, with the log of each one's probability given
// the sentence for its weight.
func (t *Trellis) NBest(n int) []hmm.Path {
	t.decoder.Beam = 0 // a beam drops just the paths that are wanted here
	total := t.decoder.Forward(t)
	paths, _ := t.decoder.NBest(t, n) // with no path there are none
	for i := range paths {
		paths[i].LogWeight = math.Min(paths[i].LogWeight-total, 0)
	}
	return paths
}

// LogLikelihood returns the log of the probability of s, which must be loaded.
func (t *Trellis) LogLikelihood(s *corpus.Sentence) float64 {
	t.decoder.Beam = sumBeam
	return t.decoder.Forward(t) + t.logSpelling(s)
}

// Expect is LogLikelihood, and passes visit the posteriors of the arcs, as
// [hmm.Decoder.Expect] does.
func (t *Trellis) Expect(s *corpus.Sentence, visit func(i int, from []hmm.Node, xi []float64)) (float64, error) {
	t.decoder.Beam = sumBeam
	logWeight, err := t.decoder.Expect(t, visit)
	return logWeight + t.logSpelling(s), err
}

// logSpelling returns the log of the probability that the unknown words of s are
// spelled as they are. The trellis only knows that each is some unknown word.
func (t *Trellis) logSpelling(s *corpus.Sentence) (sum float64) {
	for i := range s.Tokens {
		if t.Unknown(i) {
			t.folded = word.Fold(t.folded[:0], s.Tokens[i].Text)
			sum += t.tables.Spelling().LogProbability(t.folded)
		}
	}
	return sum
}
