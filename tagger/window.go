package tagger

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm"
)

// A window holds the weights that depend on more than one state.
//
// A word w with state t, between states b and n, is emitted with probability
//
//	P(w | t) × left(w, t, b) × right(w, t, n) / Z(b, t, n)
//
// where the factors say how much likelier each neighbour is beside this word
// than beside any with its state, and Z makes the words sum to 1. Z depends on
// three states and on no word, so it is divided into the transitions beforehand.
type window struct {
	factors comb // rows for the senses and for pairs

	// Each state has a row of pairs: for the states before it, which row of
	// arcs to take. A pair that is not there takes the state's own row.
	pairs         []uint32
	verblessPairs []uint32 // the same, before a sentence has had a verb
	arcs          []arc    // rows with a weight for each next state

	scales []float32 // for each state, what turns a word's count into P(w | t)
}

// maxPairArcs bounds the rows for pairs, so that no table grows with the cube
// of the states. Only the commonest pairs get a row.
const maxPairArcs = 4 << 20

// row returns the number of the row of arcs that leave states a and b.
func (w *window) row(pairs []uint32, a, b uint32) int {
	return int(w.factors.cell(pairs[b], a, b<<stateBits) >> stateBits)
}

// A windowBuilder fills in the window of a model that has its guesser.
type windowBuilder struct {
	*Model
	states  int
	comb    *combBuilder
	rows    []hmm.Row      // the counts after the pairs that have a row
	numbers map[uint64]int // of those rows, by pair

	// Z(b, t, n) is in proportion to mass[t] + leftMass[row] + cellMass[t][n] +
	// cellMass[row][n], where row is that of b and t. The terms after the first are
	// what the left factors add, the right ones, and both together. cellMass is
	// laid out as arcs is.
	mass, leftMass, cellMass []float64
}

func (m *Model) buildWindow(t *tallies) {
	b := windowBuilder{Model: m, states: len(m.head.Labels), comb: newCombBuilder(len(m.head.Labels))}
	chain := t[chainTally].Rows()
	b.choosePairs(chain)
	b.mass = make([]float64, b.states)
	b.leftMass = make([]float64, b.states+len(b.rows))
	b.cellMass = make([]float64, len(b.leftMass)*b.states)
	b.addWords(newSide(&t[leftTally], b.states), newSide(&t[rightTally], b.states))
	verbless := newVerblessBuilder(&t[verblessTally], m.head.Labels)
	weights := verbless.addRows(b.weighArcs(chain, verbless), b.numbers)
	b.arcs = make([]arc, len(weights))
	for i, w := range weights {
		b.arcs[i] = newArc(w)
	}
	b.verblessPairs = b.placePairs()
}

func (b *windowBuilder) choosePairs(chain []hmm.Row) {
	b.rows = slices.DeleteFunc(slices.Clone(chain), func(row hmm.Row) bool {
		first, second := unpack(row.Context)
		return first == gap || second == gap || row.Total < 0.5
	})
	slices.SortStableFunc(b.rows, func(x, y hmm.Row) int { return cmp.Compare(y.Total, x.Total) })
	b.rows = b.rows[:min(len(b.rows), maxPairArcs/b.states)]

	b.numbers = map[uint64]int{}
	for i, row := range b.rows {
		b.numbers[row.Context] = b.states + i
	}
	b.pairs = b.placePairs()
}

// placePairs puts the numbers of the pairs' rows in the comb.
func (b *windowBuilder) placePairs() (starts []uint32) {
	cells := make([][]uint32, b.states)
	for _, pair := range slices.Sorted(maps.Keys(b.numbers)) {
		first, second := unpack(pair)
		cells[second] = append(cells[second], uint32(b.numbers[pair])<<stateBits|uint32(first))
	}
	for _, row := range cells {
		starts = append(starts, b.comb.add(row))
	}
	b.factors = b.comb.comb
	return starts
}

