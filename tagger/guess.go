package tagger

import (
	"math"
	"sync"
)

// A guesser is a logistic regression from a word's features to its label.
type guesser struct {
	open    []uint32 // the states that it chooses among
	index   index    // from features to rows of weights
	weights []byte   // in steps of 1/weightScale, plus 128
}

const (
	maxOpen     = 4 * lanes
	weightScale = 24
	maxFeatures = 256 // more could overflow a sum of weights
)

// stride returns the length of a row of weights.
func (g *guesser) stride() int { return (len(g.open) + lanes - 1) / lanes * lanes }

// falloff holds how likely a label is beside the best, by how far behind it is.
var falloff = sync.OnceValue(func() (table *[512]float32) {
	table = new([512]float32)
	for i := range table {
		table[i] = float32(math.Exp(-float64(i) / weightScale))
	}
	return table
})

// guess sets p to the probability of each open state, given the features. The
// rows are room for maxFeatures numbers.
func (g *guesser) guess(p []float32, features []hash, rows []uint32) {
	features = features[:min(len(features), maxFeatures)]
	g.index.findAll(rows, features)
	n, stride := 0, uint32(g.stride())
	for _, row := range rows[:len(features)] {
		rows[n] = (row - 1) * stride
		n += bit(row != 0)
	}
	var scores [maxOpen]uint16
	for i := 0; i < len(p) && n > 0; i += lanes {
		sumRows((*[lanes]uint16)(scores[i:]), g.weights[i:], rows[:n])
	}
	var best uint16
	for _, score := range scores[:len(p)] {
		best = max(best, score)
	}
	var total float32
	table := falloff()
	for i, score := range scores[:len(p)] {
		p[i] = table[min(int(best-score), len(table)-1)]
		total += p[i]
	}
	scale := 1 / total
	for i := range p {
		p[i] *= scale
	}
}

func (g *guesser) valid(states int) bool {
	for _, state := range g.open {
		if state == boundary || uint(state) >= uint(states) {
			return false
		}
	}
	return len(g.open) > 0 && len(g.open) <= maxOpen && g.index.valid(len(g.weights)/g.stride())
}
