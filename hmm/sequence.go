package hmm

import (
	"fmt"
	"sync"
)

// Unknown stands for a state that is not given.
const Unknown int32 = -1

// A Sequence is a series of symbols, with as many of its states as are known.
type Sequence struct {
	Symbols []int32
	// States is nil, or has a state or [Unknown] for each symbol.
	States []int32
}

// A SequenceError says which of several sequences is at fault.
type SequenceError struct {
	Index int
	Err   error
}

func (e *SequenceError) Error() string { return fmt.Sprintf("sequence %d: %v", e.Index, e.Err) }

func (e *SequenceError) Unwrap() error { return e.Err }

// check returns an error unless s suits a model of the given size.
func (s Sequence) check(states, symbols int) error {
	for i, symbol := range s.Symbols {
		if uint(symbol) >= uint(symbols) {
			return fmt.Errorf("symbol %d at position %d is outside the alphabet of %d", symbol, i, symbols)
		}
	}
	if s.States != nil && len(s.States) != len(s.Symbols) {
		return fmt.Errorf("%d states for %d symbols", len(s.States), len(s.Symbols))
	}
	for i, state := range s.States {
		if state < Unknown || int(state) >= states {
			return fmt.Errorf("state %d at position %d is not one of the model's %d", state, i, states)
		}
	}
	return nil
}

func checkSequences(seqs []Sequence, states, symbols int) error {
	for k, s := range seqs {
		if err := s.check(states, symbols); err != nil {
			return &SequenceError{k, err}
		}
	}
	return nil
}

// A chain is the trellis of a sequence under a model: every state is a
// candidate at every position.
type chain struct {
	tables [parts]*matrix
	Sequence
	first  int       // the position of Symbols[0]
	masked []float64 // the emissions at a position whose state is known
}

func (c *chain) Len() int     { return c.first + len(c.Symbols) }
func (c *chain) Order() Order { return FirstOrder }

func (c *chain) Step(i int, _ []Node, s *Step) {
	arcs := c.tables[Transition]
	if i == 0 {
		arcs = c.tables[Initial]
	}
	symbols := c.Symbols[i-c.first:]
	s.Width, s.Arcs, s.dense = arcs.width, arcs.cells, arcs
	s.Emit, s.symbols = c.tables[Emission].transposed, symbols
	if i == 0 || c.States != nil {
		s.Emit, s.symbols = c.tables[Emission].column(int(symbols[0])), firstRow
	}
	if c.States != nil && c.States[i] != Unknown {
		c.masked = zeros(c.masked, s.Width)
		c.masked[c.States[i]] = s.Emit[c.States[i]]
		s.Emit = c.masked
	}
}

// A run holds what one call on a model needs.
type run struct {
	Decoder
	chain chain
}

var runs = sync.Pool{New: func() any { return new(run) }}

// decode checks symbols, and calls f with their trellis and a spare decoder.
func (m *Model) decode(symbols []int32, f func(d *Decoder, t Trellis) error) error {
	s := Sequence{Symbols: symbols}
	if err := s.check(m.States(), m.Symbols()); err != nil {
		return err
	}
	r, _ := runs.Get().(*run)
	r.chain = chain{tables: m.tables, Sequence: s}
	err := f(&r.Decoder, &r.chain)
	r.chain = chain{}
	runs.Put(r)
	return err
}
