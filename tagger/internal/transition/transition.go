// Package transition holds the weights that depend on more than one state: the
// trigram transitions, and the neighbour factors of the emissions.
//
// A word w with state t, between states b and n, is emitted with probability
//
//	P(w | t) × left(w, t, b) × right(w, t, n) / Z(b, t, n)
//
// A neighbour factor says how much likelier a state is beside this word than
// beside any word with state t, and Z makes the words sum to 1. Z depends on
// three states and on no word, so the table holds P(n | b, t) / Z(b, t, n).
package transition

import (
	"encoding/binary"
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

// A Model holds the transitions and the neighbour factors.
//
// Each state has a row of transitions, as in a bigram model. Each common pair
// of states has a row too, which replaces that of its second state.
type Model struct {
	arcs   []byte   // the rows, with a half-precision weight for each next state
	sparse sparse   // the neighbour factors, and the pairs' row numbers
	pairs  []uint32 // for each second state, its row in sparse
}

// A Row holds the transitions after a pair of states.
type Row []byte

// Weight returns the weight of the transition to a state.
func (r Row) Weight(next uint16) float32 {
	return fromHalf(binary.LittleEndian.Uint16(r[2*int(next):]))
}

// After returns the transitions after two states.
func (m *Model) After(before, last uint16) Row {
	return m.arcs[2*len(m.pairs)*m.rowNumber(uint32(before), uint32(last)):]
}

func (m *Model) rowNumber(before, last uint32) int {
	return int(m.sparse.cell(m.pairs[last], before, last<<stateBits) >> stateBits)
}

// Right returns the factor of a candidate for the state after it.
func (m *Model) Right(c *emission.Candidate, next uint16) float32 {
	return m.sparse.factor(c.Right, uint32(next))
}

// Left returns the factor of a candidate for the state before it.
func (m *Model) Left(c *emission.Candidate, last uint16) float32 {
	return m.sparse.factor(c.Left, uint32(last))
}

// A transition is a float of 16 bits, to halve the cache misses. It has 5 bits
// of exponent and 11 of mantissa, and runs from 2^-26 to 2^6.
const (
	halfShift = 23 - 11
	halfBias  = (127 - 26) << 23
)

func toHalf(weight float32) uint16 {
	rounded := max(math.Float32bits(weight)+1<<(halfShift-1), halfBias)
	return uint16(min((rounded-halfBias)>>halfShift, math.MaxUint16))
}

func fromHalf(half uint16) float32 { return math.Float32frombits(uint32(half)<<halfShift + halfBias) }

// Part is the section that holds m.
func (m *Model) Part() modelfile.Part {
	return modelfile.Part{Name: "transitions", Version: 1, Fields: func(c *modelfile.Codec) {
		c.Bytes(&m.arcs)
		modelfile.Table(c, &m.sparse)
		modelfile.Table(c, &m.pairs)
	}}
}

// FactorRows returns the bound on a candidate's Left and Right.
func (m *Model) FactorRows() int { return len(m.sparse) - len(m.pairs) + 1 }

// Valid reports whether every reference in m is within bounds.
func (m *Model) Valid(states int) bool {
	if len(m.pairs) != states {
		return false
	}
	for b, start := range m.pairs {
		if int64(start) >= int64(m.FactorRows()) {
			return false
		}
		for a := range states {
			if m.rowNumber(uint32(a), uint32(b)) >= len(m.arcs)/(2*states) {
				return false
			}
		}
	}
	return true
}
