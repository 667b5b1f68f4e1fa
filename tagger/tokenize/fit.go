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
	damping      = 1.0 // keeps one mild surprise from moving a weight far
	repeatPower  = 0.7 // n sightings of a site count as n to this power
	leastWeight  = 0.2 // a feature that matters less is not stored
)

// An example is a packed site, with the corpus's answer in place of the usages.
type example struct{ words, traits uint64 }

func (e example) answer() answer { return answer(e.traits >> 56) }

func compareExamples(a, b example) int {
	return cmp.Or(cmp.Compare(a.words, b.words), cmp.Compare(a.traits, b.traits))
}

// A feature is a weight for each answer, while they are being fitted.
type feature struct {
	key     uint64
	weights [maxAnswers]float64
	squares float64 // the sum of its squared gradients
}

// A drill is an example made ready for fitting.
type drill struct {
	order                 uint64
	features              []*feature
	answers, usual, right answer
	weight                float64
}

// fit returns the weights that best give the examples' answers.
func fit(examples map[example]uint32, usages table) []entry {
	var features []*feature
	byKey := make(map[uint64]*feature)
	drills := make([]drill, 0, len(examples))
	for _, e := range slices.SortedFunc(maps.Keys(examples), compareExamples) {
		at := unpack(e.words, e.traits)
		usages.lookUpUsages(&at)
		d := drill{
			order: mix(e.words, e.traits), features: make([]*feature, len(views[at.question])),
			answers: at.question.answers(), usual: at.usual(), right: e.answer(),
			weight: math.Pow(float64(examples[e]), repeatPower),
		}
		for i, v := range views[at.question] {
			key := v.feature(at.pack())
			if d.features[i] = byKey[key]; d.features[i] == nil {
				d.features[i] = &feature{key: key}
				byKey[key], features = d.features[i], append(features, d.features[i])
			}
		}
		drills = append(drills, d)
	}
	slices.SortFunc(drills, func(a, b drill) int { return cmp.Compare(a.order, b.order) })
	for range passes {
		for i := range drills {
			drills[i].step()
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

// step moves the drill's weights toward its right answer, by AdaGrad.
func (d *drill) step() {
	var all [maxAnswers]float64
	gradient := all[:d.answers]
	gradient[d.usual] = usualWeight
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
