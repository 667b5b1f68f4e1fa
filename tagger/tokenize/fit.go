package tokenize

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
)

// The settings of the regression, chosen on development data.
const (
	passes       = 8
	learningRate = 1.0
	damping      = 1.0 // keeps a feature's first steps small
	repeatPower  = 0.7 // n sightings of an instance count as n to this power
	leastWeight  = 0.2 // a feature that matters less is not stored
)

// An event is a packed instance with its gold outcome. The outcome takes the top
// byte of attrs, since word classes are not known until the corpus is read.
type event struct{ words, attrs uint64 }

func (e event) outcome() outcome { return outcome(e.attrs >> 56) }

func compareEvents(a, b event) int {
	return cmp.Or(cmp.Compare(a.words, b.words), cmp.Compare(a.attrs, b.attrs))
}

// An example is an event with its features looked up.
type example struct {
	order    uint64 // a hash, to shuffle by
	features []uint32
	task     task
	prior    outcome
	logistic.Example
}

// fit returns the weights that make the events' outcomes likeliest. classes holds
// the classes of words.
func fit(events map[event]uint32, classes classifier) []entry {
	var keys []uint64
	rows := make(map[uint64]uint32) // where each feature's weights start
	examples := make([]example, 0, len(events))
	for _, e := range slices.SortedFunc(maps.Keys(events), compareEvents) {
		at := unpack(e.words, e.attrs)
		classes.lookUpClasses(&at)
		x := example{order: mix(e.words, e.attrs), task: at.task, prior: at.prior(), Example: logistic.Example{
			Answer: int(e.outcome()), Importance: float32(math.Pow(float64(events[e]), repeatPower)),
			Rate: learningRate, Damping: damping,
		}}
		for _, v := range templates[at.task] {
			key := v.feature(at.pack())
			if _, ok := rows[key]; !ok {
				rows[key] = uint32(len(keys) * maxOutcomes)
				keys = append(keys, key)
			}
			x.features = append(x.features, rows[key])
		}
		examples = append(examples, x)
	}
	slices.SortFunc(examples, func(a, b example) int { return cmp.Compare(a.order, b.order) })
	learner := logistic.New(len(keys) * maxOutcomes)
	for range passes {
		for _, x := range examples {
			var scores [maxOutcomes]float32
			scores[x.prior] = priorWeight
			p := scores[:x.task.outcomes()]
			learner.Predict(p, x.features, nil)
			learner.Update(p, x.features, nil, x.Example)
		}
	}
	var entries []entry
	for i, key := range keys {
		if weights := learner.Weights[i*maxOutcomes:][:maxOutcomes]; slices.Max(weights) >= leastWeight {
			entries = append(entries, entry{key, packWeights(weights)})
		}
	}
	return entries
}

// packWeights returns a byte for each weight, as a [classifier] stores them.
func packWeights(weights []float32) (packed uint64) {
	for i, w := range weights {
		packed |= uint64(min(max(math.Round(float64(w)*weightScale)+weightBias, 0), 255)) << (8 * i)
	}
	return packed
}
