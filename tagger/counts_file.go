package tagger

import (
	"encoding/binary"
	"math"
)

// countUnit is the precision to which expected counts are kept.
const countUnit = 1.0 / 256

// encode returns the tallies as varints. A tally is its number of rows and the
// rows. A row is the step from the last context, its number of cells, and each
// cell's outcome and count. A count is doubled if whole, and otherwise is in
// countUnits, doubled, plus one.
func (t *tallies) encode() []byte {
	var data []byte
	for kind := range t {
		rows := t[kind].Rows()
		data = binary.AppendUvarint(data, uint64(len(rows)))
		var last uint64
		for _, row := range rows {
			data = binary.AppendUvarint(binary.AppendUvarint(data, row.Context-last), uint64(len(row.Cells)))
			last = row.Context
			for _, cell := range row.Cells {
				units := max(1, uint64(math.Round(cell.Count/countUnit)))
				data = binary.AppendUvarint(data, uint64(cell.Outcome))
				if units%256 == 0 {
					data = binary.AppendUvarint(data, units/256*2)
				} else {
					data = binary.AppendUvarint(data, units*2+1)
				}
			}
		}
	}
	return data
}

// recoverCounts returns the counts that m was compiled from.
func (m *Model) recoverCounts() (*counts, error) {
	c := newCounts()
	for _, label := range m.head.Labels {
		c.labels.number(label)
	}
	for w := range m.numWords() {
		text := string(m.spelling(w))
		c.words.number(text)
		if class := m.classOf(w); class != 0 {
			c.listed[text] = m.head.Classes[class]
		}
	}
	data, ok := m.counts, len(c.labels.list) == len(m.head.Labels)
	next := func() uint64 {
		n, size := binary.Uvarint(data)
		ok, data = ok && size > 0, data[max(size, 0):]
		return n
	}
	for kind := range c.tallies {
		var context uint64
		for rows := next(); ok && rows > 0; rows-- {
			context += next()
			for cells := next(); ok && cells > 0; cells-- {
				outcome, coded := next(), next()
				count := float64(coded / 2)
				if coded%2 == 1 {
					count *= countUnit
				}
				ok = ok && count > 0 && c.holds(kind, context, outcome)
				c.tallies[kind].Add(context, uint16(outcome), count)
			}
		}
	}
	if !ok {
		return nil, errDamaged
	}
	return c, nil
}

// holds reports whether a cell of a tally refers only to what c has.
func (c *counts) holds(kind int, context, outcome uint64) bool {
	first, state, states := context>>16, context&0xffff, uint64(len(c.labels.list))
	if kind < shapeTally {
		return (first < states || first == gap) && (state < states || state == gap) && outcome < states
	}
	outcomes := states
	if kind == shapeTally {
		outcomes = uint64(shapeless) + 1
	}
	return first < uint64(len(c.words.list)) && state != boundary && state < states && outcome < outcomes
}
