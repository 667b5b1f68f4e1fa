package transition

import (
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/label"
)

// A sparse table has rows that are indexed by state and mostly empty. It is
// compressed by row displacement (Tarjan and Yao, 1979): the rows overlap in one
// array so that no two cells collide. A row is known by where it starts, which no
// other row shares. A cell has its state in the low bits and its value above
// them, so a look-up is one load and one comparison.
type sparse []uint32

const (
	stateBits = label.Bits
	stateMask = 1<<stateBits - 1 // also an empty cell, since no state is so high
	emptyRow  = 0
	floatOne  = 0x3f800000
)

// cell returns the cell of a row for a state, or else missing.
func (s sparse) cell(row, state, missing uint32) uint32 {
	cell := s[row+state]
	if cell&stateMask != state {
		cell = missing
	}
	return cell
}

// factor reads a cell made by factorCell. A missing one is 1.
func (s sparse) factor(row, state uint32) float32 {
	return math.Float32frombits(s.cell(row, state, floatOne))
}

// factorCell packs a state into the last bits of a float's mantissa.
func factorCell(state uint16, factor float64) uint32 {
	return math.Float32bits(float32(factor))&^stateMask | uint32(state)
}

// A sparseBuilder fits rows into a sparse table.
type sparseBuilder struct {
	sparse
	states int
	starts []bool // whether a row starts at each place
	from   int    // no cell goes before this
}

func newSparseBuilder(states int) *sparseBuilder {
	b := &sparseBuilder{states: states, from: states}
	b.cover(emptyRow)
	return b
}

// cover makes room for a row that starts at the given place.
func (b *sparseBuilder) cover(start int) {
	for len(b.sparse) < start+b.states {
		b.sparse, b.starts = append(b.sparse, stateMask), append(b.starts, false)
	}
}

// add places a row, whose cells are in order of state, and returns its start.
func (b *sparseBuilder) add(cells []uint32) uint32 {
	if len(cells) == 0 {
		return emptyRow
	}
	// Giving up on old gaps keeps the search short.
	b.from = max(b.from, len(b.sparse)-2*b.states)
	for b.from < len(b.sparse) && b.sparse[b.from] != stateMask {
		b.from++
	}
	start := b.from - int(cells[0]&stateMask)
	for !b.fits(start, cells) {
		start++
	}
	b.starts[start] = true
	for _, cell := range cells {
		b.sparse[start+int(cell&stateMask)] = cell
	}
	return uint32(start)
}

func (b *sparseBuilder) fits(start int, cells []uint32) bool {
	b.cover(start)
	for _, cell := range cells {
		if b.sparse[start+int(cell&stateMask)] != stateMask {
			return false
		}
	}
	return !b.starts[start]
}
