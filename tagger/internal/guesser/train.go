package guesser

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

const (
	epochs       = 8
	learningRate = 2
	damping      = 100
	dropout      = 0.4  // the share of features hidden at each step
	minWords     = 3    // a feature of fewer words is dropped
	openCoverage = 0.98 // the least share of examples whose states can be guessed; the rest of a row is filled too
)

// An example asks the guesser for one entry of a word.
type example struct {
	features []int32
	answer   int // a state, and later a place among the open states
	count    float32
	others   float32 // the count that is not hidden
}

// Train fits a model to the words of v. Its guess is to be added to a word's own
// counts with the given weight.
func Train(v *vocab.Vocabulary, states int, pseudoCount float32) *Model {
	inflections := findInflections(v)
	examples, features := gatherExamples(v, inflections)
	m := &Model{Open: openStates(examples, states), inflections: inflections, index: hashing.NewIndex(features)}
	for i := range examples {
		examples[i].answer = slices.Index(m.Open, uint32(examples[i].answer))
	}
	examples = slices.DeleteFunc(examples, func(e example) bool { return e.answer < 0 })

	width, stride := len(m.Open), m.stride()
	weights := fitWeights(examples, len(features), width, pseudoCount)
	m.weights = make([]byte, len(features)*stride)
	for i, w := range weights {
		// There is no dropout from now on, so each feature must count for less.
		steps := math.Round(float64(w) * (1 - dropout) * weightScale)
		m.weights[i/width*stride+i%width] = byte(int8(max(-128, min(steps, 127))))
	}
	return m
}

// gatherExamples makes examples by leaving one out: it asks for each entry with
// one occurrence of it hidden, and for each rare word with all of them hidden.
// It numbers the features that are worth keeping.
func gatherExamples(v *vocab.Vocabulary, inflections inflections) (examples []example, kept []hashing.Hash) {
	type occurrences struct{ words, last int }
	var all []hashing.Hash
	var seen []occurrences
	numbers := map[hashing.Hash]int32{}
	x := extractor{vocab: v, inflections: inflections}
	add := func(w int, e example) {
		e.features = make([]int32, len(x.features))
		for i, f := range x.features {
			n, ok := numbers[f]
			if !ok {
				n, numbers[f] = int32(len(all)), int32(len(all))
				all, seen = append(all, f), append(seen, occurrences{last: vocab.Unknown})
			}
			if e.features[i] = n; seen[n].last != w {
				seen[n] = occurrences{seen[n].words + 1, w}
			}
		}
		examples = append(examples, e)
	}
	rare := rareCount(v)
	for w := range v.Len() {
		entries, total := v.Entries(w)
		if total == 0 {
			continue
		}
		x.extract(v.Spelling(w), w)
		spelling := len(x.features)
		for _, s := range entries {
			if s.Count < min(total/10, 1) {
				continue
			}
			x.features = x.features[:spelling]
			x.addOwnStates(entries, s.State)
			add(w, example{answer: int(s.State), count: s.Count, others: max(s.Count-1, 0)})
			if total > 1 && total <= rare {
				x.features = x.features[:spelling]
				x.addOwnStates(nil, label.Boundary)
				add(w, example{answer: int(s.State), count: s.Count / total})
			}
		}
	}

	renumbered := make([]int32, len(all))
	for n, f := range all {
		if renumbered[n] = -1; seen[n].words >= minWords {
			renumbered[n], kept = int32(len(kept)), append(kept, f)
		}
	}
	for i := range examples {
		e := &examples[i]
		for k, n := range e.features {
			e.features[k] = renumbered[n]
		}
		e.features = slices.DeleteFunc(e.features, func(n int32) bool { return n < 0 })
	}
	return examples, kept
}

// rareCount returns the count up to which a word is like an unknown one.
func rareCount(v *vocab.Vocabulary) float32 {
	var totals []float32
	for w := range v.Len() {
		if _, total := v.Entries(w); total > 0 {
			totals = append(totals, total)
		}
	}
	slices.Sort(totals)
	return max(10, totals[len(totals)*3/4])
}

// openStates returns the states that nearly all the examples have.
func openStates(examples []example, states int) []uint32 {
	if len(examples) == 0 {
		return []uint32{1} // the commonest, since an unknown word must have some state
	}
	counts, open := make([]int, states), make([]uint32, states)
	for _, e := range examples {
		counts[e.answer]++
	}
	for s := range open {
		open[s] = uint32(s)
	}
	slices.SortStableFunc(open, func(a, b uint32) int { return counts[b] - counts[a] })
	n := 0
	for covered := 0; n < min(states, maxOpen) && counts[open[n]] > 0; n++ {
		if n%logistic.Lanes == 0 && float64(covered) >= openCoverage*float64(len(examples)) {
			break
		}
		covered += counts[open[n]]
	}
	return open[:n]
}

// fitWeights runs stochastic gradient descent, and returns a row of weights for
// each feature. It maximises the likelihood of the smoothed counts,
//
//	Σ count × log(others + pseudoCount × P(answer | features))
//
// so an example matters only as far as the word's own counts fail it.
func fitWeights(examples []example, features, width int, pseudoCount float32) []float32 {
	learner := logistic.New(features * width)
	p := make([]float32, width)
	random := rand.New(rand.NewPCG(1, 0))
	var active []uint32
	step, steps := 0, epochs*len(examples)
	for range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			active = active[:0]
			for _, f := range e.features {
				if random.Float64() >= dropout {
					active = append(active, uint32(int(f)*width))
				}
			}
			clear(p)
			learner.Predict(p, active, nil)
			guessed := pseudoCount*p[e.answer] + 1e-20
			learner.Update(p, active, nil, logistic.Example{
				Answer: e.answer, Importance: e.count * guessed / (e.others + guessed),
				Rate: learningRate * float32(steps-step) / float32(steps), Damping: damping,
			})
			step++
		}
	}
	return learner.Weights
}
