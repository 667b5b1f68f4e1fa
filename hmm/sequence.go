package hmm

import (
	"fmt"
	"slices"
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

// checkLabelled is check for a sequence that must have all of its states.
func (s Sequence) checkLabelled(states, symbols int) error {
	if len(s.States) < len(s.Symbols) || slices.Contains(s.States, Unknown) {
		return fmt.Errorf("each of the %d symbols needs a state", len(s.Symbols))
	}
	return s.check(states, symbols)
}

func (m *Model) check(symbols []int32) error {
	return Sequence{Symbols: symbols}.check(m.States(), m.Symbols())
}
