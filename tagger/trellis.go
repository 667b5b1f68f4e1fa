package tagger

import (
	"math"

	"github.com/hmmtag/hmmtag/hmm"
)

// A trellis describes one sentence to package hmm. Its last position is the
// boundary that ends the sentence.
type trellis struct {
	window
	states    int
	columns   [][]candidate // two boundaries, the words, and a boundary
	firstVerb int           // the position of the first word that is likely to be one
	weights   []float64
	warmth    float32 // keeps the compiler from dropping the work of warm
}

var boundaryColumn = []candidate{{state: boundary, weight: 1}}

func (t *trellis) Len() int         { return len(t.columns) - 2 }
func (t *trellis) Order() hmm.Order { return hmm.SecondOrder }

// column returns the candidates at a position, which may be just outside the sentence.
func (t *trellis) column(i int) []candidate { return t.columns[i+2] }

func (t *trellis) Step(i int, from []hmm.Node, s *hmm.Step) {
	columns := t.columns[i:][:3]
	before, last, next := columns[0], columns[1], columns[2]
	weights := resize(t.weights, len(from)*len(next))
	s.Width, s.Arcs, t.weights = len(next), weights, weights
	pairs, factors := t.pairsAt(i), t.factors
	for _, node := range from {
		b := last[node.State]
		arcs := t.arcs[t.row(pairs, before[node.Prev].state, b.state)*t.states:]
		row := weights[:len(next)]
		for j, c := range next {
			row[j] = float64(arcs[c.state].weight()*factors.factor(b.right, c.state)) * float64(c.weight*factors.factor(c.left, b.state))
		}
		weights = weights[len(next):]
	}
}

// warm brings the weights of the likeliest path into the processor's cache.
// Here the reads overlap; in Step, each would wait for the position before.
func (t *trellis) warm() {
	var sum float32
	a, b := boundaryColumn[0], boundaryColumn[0]
	for i, column := range t.columns[2:] {
		c := column[0]
		sum += t.arcs[t.row(t.pairsAt(i), a.state, b.state)*t.states+int(c.state)].weight() + math.Float32frombits((t.factors[b.right+c.state]|t.factors[c.left+b.state])&floatOne)
		a, b = b, c
	}
	t.warmth = sum
}

// pairsAt returns the pairs by which to enter a position. The last two states
// speak for themselves, since a pair with a verb has no verbless row.
func (t *trellis) pairsAt(i int) []uint32 {
	if i-2 <= t.firstVerb {
		return t.verblessPairs
	}
	return t.pairs
}

// weigh returns the two parts of the weight of going on from state a and b to c,
// at position i. Step does the same for many arcs at once.
func (t *trellis) weigh(i int, a uint32, b, c *candidate) (transition, emission float32) {
	arcs := t.arcs[t.row(t.pairsAt(i), a, b.state)*t.states:]
	return arcs[c.state].weight() * t.factors.factor(b.right, c.state), c.weight * t.factors.factor(c.left, b.state)
}
