package tagger

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"unicode/utf8"
)

const (
	guessPasses  = 8
	guessRate    = 0.2
	guessDropout = 0.4 // the share of features hidden at each step
	minSightings = 3   // a feature of fewer words is dropped
	maxEndings   = 8
	openCoverage = 0.99 // the share of examples whose labels can be guessed
)

// An example asks the guesser for one sense of a word.
type example struct {
	features []int32
	label    int // a state, and later a place among the open states
	count    float32
	others   float32 // sightings of the sense that would answer without a guess
}

// trainGuesser fits a guesser to the words of v.
func trainGuesser(v *vocabulary, endings []string, states int) guesser {
	examples, features := gatherExamples(v, endings)
	g := guesser{open: openStates(examples, states), index: newIndex(features)}
	for i := range examples {
		examples[i].label = slices.Index(g.open, uint32(examples[i].label))
	}
	examples = slices.DeleteFunc(examples, func(e example) bool { return e.label < 0 })

	width, stride := len(g.open), g.stride()
	weights := fitWeights(examples, len(features), width)
	g.weights = make([]byte, len(features)*stride)
	for i, w := range weights {
		// All features count from now on, so each must count for less.
		steps := math.Round(float64(w) * (1 - guessDropout) * weightScale)
		g.weights[i/width*stride+i%width] = byte(128 + max(-128, min(steps, 127)))
	}
	return g
}

// gatherExamples poses each sense as if one sighting of it were new, and each
// rare word as if it were unknown. It numbers the features that are worth keeping.
func gatherExamples(v *vocabulary, endings []string) (examples []example, kept []hash) {
	type sightings struct{ words, last int }
	var all []hash
	var seen []sightings
	numbers := map[hash]int32{}
	d := describer{vocabulary: v, endings: endings}
	add := func(w int, e example) {
		e.features = make([]int32, len(d.features))
		for i, f := range d.features {
			n, ok := numbers[f]
			if !ok {
				n, numbers[f] = int32(len(all)), int32(len(all))
				all, seen = append(all, f), append(seen, sightings{last: noWord})
			}
			if e.features[i] = n; seen[n].last != w {
				seen[n] = sightings{seen[n].words + 1, w}
			}
		}
		examples = append(examples, e)
	}
	rare := rareCount(v)
	for w := range v.numWords() {
		senses, total := v.sensesOf(w)
		if total == 0 {
			continue
		}
		d.describe(v.spelling(w), w)
		spelling := len(d.features)
		for _, s := range senses {
			if s.count < min(total/10, 1) {
				continue
			}
			d.features = d.features[:spelling]
			d.describeOwn(senses, s.state)
			add(w, example{label: int(s.state), count: s.count, others: max(s.count-1, 0)})
			if total > 1 && total <= rare {
				d.features = d.features[:spelling]
				d.describeOwn(nil, boundary)
				add(w, example{label: int(s.state), count: s.count / total})
			}
		}
	}

	renumbered := make([]int32, len(all))
	for n, f := range all {
		if renumbered[n] = -1; seen[n].words >= minSightings {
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
func rareCount(v *vocabulary) float32 {
	var totals []float32
	for w := range v.numWords() {
		if _, total := v.sensesOf(w); total > 0 {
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
		counts[e.label]++
	}
	for s := range open {
		open[s] = uint32(s)
	}
	slices.SortStableFunc(open, func(a, b uint32) int { return counts[b] - counts[a] })
	n := 0
	for covered := 0; n < min(states, maxOpen) && counts[open[n]] > 0; n++ {
		if n%lanes == 0 && float64(covered) >= openCoverage*float64(len(examples)) {
			break
		}
		covered += counts[open[n]]
	}
	return open[:n]
}

// fitWeights runs stochastic gradient descent, and returns a row of weights for
// each feature. What it maximises is the probability of the guess mixed with the
// word's own counts, so an example matters only as far as those fail it.
func fitWeights(examples []example, features, width int) []float32 {
	weights := make([]float32, features*width)
	moved := make([]float32, features) // busy features take smaller steps
	p := make([]float32, width)
	random := rand.New(rand.NewPCG(1, 0))
	var shown []int32
	step, steps := 0, guessPasses*len(examples)
	for range guessPasses {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			shown = shown[:0]
			clear(p)
			for _, f := range e.features {
				if random.Float64() >= guessDropout {
					shown = append(shown, f)
					addScaled(p, weights[int(f)*width:], 1)
				}
			}
			softmax(p)
			guessed := guessWeight*p[e.label] + 1e-20
			blame := e.count * guessed / (e.others + guessed)
			p[e.label]--
			var size float32
			for _, slope := range p {
				size += slope * slope
			}
			rate := guessRate * blame * float32(steps-step) / float32(steps)
			for _, f := range shown {
				moved[f] += size * blame * blame
				damping := math.Sqrt(math.Sqrt(float64(1 + moved[f]/10)))
				addScaled(weights[int(f)*width:][:width], p, -rate/float32(damping))
			}
			step++
		}
	}
	return weights
}

func addScaled(dst, src []float32, scale float32) {
	for i, x := range src[:len(dst)] {
		dst[i] += scale * x
	}
}

func softmax(p []float32) {
	best, total := slices.Max(p), float32(0)
	for i := range p {
		p[i] = float32(math.Exp(float64(max(p[i]-best, -30))))
		total += p[i]
	}
	for i := range p {
		p[i] /= total
	}
}

// commonEndings returns the endings that most often make one word of v from another.
func commonEndings(v *vocabulary) []string {
	counts := map[string]int{}
	for w := range v.numWords() {
		if _, total := v.sensesOf(w); total == 0 {
			continue
		}
		text := v.spelling(w)
		for k := len(text) - 1; k > shortestStem && k >= len(text)-longestEnding; k-- {
			if utf8.Valid(text[k:]) && v.find(text[:k]) != noWord {
				counts[string(text[k:])]++
			}
		}
	}
	endings := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	return endings[:min(len(endings), maxEndings)]
}
