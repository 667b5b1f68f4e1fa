package tokenize

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
)

// A classifier is a multinomial logistic regression for each task. It chooses the
// outcome y with the highest
//
//	score(y) = priorWeight·[y is the prior] + Σ_f weight(f, y)
//
// over the instance's features f. It is stored as an open-addressed hash table
// whose length is a power of two, and which also holds each word's [wordClass].
//
// An entry has 16 bits of its key, never all zero, above a byte for each outcome.
// A byte holds a weight plus weightBias, so entries are summed without unpacking.
type classifier []uint64

const (
	weightScale = 12 // stored units to one nat
	weightBias  = 128
	priorWeight = 3 // added to the score of the default outcome, in nats
	maxProbes   = 64
)

func fingerprint(key uint64) uint64 { return max(key>>48, 1) }

// get returns the entry of key, or 0.
func (t classifier) get(key uint64) uint64 {
	if len(t) == 0 {
		return 0
	}
	for i := range uint64(maxProbes) {
		if e := t[(key>>24+i)&uint64(len(t)-1)]; e == 0 || e>>48 == fingerprint(key) {
			return e
		}
	}
	return 0
}

// An entry is a key with the 48 bits to store for it.
type entry struct{ key, value uint64 }

// newClassifier returns a table that is at most five eighths full.
func newClassifier(entries []entry) classifier {
	if len(entries) == 0 {
		return nil
	}
	size := maxProbes
	for size*5 < 8*len(entries) {
		size *= 2
	}
	t := make(classifier, size)
	for _, e := range entries {
		for i := range uint64(maxProbes) {
			if slot := &t[(e.key>>24+i)&uint64(size-1)]; *slot == 0 {
				*slot = fingerprint(e.key)<<48 | e.value
				break
			}
		}
	}
	return t
}

func wordClassKey(word uint32) uint64 { return mix(uint64(word), uint64(numTasks)) }

func (t classifier) wordClass(word uint32) wordClass { return wordClass(t.get(wordClassKey(word)) & 7) }

// lookUpClasses fills in the word classes that the instance's task uses.
func (t classifier) lookUpClasses(at *instance) {
	if at.task == periodTask {
		at.leftClass = min(t.wordClass(at.left)&^abbreviable, lowercase)
	}
	if at.right != 0 && (at.task == periodTask || at.task == boundaryTask) {
		at.rightClass = t.wordClass(at.right) &^ abbreviable
	}
}

// classify returns the likeliest outcome at an instance.
func (t classifier) classify(at *instance) outcome {
	t.lookUpClasses(at)
	words, attrs := at.pack()
	const lanes = 0x00ff00ff00ff
	var sums [2]uint64 // of the even and the odd outcomes, in 16 bits each
	for _, v := range templates[at.task] {
		e := t.get(v.feature(words, attrs))
		sums[0] += e & lanes
		sums[1] += e >> 8 & lanes
	}
	prior := at.prior()
	best, most := prior, uint16(sums[prior%2]>>(prior/2*16))+priorWeight*weightScale
	for a := range at.task.outcomes() {
		if sum := uint16(sums[a%2] >> (a / 2 * 16)); sum > most {
			best, most = a, sum
		}
	}
	return best
}

// outcomes returns how many outcomes the task has.
func (q task) outcomes() outcome {
	if q == attachTask {
		return maxOutcomes
	}
	return 2
}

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
