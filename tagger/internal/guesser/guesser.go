// Package guesser estimates the state of a rare or unknown word from its
// spelling and from related words, by logistic regression:
//
//	P(t | word) ∝ exp Σ weight(f, t), over the word's features f
package guesser

import (
	"math"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Model holds the weights of the regression.
type Model struct {
	Open []uint32 // the states that it chooses among: the open classes

	inflections inflections
	index       hashing.Index // from a feature to its row of weights
	weights     []byte        // each is a signed byte: weight × weightScale
}

const (
	maxOpen     = 8 * logistic.Lanes
	weightScale = 24
	maxFeatures = 256 // more could overflow a sum of weights
)

// stride returns the length of a row of weights.
func (m *Model) stride() int {
	return (len(m.Open) + logistic.Lanes - 1) / logistic.Lanes * logistic.Lanes
}

// Part is the section that holds m.
func (m *Model) Part() modelfile.Part {
	return modelfile.Part{Name: "guesser", Version: 1, Fields: func(c *modelfile.Codec) {
		modelfile.Table(c, &m.Open)
		modelfile.JSON(c, &m.inflections)
		modelfile.Table(c, &m.index)
		c.Bytes(&m.weights)
	}}
}

// Valid reports whether every reference in m is within bounds.
func (m *Model) Valid(states int) bool {
	for _, state := range m.Open {
		if state == label.Boundary || uint(state) >= uint(states) {
			return false
		}
	}
	return len(m.Open) > 0 && len(m.Open) <= maxOpen && len(m.inflections.Endings) <= maxEndings && len(m.inflections.Tails) <= maxTails && m.index.Valid(len(m.weights)/m.stride())
}

// A Guesser applies a Model. It holds buffers, so each goroutine needs its own.
type Guesser struct {
	model *Model
	extractor
	rows [maxFeatures]uint32
	p    []float32
}

// New returns a Guesser that looks for related words in v.
func (m *Model) New(v *vocab.Vocabulary) *Guesser {
	return &Guesser{model: m, extractor: extractor{vocab: v, inflections: m.inflections}, p: make([]float32, len(m.Open))}
}

// negativeExp holds exp(-i / weightScale) at i.
var negativeExp = sync.OnceValue(func() (table *[512]float32) {
	table = new([512]float32)
	for i := range table {
		table[i] = float32(math.Exp(-float64(i) / weightScale))
	}
	return table
})

// Guess returns the probability of each open state for a folded word whose ID
// is w. The caller may change the result, which is valid until the next call.
func (g *Guesser) Guess(folded []byte, w int) []float32 {
	entries, _ := g.vocab.Entries(w)
	g.extract(folded, w)
	g.addOwnStates(entries, label.Boundary)
	features := g.features[:min(len(g.features), maxFeatures)]

	// Find where each feature's weights start, and drop those that have none.
	g.model.index.FindAll(g.rows[:], features)
	n, stride := 0, uint32(g.model.stride())
	for _, row := range g.rows[:len(features)] {
		g.rows[n] = (row - 1) * stride
		n += int(min(row, 1))
	}
	var sums [maxOpen]int16
	for i := 0; i < len(g.p) && n > 0; i += logistic.Lanes {
		logistic.SumRows((*[logistic.Lanes]int16)(sums[i:]), g.model.weights[i:], g.rows[:n])
	}

	// Softmax: p[i] = exp(sum[i] - best) / total.
	best := slices.Max(sums[:len(g.p)])
	var total float32
	p, table := g.p, negativeExp()
	for i, sum := range sums[:len(p)] {
		p[i] = table[min(int(best)-int(sum), len(table)-1)]
		total += p[i]
	}
	scale := 1 / total
	for i := range p {
		p[i] *= scale
	}
	return p
}
