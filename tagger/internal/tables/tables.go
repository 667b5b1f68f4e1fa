// Package tables estimates a hidden Markov model from counts, and keeps its
// tables together: all that is needed to weigh the tags of a sentence.
package tables

import (
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/guesser"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/transition"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// Settings say how counts become tables.
type Settings struct {
	Smoothing counts.Smoothing
	// Closed says that a word in the lexicon can have only its listed tags.
	Closed bool
}

// DefaultSettings returns the settings of a new model.
func DefaultSettings() Settings { return Settings{Smoothing: counts.DefaultSmoothing()} }

// Tables hold a model. Once training is over they are only read.
type Tables struct {
	Settings
	emission.Model
	Transitions *transition.Model
	// Wide holds the weights of package wide, or is nil. Unlike the rest, they cannot be estimated from counts.
	Wide logistic.Table
	// Spelling returns a model of unknown words, which only likelihoods need.
	Spelling func() *emission.SpellingModel
}

// Empty returns Tables whose Parts are ready to be read.
func Empty(s Settings) *Tables {
	t := &Tables{Settings: s, Transitions: new(transition.Model)}
	t.Vocab, t.Guesser = new(vocab.Vocabulary), new(guesser.Model)
	t.Spelling = sync.OnceValue(func() *emission.SpellingModel { return emission.NewSpellingModel(t.Vocab) })
	return t
}

// Build estimates all the tables.
func Build(c *counts.Counts, s Settings) *Tables {
	examples := *c
	if s.Closed {
		examples.Listed = nil // or the guesser would learn only to copy the lexicon
	}
	return build(c, s, guesser.Train(vocab.New(&examples), len(c.Labels.List), s.Smoothing.Guess))
}

// Rebuild is Build with the guesser of t, which is much quicker. The states of
// c must start with those of t.
func (t *Tables) Rebuild(c *counts.Counts) *Tables {
	rebuilt := build(c, t.Settings, t.Guesser)
	rebuilt.Wide = t.Wide
	return rebuilt
}

func build(c *counts.Counts, s Settings, g *guesser.Model) *Tables {
	t := Empty(s)
	t.Model = emission.Model{
		Labels: slices.Clone(c.Labels.List), Vocab: vocab.New(c), Guesser: g,
		PseudoCount: s.Smoothing.Guess, ShapePriors: emission.ShapePriors(c, s.Smoothing.Shape),
	}
	t.HoldGuesses()
	t.Transitions = transition.Build(c, s.Smoothing, &t.Model)
	return t
}

// Parts returns the sections that hold t, but for its settings, its held guesses and Wide.
func (t *Tables) Parts() []modelfile.Part {
	return []modelfile.Part{t.Part(), t.Vocab.Part(), t.Transitions.Part(), t.Guesser.Part()}
}

// WidePart returns the section that holds t.Wide.
func (t *Tables) WidePart() modelfile.Part {
	return modelfile.Part{Name: "wide context", Version: 1, Fields: func(c *modelfile.Codec) { c.Bytes((*[]byte)(&t.Wide)) }}
}

// Valid reports whether t can be used without reading out of bounds.
func (t *Tables) Valid() bool {
	states := len(t.Labels)
	return (t.Wide == nil || t.Wide.Valid()) && t.Model.Valid() && t.Transitions.Valid(states) && t.Vocab.Valid(states, t.Transitions.FactorRows()) && t.Guesser.Valid(states)
}
