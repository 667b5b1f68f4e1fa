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
// until the next call.
func (t *Trellis) Viterbi() []int32 {
	t.path = resize(t.path, t.Len())
	clear(t.path)
	if t.ambiguousPart.reset(t); t.ambiguousPart.Len() > 0 {
		t.decoder.Beam = viterbiBeam
		path, _ := t.decoder.BestPath(&t.ambiguousPart) // smoothing leaves a path, unless the tables are nonsense
		for i, k := range path {
			t.path[t.ambiguousPart.positions[i]] = k
		}
	}
	return t.path
}

// An ambiguousPart is a trellis without the unlikely candidates, and without the
// positions where there is nothing to choose. If a word and the two before it
// have one candidate each, every path takes the same arc there.
type ambiguousPart struct {
	*Trellis
	positions []int32
}

func (s *ambiguousPart) reset(t *Trellis) {
	positions, n := resize(s.positions, t.Len()), 0
	var choices int // a bit for each of the last positions, set if it has several candidates
	for i, likely := range t.likely[2:] {
		choices = choices<<1&7 | min(int(likely)-1, 1)
		positions[n] = int32(i)
		n += min(choices, 1)
	}
	s.Trellis, s.positions = t, positions[:n]
}

func (s *ambiguousPart) Len() int { return len(s.positions) }

func (s *ambiguousPart) Step(i int, from []hmm.Node, step *hmm.Step) {
	i = int(s.positions[i])
	s.step(i, s.Column(i)[:s.likely[i+2]], from, step)
}

// Tag loads s, and returns the labels on its best path.
func (t *Trellis) Tag(s *corpus.Sentence) []corpus.Tags {
	t.Load(s)
	t.Rescore(false)
	labels := make([]corpus.Tags, len(s.Tokens))
	for i, k := range t.Viterbi()[:len(labels)] {
		labels[i] = t.tables.Labels[t.Column(i)[k].State]
	}
	return labels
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

// EachBest passes visit the n best paths, best first, until it returns false. With
// each goes its probability given the sentence. If so many of so long a sentence
// are past the limit of [hmm.Decoder.EachBest], it gives half as many, and so on.
func (t *Trellis) EachBest(n int, visit func(path []int32, probability float64) bool) {
	t.decoder.Beam = 0 // a beam drops just the paths that are wanted here
	total := t.decoder.Forward(t)
	for ; n > 0; n /= 2 {
		if t.decoder.EachBest(t, n, func(path []int32, logWeight float64) bool { return visit(path, min(math.Exp(logWeight-total), 1)) }) == nil {
			return
		}
	}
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
