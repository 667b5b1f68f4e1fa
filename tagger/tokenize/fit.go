package tokenize

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// The settings of the regression, chosen on development data.
const (
	passes       = 8
	learningRate = 1.0
	damping      = 1.0 // δ in AdaGrad's step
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

// A feature is a weight for each outcome, while they are being fitted.
type feature struct {
	key     uint64
	weights [maxOutcomes]float64
	squares float64 // the sum of its squared gradients
}

// A example is an event made ready for fitting.
type example struct {
	order                  uint64
	features               []*feature
	outcomes, prior, right outcome
	weight                 float64
}

// fit returns the weights that make the events' outcomes likeliest.
func fit(events map[event]uint32, wordClasses classifier) []entry {
	var features []*feature
	byKey := make(map[uint64]*feature)
	examples := make([]example, 0, len(events))
	for _, e := range slices.SortedFunc(maps.Keys(events), compareEvents) {
		at := unpack(e.words, e.attrs)
		wordClasses.lookUpClasses(&at)
		d := example{
			order: mix(e.words, e.attrs), features: make([]*feature, len(templates[at.task])),
			outcomes: at.task.outcomes(), prior: at.prior(), right: e.outcome(),
			weight: math.Pow(float64(events[e]), repeatPower),
		}
		for i, v := range templates[at.task] {
			key := v.feature(at.pack())
			if d.features[i] = byKey[key]; d.features[i] == nil {
				d.features[i] = &feature{key: key}
				byKey[key], features = d.features[i], append(features, d.features[i])
			}
		}
		examples = append(examples, d)
	}
	slices.SortFunc(examples, func(a, b example) int { return cmp.Compare(a.order, b.order) })
	for range passes {
		for i := range examples {
			examples[i].step()
		}
	}
	var entries []entry
	for _, f := range features {
		if slices.Max(f.weights[:]) >= leastWeight {
			entries = append(entries, f.entry())
		}
	}
	return entries
}

// step makes one AdaGrad update of each of the example's features f:
//
//	g(y) = weight · (P(y) − [y is right])
//	f.weights[y] −= learningRate · g(y) / √(δ + Σ|g|² so far)
func (d *example) step() {
	var all [maxOutcomes]float64
	gradient := all[:d.outcomes]
	gradient[d.prior] = priorWeight
	for _, f := range d.features {
		for a := range gradient {
			gradient[a] += f.weights[a]
		}
	}
	sum := 0.0
	for a, score := range gradient {
		gradient[a] = math.Exp(min(max(score, -50), 50))
		sum += gradient[a]
	}
	gradient[d.right] -= sum
	square := 0.0
	for a := range gradient {
		gradient[a] *= d.weight / sum
		square += gradient[a] * gradient[a]
	}
	for _, f := range d.features {
		f.squares += square
		rate := learningRate / math.Sqrt(damping+f.squares)
		for a, g := range gradient {
			f.weights[a] -= rate * g
		}
	}
}

func (f *feature) entry() entry {
	e := entry{key: f.key}
	for a, w := range f.weights {
		e.value |= uint64(min(max(math.Round(w*weightScale)+weightBias, 0), 255)) << (8 * a)
	}
	return e
}
