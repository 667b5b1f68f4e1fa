package emission

import (
	"github.com/hmmtag/hmmtag/tagger/internal/guesser"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

const (
	heldGuesses = 6               // the most states that are guessed for a word that has counts
	heldSize    = 2 * heldGuesses // bytes
)

// HoldGuesses works out the guesses for the words that were seen, which come first
// in the vocabulary. That changes no result, and spares most of the guessing in a text.
func (m *Model) HoldGuesses() {
	s := m.NewScorer()
	var held []byte
	for w := 0; w < m.Vocab.Len() && m.Vocab.Seen(w); w++ {
		guesses := s.guess(m.Vocab.Spelling(w), w)
		for i := range heldGuesses {
			g := guesser.NoGuess
			if i < len(guesses) {
				g = guesses[i]
			}
			held = append(held, g.Place, g.Cost)
		}
	}
	m.held = held
}

// GuessesPart is the section that holds those guesses. A file may lack it.
func (m *Model) GuessesPart() modelfile.Part {
	return modelfile.Part{Name: "guesses", Version: 1, Fields: func(c *modelfile.Codec) { c.Bytes(&m.held) }}
}

func (m *Model) validGuesses() bool {
	for i := 0; i < len(m.held); i += 2 {
		if int(m.held[i]) >= len(m.Guesser.Open) {
			return false
		}
	}
	return true
}

// guess returns the likeliest states of a folded word, whose ID is w.
func (s *Scorer) guess(folded []byte, w int) []guesser.Guess {
	switch {
	case !s.Vocab.Seen(w):
		return s.guesser.Guess(folded, w, MaxCandidates)
	case w >= len(s.held)/heldSize:
		return s.guesser.Guess(folded, w, heldGuesses)
	}
	guesses := s.guesses[:0]
	for held := s.held[w*heldSize:][:heldSize]; len(held) > 0 && held[1] != guesser.NoGuess.Cost; held = held[2:] {
		guesses = append(guesses, guesser.Guess{Place: held[0], Cost: held[1]})
	}
	return guesses
}
