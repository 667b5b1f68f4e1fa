// Package guesser estimates the state of a rare or unknown word from its
// spelling and from related words, by logistic regression:
//
//	P(t | word) ∝ exp Σ weight(f, t), over the word's features f
package guesser

import (
	"math"
	"slices"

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

// A Guess is a likely state of a word, in two bytes.
type Guess struct {
	Place uint8 // in [Model.Open]
	Cost  uint8 // -log P(state | word) × weightScale
}

// NoGuess fills the rest of a list that has fewer guesses than room for them.
var NoGuess = Guess{Cost: math.MaxUint8}

// maxCost leaves out the states with a probability under 1e-4.
const maxCost = 9.25 * weightScale

// Probability returns P(state | word).
func (g Guess) Probability() float32 { return probabilities[g.Cost] }

var probabilities = func() (byCost [256]float32) {
	for cost := range len(byCost) - 1 {
		byCost[cost] = float32(math.Exp(-float64(cost) / weightScale))
	}
	return byCost
}()

// A Guesser applies a Model. It holds buffers, so each goroutine needs its own.
type Guesser struct {
	model *Model
	extractor
	rows    [maxFeatures]uint32
	sums    [maxOpen]int16
	guesses [maxOpen]Guess
}

// New returns a Guesser that looks for related words in v.
func (m *Model) New(v *vocab.Vocabulary) *Guesser {
	return &Guesser{model: m, extractor: extractor{vocab: v, inflections: m.inflections}}
}

// Guess returns at most n states for a folded word whose ID is w, the likeliest
// first. The result is valid until the next call.
func (g *Guesser) Guess(folded []byte, w, n int) []Guess {
	sums := g.score(folded, w)
	// Keep the states that are near enough to the best, and sort them by insertion.
	best, found := int(slices.Max(sums)), 0
	for i, sum := range sums {
		if g.guesses[uint8(found)] = (Guess{uint8(i), uint8(best - int(sum))}); best-int(sum) <= maxCost {
			found++
		}
	}
	guesses := g.guesses[:found]
	var total float32
	for i, guess := range guesses {
		total += guess.Probability()
		for ; i > 0 && guesses[i-1].Cost > guess.Cost; i-- {
			guesses[i] = guesses[i-1]
		}
		guesses[i] = guess
	}
	// Softmax divides by the total, which adds the same to each cost.
	added := int(math.Log(float64(total))*weightScale + 0.5)
	for i := range guesses {
		if i == n || int(guesses[i].Cost)+added > maxCost {
			return guesses[:i]
		}
		guesses[i].Cost += uint8(added)
	}
	return guesses
}

// score returns the sum of the word's weights for each open state.
func (g *Guesser) score(folded []byte, w int) []int16 {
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
	sums := g.sums[:len(g.model.Open)]
	clear(sums)
	for i := 0; i < len(sums) && n > 0; i += logistic.Lanes {
		logistic.SumRows((*[logistic.Lanes]int16)(g.sums[i:]), g.model.weights[i:], g.rows[:n])
	}
	return sums
}
