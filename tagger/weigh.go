package tagger

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

const (
	guessWeight   = 1.8   // the guess counts as this many sightings
	minShare      = 0.005 // of the likeliest candidate, for another to be kept
	maxCandidates = 16
	whim          = 0.1 // how often a word's shape owes nothing to the word, as in "SHE did"
)

// A candidate is a state that a word may have.
type candidate struct {
	state       uint32
	weight      float32
	left, right uint32 // rows of factors
}

// A weigher works out the candidates of words.
type weigher struct {
	m *Model
	describer
	guesses    []float32
	rows       [maxFeatures]uint32
	candidates []candidate
}

func (m *Model) newWeigher() *weigher {
	return &weigher{
		m:         m,
		describer: describer{vocabulary: &m.vocabulary, endings: m.head.Endings},
		guesses:   make([]float32, len(m.guesser.open)),
	}
}

// count returns the smoothed count of a folded word, whose number is w, with each
// state that it can have, its senses first. An unknown word gets the count of
// all unknown words together.
func (k *weigher) count(text []byte, w int) []candidate {
	senses, total := k.sensesOf(w)
	k.describe(text, w)
	k.describeOwn(senses, boundary)
	k.m.guesser.guess(k.guesses, k.features, k.rows[:])

	scale := total / (total + guessWeight)
	if total == 0 {
		scale = float32(k.m.head.Unknown) / guessWeight
	}
	open := k.m.guesser.open
	list := k.candidates[:0]
	for _, s := range senses {
		if i := slices.Index(open, s.state); i >= 0 {
			s.count += guessWeight * k.guesses[i]
			k.guesses[i] = 0
		}
		list = append(list, candidate{s.state, scale * s.count, s.left, s.right})
	}
	for i, p := range k.guesses {
		if p > 0 {
			list = append(list, candidate{state: open[i], weight: scale * guessWeight * p})
		}
	}
	k.candidates = list
	return list
}

// weigh returns the likely candidates of a word in a shape, best first, with
// P(word, shape | state) for weights. If any label fits one of the allowed
// tags, only such labels are candidates.
func (k *weigher) weigh(text []byte, w int, in shape, allowed []corpus.Tags) []candidate {
	list := k.count(text, w)
	senses, _ := k.sensesOf(w)
	priors := k.m.shapePriors[int(in)*len(k.m.head.Labels):]
	for i := range list {
		p := priors[list[i].state]
		if i < len(senses) {
			p = shapeProbability(k.shapesOf(w, i), in, p)
		}
		list[i].weight *= p
	}
	if len(allowed) > 0 {
		list = k.restrict(list, allowed)
	}
	list = prune(list)
	for i := range list {
		c := &list[i]
		c.weight *= k.m.scales[c.state]
		for j := range senses {
			if senses[j].state == c.state {
				c.weight *= senses[j].scale
			}
		}
	}
	return list
}

// shapeProbability returns the probability of a shape's variant in its setting,
// by Witten-Bell from the shapes that a sense was seen in.
func shapeProbability(seen []shapeCount, in shape, prior float32) float32 {
	var own, total, distinct float32
	for _, s := range seen {
		if shape(s.shape).setting() == in.setting() {
			total += s.count
			distinct += min(s.count, 1)
			if shape(s.shape) == in {
				own = s.count
			}
		}
	}
	if total == 0 {
		return prior
	}
	distinct = max(distinct, 1)
	return (1-whim)*(own+distinct*prior)/(total+distinct) + whim*prior
}

// prune keeps the likeliest candidates, and sorts them.
func prune(list []candidate) []candidate {
	// Weights are compared by their bits, which sort as they do and need no branch.
	var best uint32
	for i := range list {
		best = max(best, math.Float32bits(list[i].weight))
	}
	n, least := 0, min(best, math.Float32bits(math.Float32frombits(best)*minShare))
	for _, c := range list {
		list[n] = c
		n += bit(math.Float32bits(c.weight) >= least)
	}
	for i := 1; i < n; i++ {
		for j := i; j > 0 && list[j].weight > list[j-1].weight; j-- {
			list[j], list[j-1] = list[j-1], list[j]
		}
	}
	return list[:min(n, maxCandidates)]
}
