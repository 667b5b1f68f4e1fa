package tagger

import "math"

// A comb holds many sparse rows, indexed by state, slid over one another so
// that their cells interlock. A row is known by where it starts, and no two
// start in the same place. A cell has its state in the low bits and its value
// above them, so a look-up is one load and no branch.
type comb []uint32

const (
	stateBits = 13
	stateMask = 1<<stateBits - 1 // also an empty cell, since no state is so high
	emptyRow  = 0
	floatOne  = 0x3f800000
)

// cell returns the cell of a row for a state, or else missing.
func (c comb) cell(row, state, missing uint32) uint32 {
	cell := c[row+state]
	if cell&stateMask != state {
		cell = missing
	}
	return cell
}

// factor reads a cell made by factorCell. A missing one is 1.
func (c comb) factor(row, state uint32) float32 {
	return math.Float32frombits(c.cell(row, state, floatOne))
}

// factorCell packs a state into the last bits of a float's mantissa.
func factorCell(state uint16, factor float64) uint32 {
	return math.Float32bits(float32(factor))&^stateMask | uint32(state)
}

// A combBuilder fits rows into a comb.
type combBuilder struct {
	comb
	states int
	starts []bool // whether a row starts at each place
	from   int    // no cell goes before this
}

func newCombBuilder(states int) *combBuilder {
	b := &combBuilder{states: states, from: states}
	b.cover(emptyRow)
	return b
}

// cover makes room for a row that starts at the given place.
func (b *combBuilder) cover(start int) {
	for len(b.comb) < start+b.states {
		b.comb, b.starts = append(b.comb, stateMask), append(b.starts, false)
	}
}

// add places a row, whose cells are in order of state, and returns its start.
func (b *combBuilder) add(cells []uint32) uint32 {
	if len(cells) == 0 {
		return emptyRow
	}
	// Giving up on old gaps keeps the search short.
	b.from = max(b.from, len(b.comb)-2*b.states)
	for b.from < len(b.comb) && b.comb[b.from] != stateMask {
		b.from++
	}
	start := b.from - int(cells[0]&stateMask)
	for !b.fits(start, cells) {
		start++
	}
	b.starts[start] = true
	for _, cell := range cells {
		b.comb[start+int(cell&stateMask)] = cell
	}
	return uint32(start)
}

func (b *combBuilder) fits(start int, cells []uint32) bool {
	b.cover(start)
	for _, cell := range cells {
		if b.comb[start+int(cell&stateMask)] != stateMask {
			return false
		}
	}
	return !b.starts[start]
}