// addWords gives each sense its factors, and sums the parts of Z.
func (b *windowBuilder) addWords(left, right *side) {
	weigher := b.newWeigher()
	b.head.Unknown = 1
	for w := range b.numWords() {
		senses, total := b.sensesOf(w)
		if total == 0 {
			continue
		}
		var cells [][2][]uint32
		for k := range senses {
			s := &senses[k]
			if total <= 1 {
				// Words seen once show how much to keep for those never seen.
				b.mass[s.state] += float64(s.count)
				b.head.Unknown += float64(s.count)
			}
			context := pack(w, uint16(s.state))
			before, leftScale := left.factors(context, func(a uint16) bool { return b.row(b.pairs, uint32(a), s.state) >= b.states })
			after, rightScale := right.factors(context, func(uint16) bool { return true })
			s.left, s.right, s.scale = b.comb.add(before), b.comb.add(after), float32(leftScale*rightScale)
			b.factors = b.comb.comb
			cells = append(cells, [2][]uint32{before, after})
		}
		for k, c := range weigher.count(b.spelling(w), w) {
			if k < len(senses) {
				b.addSense(c.state, float64(c.weight*senses[k].scale), cells[k][0], cells[k][1])
			} else {
				b.mass[c.state] += float64(c.weight)
			}
		}
	}
}

func (b *windowBuilder) addSense(state uint32, count float64, before, after []uint32) {
	excess := func(cell uint32) float64 { return float64(math.Float32frombits(cell)) - 1 }
	spread := func(row int, count float64) {
		for _, cell := range after {
			b.cellMass[row*b.states+int(cell&stateMask)] += count * excess(cell)
		}
	}
	b.mass[state] += count
	spread(int(state), count)
	for _, cell := range before {
		row := b.row(b.pairs, cell&stateMask, state)
		b.leftMass[row] += count * excess(cell)
		spread(row, count*excess(cell))
	}
}

// z returns Z for a row that leaves the given state, relative to the state's mass.
func (b *windowBuilder) z(row, state, next int) float64 {
	if state == boundary {
		return 1
	}
	excess := b.cellMass[state*b.states+next]
	if row != state {
		excess += b.leftMass[row] + b.cellMass[row*b.states+next]
	}
	return 1 + excess/b.mass[state]
}

// weighArcs smooths the transitions and divides them by Z.
//
// A word's Z is not known until the next state is. So that the beam compares
// like with like, an arc into a pair pays that pair's usual Z in advance, and
// the arcs out of it pay the difference.
func (b *windowBuilder) weighArcs(chain []hmm.Row, verbless *verblessBuilder) []float32 {
	b.scales = make([]float32, b.states)
	for state := 1; state < b.states; state++ {
		b.scales[state] = float32(1 / b.mass[state])
	}
	arcs := make([]float32, len(b.cellMass))
	usual := make([]float64, len(b.leftMass))
	owners := make([]int, len(usual))
	for row, p := range transitions(chain, b.rows, b.states) {
		state := row
		if row >= b.states {
			pair := b.rows[row-b.states].Context
			state = int(uint16(pair))
			verbless.note(pair, row, p)
		}
		owners[row] = state
		for next := range p {
			z := b.z(row, state, next)
			usual[row] += p[next] * z
			arcs[row*b.states+next] = float32(p[next] / z)
		}
	}
	for row, state := range owners {
		for next := range b.states {
			arcs[row*b.states+next] *= float32(usual[row] / usual[b.row(b.pairs, uint32(state), uint32(next))])
		}
	}
	return arcs
}

func (w *window) valid(states int) bool {
	rows := len(w.arcs) / states
	for _, pairs := range [][]uint32{w.pairs, w.verblessPairs} {
		if len(pairs) != states {
			return false
		}
		for b, start := range pairs {
			if uint64(start)+uint64(states) > uint64(len(w.factors)) {
				return false
			}
			for a := range states {
				if w.row(pairs, uint32(a), uint32(b)) >= rows {
					return false
				}
			}
		}
	}
	return len(w.scales) == states
}
