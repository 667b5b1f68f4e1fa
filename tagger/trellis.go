package tagger

import "github.com/hmmtag/hmmtag/hmm"

// A trellis describes one sentence to package hmm. Its last position is the
// boundary that ends the sentence.
type trellis struct {
	window
	states  int
	columns [][]candidate // two boundaries, the words, and a boundary
	weights []float64
}

var boundaryColumn = []candidate{{state: boundary, weight: 1}}

func (t *trellis) Len() int         { return len(t.columns) - 2 }
func (t *trellis) Order() hmm.Order { return hmm.SecondOrder }

// column returns the candidates at a position, which may be just outside the sentence.
func (t *trellis) column(i int) []candidate { return t.columns[i+2] }

func (t *trellis) Step(i int, from []hmm.Node, s *hmm.Step) {
	before, last, next := t.column(i-2), t.column(i-1), t.column(i)
	t.weights = resize(t.weights, len(from)*len(next))
	s.Width, s.Arcs = len(next), t.weights
	weights := t.weights
	for _, node := range from {
		b := &last[node.State]
		arcs := t.arcs[t.row(before[node.Prev].state, b.state)*t.states:]
		for j := range next {
			transition, emission := t.weigh(arcs, b, &next[j])
			weights[j] = float64(transition) * float64(emission)
		}
		weights = weights[len(next):]
	}
}

// weigh returns the two parts of the weight of going from b to c, by a row of arcs.
func (w *window) weigh(arcs []float32, b, c *candidate) (transition, emission float32) {
	return arcs[c.state] * w.factors.factor(b.right, c.state), c.weight * w.factors.factor(c.left, b.state)
}

// resize returns a slice of n elements, in the memory of s if that is enough.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, 2*n)
	}
	return s[:n]
}
