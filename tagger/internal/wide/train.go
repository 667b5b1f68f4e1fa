package wide

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
)

const (
	learningRate = 0.3
	damping      = 20
	dropout      = 0.2 // the share of features hidden at each step
	localShare   = 0.3 // of the likelihood of each word by itself, in the mixture
)

// A Learner fits weights by stochastic gradient descent. Since a score has two
// uses, it maximises a mixture of two log-likelihoods of the right states: that of
// the whole trellis, as for a conditional random field, and that of each word by
// itself. For both, the gradient is a state's probability, less 1 if it is right.
type Learner struct {
	weights *logistic.Learner
	extractor
	random   *rand.Rand
	examples []example // for the last sentence
	rescored []emission.Candidate
}

// An example is a word with several candidates.
type example struct {
	position int
	features [numFeatures]uint32
	shown    int // of the features
	states   [emission.MaxCandidates]uint32
	local    [emission.MaxCandidates]float32 // their probabilities without the trellis
	width    int
}

// NewLearner returns a Learner that starts from the given weights.
func NewLearner(start logistic.Table, labels label.Set) *Learner {
	return &Learner{
		weights:   start.Learner(1 - dropout),
		extractor: newExtractor(start, labels), random: rand.New(rand.NewPCG(1, 0)),
	}
}

// Weights returns the weights so far. With no dropout, each must count for less.
func (l *Learner) Weights() logistic.Table { return l.weights.Table(1 - dropout) }

// Rescore is like [Rescorer.Rescore], and keeps all candidates.
func (l *Learner) Rescore(s *Sentence) {
	l.load(s)
	l.examples, l.rescored = l.examples[:0], l.rescored[:0]
	for i, column := range s.Columns {
		if len(column) == 1 {
			continue
		}
		l.examples = append(l.examples, example{position: i, width: len(column)})
		e := &l.examples[len(l.examples)-1]
		l.features(&e.features, i)
		for _, f := range e.features {
			if l.random.Float32() >= dropout {
				e.features[e.shown] = f
				e.shown++
			}
		}
		for k, c := range column {
			e.states[k] = uint32(c.State)
		}
		scores := e.local[:e.width]
		l.weights.AddWeights(scores, e.features[:e.shown], e.states[:e.width])
		start, top := len(l.rescored), slices.Max(scores)
		for k, c := range column {
			c.Weight *= float32(math.Exp(scoreWeight * float64(max(scores[k]-top, -40))))
			l.rescored = append(l.rescored, c)
			scores[k] += float32(c.LogOdds) / logistic.Scale
		}
		logistic.Softmax(scores)
		s.Columns[i] = l.rescored[start:]
	}
}

// Update learns from the sentence last rescored, given the posteriors of its
// trellis and the right state of each word.
func (l *Learner) Update(posteriors [][]float64, right []uint32) {
	for n := range l.examples {
		e := &l.examples[n]
		states, gradient := e.states[:e.width], e.local[:e.width]
		answer := slices.Index(states, right[e.position])
		if answer < 0 {
			continue
		}
		for k, p := range posteriors[e.position] {
			gradient[k] = localShare*gradient[k] + (1-localShare)*float32(p)
		}
		if gradient[answer]--; gradient[answer] < -0.002 {
			l.weights.Descend(gradient, e.features[:e.shown], states, learningRate, damping)
		}
	}
}
