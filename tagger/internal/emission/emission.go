// Package emission gives a word its candidates: the states that are likely to
// have emitted it, each with the probability P(word, shape | state).
//
// A word w that was seen N times, C(w, t) of them with state t, has the count
//
//	C*(w, t) = (C(w, t) + g × guess(t | w)) × N / (N + g)
//
// where g is the guesser's pseudo-count. Then
//
//	P(w, shape | t) = C*(w, t) / Σ C*(·, t) × P(shape | w, t)
package emission

import (
	"math"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/guesser"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

const (
	minShare      = 0.003 // of the likeliest candidate's count, for another to be kept
	familiarCount = 15    // occurrences, from which a word needs no guess
	// MaxCandidates is the most that a word can have.
	MaxCandidates = 16
)

// A Model holds the emission probabilities.
type Model struct {
	Labels      label.Set
	Vocab       *vocab.Vocabulary
	Guesser     *guesser.Model
	PseudoCount float32   // g
	Unknown     float32   // the count of all unknown words together
	Scales      []float32 // 1 / Σ C*(·, t), by state
	ShapePriors []float32 // P(variant | setting, t), by shape and state

	held []byte // see HoldGuesses
}

// Part is the section that holds what is m's own.
func (m *Model) Part() modelfile.Part {
	return modelfile.Part{Name: "emissions", Version: 1, Fields: func(c *modelfile.Codec) {
		modelfile.JSON(c, &m.Labels)
		modelfile.JSON(c, &m.PseudoCount)
		modelfile.JSON(c, &m.Unknown)
		modelfile.Table(c, &m.Scales)
		modelfile.Table(c, &m.ShapePriors)
	}}
}

// Valid reports whether m's own tables have the right sizes.
func (m *Model) Valid() bool {
	states := len(m.Labels)
	return states > 1 && states <= label.Max+1 && len(m.Scales) == states && len(m.ShapePriors) == int(word.NumShapes)*states && m.validGuesses()
}

// A Candidate is a state that a word may have.
type Candidate struct {
	State uint16
	// LogOdds is the log of P(state | word, shape) over that of the likeliest
	// state, in units of 1/[logistic.Scale].
	LogOdds     int16
	Weight      float32
	Left, Right uint32 // its rows of neighbour factors; see package transition
}

// A Scorer works out candidates. Its results are valid until its next call.
type Scorer struct {
	*Model
	guesser *guesser.Guesser
	guesses [heldGuesses]guesser.Guess
	list    []Candidate
}

// NewScorer returns a Scorer for one goroutine.
func (m *Model) NewScorer() *Scorer { return &Scorer{Model: m, guesser: m.Guesser.New(m.Vocab)} }

// SmoothedCounts returns each state that a folded word, whose ID is w, can have,
// with C*(w, t) for its weight. The states of its entries come first.
func (s *Scorer) SmoothedCounts(folded []byte, w int) []Candidate {
	return s.addGuesses(w, s.guess(folded, w))
}

func (s *Scorer) addGuesses(w int, guesses []guesser.Guess) []Candidate {
	entries, total := s.Vocab.Entries(w)
	scale := total / (total + s.PseudoCount)
	if total == 0 {
		scale = s.Unknown / s.PseudoCount
	}
	list := s.list[:0]
	for _, e := range entries {
		list = append(list, Candidate{State: uint16(e.State), Weight: scale * e.Count, Left: e.Left, Right: e.Right})
	}
	for _, guess := range guesses {
		state, k := s.Guesser.Open[guess.Place], 0
		for k < len(entries) && entries[k].State != state {
			k++
		}
		if count := scale * s.PseudoCount * guess.Probability(); k < len(entries) {
			list[k].Weight += count
		} else {
			list = append(list, Candidate{State: uint16(state), Weight: count})
		}
	}
	s.list = list
	return list
}

// Candidates returns the likely states of a word in a shape, the likeliest
// first, with P(word, shape | state) for weights. If any label fits one of the
// allowed tags, only such labels are candidates.
func (s *Scorer) Candidates(folded []byte, w int, shape word.Shape, allowed []corpus.Tags) []Candidate {
	entries, _ := s.Vocab.Entries(w)
	if len(entries) == 0 && allowed == nil {
		allowed = byCharacters(string(folded))
	}
	list := s.list[:0]
	switch {
	case allowed != nil: // the allowed tags may be far down the list of guesses
		list = s.addGuesses(w, s.guesser.Guess(folded, w, label.Max))
	case s.isFamiliar(w, shape):
		for _, e := range entries {
			list = append(list, Candidate{State: uint16(e.State), Weight: e.Count, Left: e.Left, Right: e.Right})
		}
		s.list = list
	default:
		list = s.SmoothedCounts(folded, w)
	}
	priors := s.ShapePriors[int(shape)*len(s.Labels):]
	for i := range list {
		p := priors[list[i].State]
		if i < len(entries) {
			p = shapeProbability(s.Vocab.Shapes(w, i), shape, p)
		}
		list[i].Weight *= p
	}
	if len(allowed) > 0 {
		list = restrict(list, s.Labels, allowed)
	}
	list = prune(list)
	likeliest := list[0].Weight
	for i := range list {
		c := &list[i]
		if i > 0 {
			c.LogOdds = int16(logistic.Scale * math.Log(float64(c.Weight/likeliest)))
		}
		c.Weight *= s.Scales[c.State]
		for j := range entries {
			if entries[j].State == uint32(c.State) {
				c.Weight *= entries[j].Scale
			}
		}
	}
	return list
}

// isFamiliar reports whether a word was seen in a shape so often that the guess,
// which is slow, would add nothing. For a word that is shapeless or starts a
// sentence, its occurrences in every shape count.
func (s *Scorer) isFamiliar(w int, shape word.Shape) bool {
	entries, seen := s.Vocab.Entries(w)
	if seen < familiarCount || shape == word.Shapeless || shape.Setting() == word.Initial {
		return seen >= familiarCount
	}
	seen = 0
	for k := range entries {
		for _, c := range s.Vocab.Shapes(w, k) {
			if c.Shape() == shape {
				seen += c.Count()
			}
		}
	}
	return seen >= familiarCount
}

// prune keeps the heaviest candidates, and sorts them.
func prune(list []Candidate) []Candidate {
	// The bits of positive floats sort as the floats do, and are quicker to compare.
	var best uint32
	for i := range list {
		best = max(best, math.Float32bits(list[i].Weight))
	}
	n, least := 0, min(best, math.Float32bits(math.Float32frombits(best)*minShare))
	for _, c := range list {
		if list[n] = c; math.Float32bits(c.Weight) >= least {
			n++
		}
	}
	for i := 1; i < n; i++ {
		for j := i; j > 0 && list[j].Weight > list[j-1].Weight; j-- {
			list[j], list[j-1] = list[j-1], list[j]
		}
	}
	return list[:min(n, MaxCandidates)]
}
