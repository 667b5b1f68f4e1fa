package tokenize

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
