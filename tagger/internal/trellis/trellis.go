// Package trellis lays out a sentence for package hmm to decode: a column of
// candidate states for each word, and the weights of the arcs between them.
package trellis

import (
	"math"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/transition"
	"github.com/hmmtag/hmmtag/tagger/internal/wide"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// Options restrict the candidates of words.
type Options struct {
	Lexicon  emission.Lexicon
	KeepTags bool // hold each word to the tags that it has
}

// A Trellis is the [hmm.Trellis] of the sentence last loaded. It has a position
// for each word, and one for the boundary after them. It keeps buffers and a
// cache of words, so each goroutine needs its own.
type Trellis struct {
	tables        *tables.Tables
	transitions   *transition.Model
	options       Options
	scorer        *emission.Scorer
	cache         cache
	decoder       hmm.Decoder
	rescorer      *wide.Rescorer // nil if the model has no wide-context weights
	tempered      bool           // see Rescore
	ambiguousPart ambiguousPart

	// These have an element for each word.
	keys       []key
	forms      []uint32 // numbers in the cache
	traits     []word.Traits
	shapes     []word.Shape
	signatures []word.Signature
	sentence   wide.Sentence
	path       []int32

	columns [][]emission.Candidate // two boundaries, the words, and a boundary

	likely []uint8 // how many at the start of each column Viterbi considers

	folded     []byte
	weights    []float64
	posteriors [][]float64
	cells      []float64 // the memory of posteriors
}

// New returns an empty Trellis.
func New(t *tables.Tables, o Options) *Trellis {
	trellis := &Trellis{tables: t, transitions: t.Transitions, options: o, scorer: t.NewScorer(), cache: newCache()}
	if t.Wide != nil {
		trellis.rescorer = wide.NewRescorer(t.Wide, t.Labels)
	}
	return trellis
}

var boundaryColumn = []emission.Candidate{{State: label.Boundary, Weight: 1}}

// Len returns the number of words, plus one.
func (t *Trellis) Len() int { return len(t.columns) - 2 }

// Order returns hmm.SecondOrder.
func (t *Trellis) Order() hmm.Order { return hmm.SecondOrder }

// Column returns the candidates at a position, which may be just outside the sentence.
func (t *Trellis) Column(i int) []emission.Candidate { return t.columns[i+2] }

// Shape returns the shape of word i.
func (t *Trellis) Shape(i int) word.Shape { return t.shapes[i] }

// Sentence returns the words, whose columns the caller may replace.
func (t *Trellis) Sentence() *wide.Sentence {
	t.sentence = wide.Sentence{Signatures: t.signatures, Shapes: t.shapes, Columns: t.columns[2 : 2+len(t.shapes)]}
	return &t.sentence
}

// Rescore applies the model's wide-context weights, as [wide.Rescorer.Rescore]
// does. After that, the weight of a path is no longer a probability.
//
// The weights repeat some of what the counts know, which makes the trellis too
// sure of itself. So [Trellis.Step] then raises each arc to the power 3/4. That
// calibrates the posteriors, and leaves the paths in the same order.
func (t *Trellis) Rescore(keepAll bool) {
	if t.tempered = t.rescorer != nil; t.tempered {
		t.rescorer.Rescore(t.Sentence(), t.likely[2:], keepAll)
	}
}

// Form returns a number for the spelling of word i. While Generation stays the
// same, so does the number.
func (t *Trellis) Form(i int) uint32 { return t.forms[i] }

// Generation returns how often the numbers of forms have been reused.
func (t *Trellis) Generation() int { return t.cache.generation }

// Unknown reports whether word i was never seen in training.
func (t *Trellis) Unknown(i int) bool {
	return !t.tables.Vocab.Seen(int(t.cache.forms[t.forms[i]].id))
}

// Step gives the arcs into position i. From candidates a and b to c, the weight is
//
//	transition(a, b, c) × right(b, c) × emission(c) × left(c, b)
func (t *Trellis) Step(i int, from []hmm.Node, s *hmm.Step) {
	if t.step(i, t.Column(i), from, s); t.tempered {
		for k, weight := range s.Arcs {
			root := math.Sqrt(weight)
			s.Arcs[k] = root * math.Sqrt(root)
		}
	}
}

func (t *Trellis) step(i int, next []emission.Candidate, from []hmm.Node, s *hmm.Step) {
	before, last := t.columns[i], t.columns[i+1]
	weights := resize(t.weights, len(from)*len(next))
	s.Width, s.Arcs, t.weights = len(next), weights, weights
	m := t.transitions
	for _, node := range from {
		b := &last[node.State]
		transitions := m.After(before[node.Prev].State, b.State)
		row := weights[:len(next)]
		for j := range next {
			c := &next[j]
			row[j] = float64(transitions.Weight(c.State)*m.Right(b, c.State)) * float64(c.Weight*m.Left(c, b.State))
		}
		weights = weights[len(next):]
	}
}

// Arc returns the two halves of the weight that [Trellis.Step] gives to the arc
// that leaves a path for candidate k of position i.
func (t *Trellis) Arc(path []int32, i, k int) (transition, emission float64) {
	a, b, c := &boundaryColumn[0], &boundaryColumn[0], &t.Column(i)[k]
	if i > 1 {
		a = &t.Column(i - 2)[path[i-2]]
	}
	if i > 0 {
		b = &t.Column(i - 1)[path[i-1]]
	}
	m := t.transitions
	return float64(m.After(a.State, b.State).Weight(c.State) * m.Right(b, c.State)), float64(c.Weight * m.Left(c, b.State))
}
