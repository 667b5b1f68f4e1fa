package tokenize

// A table holds the weights of a logistic regression for each question, and the
// usages of words. It is open-addressed, and its length is a power of two.
//
// An entry has sixteen bits of its key, never all zero, above a byte for each
// answer. A byte holds a weight plus weightBias, so that entries can be summed
// without being unpacked.
type table []uint64

const (
	weightScale = 12 // stored units to one nat
	weightBias  = 128
	usualWeight = 3 // the head start of the usual answer, in nats
	maxProbes   = 64
)

func checkOf(key uint64) uint64 { return max(key>>48, 1) }

// get returns the entry of key, or 0.
func (t table) get(key uint64) uint64 {
	if len(t) == 0 {
		return 0
	}
	for i := range uint64(maxProbes) {
		if e := t[(key>>24+i)&uint64(len(t)-1)]; e == 0 || e>>48 == checkOf(key) {
			return e
		}
	}
	return 0
}

// An entry is a key with the 48 bits to store for it.
type entry struct{ key, value uint64 }

// newTable returns a table that is at most five eighths full.
func newTable(entries []entry) table {
	if len(entries) == 0 {
		return nil
	}
	size := maxProbes
	for size*5 < 8*len(entries) {
		size *= 2
	}
	t := make(table, size)
	for _, e := range entries {
		for i := range uint64(maxProbes) {
			if slot := &t[(e.key>>24+i)&uint64(size-1)]; *slot == 0 {
				*slot = checkOf(e.key)<<48 | e.value
				break
			}
		}
	}
	return t
}

func usageKey(word uint32) uint64 { return mix(uint64(word), uint64(questions)) }

func (t table) usage(word uint32) usage { return usage(t.get(usageKey(word)) & 7) }

// lookUpUsages fills in the usages that the site's question looks at.
func (t table) lookUpUsages(at *site) {
	if at.question == askStop {
		at.leftUse = min(t.usage(at.left)&^shortened, ordinary)
	}
	if at.right != 0 && (at.question == askStop || at.question == askEnd) {
		at.rightUse = t.usage(at.right) &^ shortened
	}
}

// decide returns the likeliest answer at a site.
func (t table) decide(at *site) answer {
	t.lookUpUsages(at)
	words, traits := at.pack()
	const lanes = 0x00ff00ff00ff
	var sums [2]uint64 // of the even and the odd answers, in 16 bits each
	for _, v := range views[at.question] {
		e := t.get(v.feature(words, traits))
		sums[0] += e & lanes
		sums[1] += e >> 8 & lanes
	}
	usual := at.usual()
	best, most := usual, uint16(sums[usual%2]>>(usual/2*16))+usualWeight*weightScale
	for a := range at.question.answers() {
		if sum := uint16(sums[a%2] >> (a / 2 * 16)); sum > most {
			best, most = a, sum
		}
	}
	return best
}

// answers returns how many answers the question allows.
func (q question) answers() answer {
	if q == askBinding {
		return maxAnswers
	}
	return 2
}
