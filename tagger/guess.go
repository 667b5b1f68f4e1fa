package tagger

import (
	"encoding/binary"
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
	maxOpen     = 256
	weightScale = 24
	maxFeatures = 256 // more could overflow a sum of weights
)

// stride returns the length of a row of weights.
func (g *guesser) stride() int { return (len(g.open) + 7) &^ 7 }

// falloff holds how likely a label is beside the best, by how far behind it is.
var falloff = sync.OnceValue(func() (table *[512]float32) {
	table = new([512]float32)
	for i := range table {
		table[i] = float32(math.Exp(-float64(i) / weightScale))
	}
	return table
})

// guess sets p to the probability of each open state, given the features.
func (g *guesser) guess(p []float32, features []hash) {
	// Eight weights are added at once, as two words of four 16-bit lanes.
	const lanes = 0x00ff00ff00ff00ff
	var sums [maxOpen / 8]struct{ even, odd uint64 }
	stride := g.stride()
	for _, f := range features[:min(len(features), maxFeatures)] {
		row := g.index.find(f, nil)
		if row < 0 {
			continue
		}
		weights := g.weights[row*stride:][:stride]
		for i := range stride / 8 {
			eight := binary.LittleEndian.Uint64(weights[8*i:])
			sums[i].even += eight & lanes
			sums[i].odd += eight >> 8 & lanes
		}
	}
	var scores [maxOpen]uint16
	for i, sum := range sums[:stride/8] {
		for lane := range 4 {
			scores[8*i+2*lane], scores[8*i+2*lane+1] = uint16(sum.even>>(16*lane)), uint16(sum.odd>>(16*lane))
		}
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
