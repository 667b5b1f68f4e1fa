package transition

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
)

// maxPairArcs bounds the rows for pairs, so that no table grows with the cube
// of the states. Only the commonest pairs get a row.
const maxPairArcs = 4 << 20

// A builder estimates a Model.
type builder struct {
	Model
	states   int
	table    *sparseBuilder
	pairRows []hmm.Row // the counts after the pairs that have a row

	// Write each neighbour factor as 1 + excess. Then, summing over words,
	//
	//	Z(b, t, n) = Σ C*(w, t) × (1 + leftExcess) × (1 + rightExcess) / Σ C*(w, t)
	//
	// Multiplied out, the numerator has four sums:
	total  []float64 // Σ C*, by t
	left   []float64 // Σ C* × leftExcess, by the row of b and t
	byNext []float64 // Σ C* × rightExcess in the row of t, and Σ C* × both in that of b and t; by row and n
}

// Build estimates the transitions and neighbour factors. It also completes the
// emissions, whose normalisers depend on the factors.
func Build(c *counts.Counts, k counts.Smoothing, emissions *emission.Model) *Model {
	states, trigrams := len(c.Labels.List), c.Trigrams.Rows()
	b := builder{states: states, table: newSparseBuilder(states)}
	b.choosePairs(trigrams)
	b.total = make([]float64, states)
	b.left = make([]float64, states+len(b.pairRows))
	b.byNext = make([]float64, len(b.left)*states)
	b.addWords(emissions, newNeighbours(&c.Left, states, k), newNeighbours(&c.Right, states, k))
	emissions.Scales = make([]float32, states)
	for state := 1; state < states; state++ {
		if b.total[state] == 0 { // a state that is kept only for its number
			b.total[state] = 1
		}
		emissions.Scales[state] = float32(1 / b.total[state])
	}
	for _, weight := range b.weights(trigrams, k) {
		b.arcs = binary.LittleEndian.AppendUint16(b.arcs, toHalf(weight))
	}
	m := b.Model
	return &m
}

func (b *builder) choosePairs(trigrams []hmm.Row) {
	rows := slices.DeleteFunc(slices.Clone(trigrams), func(row hmm.Row) bool {
		first, second := counts.Split(row.Context)
		return first == counts.Untagged || second == counts.Untagged || row.Total < 0.5
	})
	slices.SortStableFunc(rows, func(x, y hmm.Row) int { return cmp.Compare(y.Total, x.Total) })
	b.pairRows = rows[:min(len(rows), maxPairArcs/b.states)]
	cells := make([][]uint32, b.states)
	for i, row := range b.pairRows {
		first, second := counts.Split(row.Context)
		cells[second] = append(cells[second], uint32(b.states+i)<<stateBits|uint32(first))
	}
	for _, row := range cells {
		slices.SortFunc(row, func(x, y uint32) int { return cmp.Compare(x&stateMask, y&stateMask) })
		b.pairs = append(b.pairs, b.place(row))
	}
}

func (b *builder) place(cells []uint32) (start uint32) {
	start = b.table.add(cells)
	b.sparse = b.table.sparse
	return start
}

// addWords gives each entry of the vocabulary its factors, and makes the sums for Z.
func (b *builder) addWords(emissions *emission.Model, left, right *neighbours) {
	v, scorer, unknown := emissions.Vocab, emissions.NewScorer(), 1.0
	for w := range v.Len() {
		if !v.Seen(w) {
			continue
		}
		entries, total := v.Entries(w)
		for k, c := range scorer.SmoothedCounts(v.Spelling(w), w) {
			if k >= len(entries) {
				b.total[c.State] += float64(c.Weight)
				continue
			}
			e := &entries[k]
			if total <= 1 {
				// As in Good-Turing, unknown words get the count of those seen once.
				b.total[e.State] += float64(e.Count)
				unknown += float64(e.Count)
			}
			context := counts.Context(w, uint16(e.State))
			// Only a pair with a row of its own has anywhere to keep a left factor's part of Z.
			before, leftScale := left.factors(context, func(a uint16) bool { return b.rowNumber(uint32(a), e.State) >= b.states })
			after, rightScale := right.factors(context, func(uint16) bool { return true })
			e.Left, e.Right, e.Scale = b.place(before), b.place(after), float32(leftScale*rightScale)
			b.addEntry(e.State, float64(c.Weight*e.Scale), before, after)
		}
	}
	emissions.Unknown = float32(unknown)
}

// addEntry adds one word's terms to the sums for Z.
func (b *builder) addEntry(state uint32, count float64, before, after []uint32) {
	excess := func(cell uint32) float64 { return float64(math.Float32frombits(cell)) - 1 }
	addRight := func(row int, count float64) {
		for _, cell := range after {
			b.byNext[row*b.states+int(cell&stateMask)] += count * excess(cell)
		}
	}
	b.total[state] += count
	addRight(int(state), count)
	for _, cell := range before {
		row := b.rowNumber(cell&stateMask, state)
		b.left[row] += count * excess(cell)
		addRight(row, count*excess(cell))
	}
}

// z returns Z for a row whose last state is the one given.
func (b *builder) z(row, state, next int) float64 {
	if state == label.Boundary {
		return 1
	}
	excess := b.byNext[state*b.states+next]
	if row != state {
		excess += b.left[row] + b.byNext[row*b.states+next]
	}
	return 1 + excess/b.total[state]
}

// weights returns P(n | b, t) / Z(b, t, n) for each row and n.
//
// A word's Z is known only at the next word, and until then the beam would
// favour paths that have yet to be divided by a large one. So the weights are
// pushed: an arc into a pair is divided by the pair's mean Z, and the arcs out of
// it are multiplied by the same. No path's product changes.
func (b *builder) weights(trigrams []hmm.Row, k counts.Smoothing) []float32 {
	weights := make([]float32, len(b.byNext))
	meanZ, lastState := make([]float64, len(b.left)), make([]int, len(b.left))
	for row, p := range smoothedRows(trigrams, b.pairRows, b.states, k) {
		state := row
		if row >= b.states {
			state = int(uint16(b.pairRows[row-b.states].Context))
		}
		lastState[row] = state
		for next := range p {
			z := b.z(row, state, next)
			meanZ[row] += p[next] * z
			weights[row*b.states+next] = float32(p[next] / z)
		}
	}
	for row, state := range lastState {
		for next := range b.states {
			weights[row*b.states+next] *= float32(meanZ[row] / meanZ[b.rowNumber(uint32(state), uint32(next))])
		}
	}
	return weights
}
