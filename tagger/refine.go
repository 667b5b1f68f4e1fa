package tagger

import (
	"context"
	"errors"
	"fmt"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/baumwelch"
	"github.com/hmmtag/hmmtag/tagger/internal/cluster"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
)

// A Text is untagged text that can be read any number of times. Each call passes
// all its sentences to visit, cut by t if they need cutting, and stops at an error.
type Text func(t corpus.Tokenizer, visit func(*corpus.Sentence) error) error

// RefineOptions control learning from untagged text.
type RefineOptions struct {
	// Dev holds tagged sentences, by which the best iteration is chosen. Without
	// them, some of the Trainer's own sentences are held out for that.
	Dev []corpus.Sentence
	// Iterations is the number of iterations, or 0 for a number that suits the start.
	Iterations int
	// Progress, if set, is told of the starting model and of each later one.
	Progress func(Iteration)
}

// An Iteration describes the model after N iterations of Baum-Welch.
type Iteration struct {
	N int
	// LogLikelihood is that of the text, which has so many Words, under the model
	// before this one. Both are 0 for the starting model.
	LogLikelihood float64
	Words         int
	// Accuracy is the share of HeldOut tags that the model gets right.
	Accuracy float64
	HeldOut  int
	// Best says that this is the model to be kept, unless a later one is.
	Best bool
}

// Refine returns a model that has learned from untagged text too, by Baum-Welch.
// It starts from the base and the sentences added so far, whose counts it keeps
// as a prior, or from the lexicon if there are none. It also fills the gaps of
// partly tagged sentences; text may be nil if that is all there is to do.
func (t *Trainer) Refine(ctx context.Context, text Text, o RefineOptions) (*Model, error) {
	if t.err != nil {
		return nil, t.err
	}
	r := t.newRefiner(ctx, text, o)
	if t.options.Base == nil && t.store.Words() == 0 {
		return r.fromLexicon()
	}
	if len(o.Dev) == 0 {
		r.holdOut()
	}
	start, prior, err := r.begin(func(n int) bool { return !r.heldOut[n] })
	if err != nil {
		return nil, err
	}
	best, err := r.iterate(start, prior)
	if err == nil && len(r.heldOut) > 0 {
		start, prior, err = r.begin(everySentence)
	}
	if err != nil {
		return nil, err
	}
	return r.finish(start, prior, best)
}

// begin returns the tables to start from, and their counts.
func (r *refiner) begin(chosen func(sentence int) bool) (*tables.Tables, *counts.Counts, error) {
	t := r.trainer
	if t.store.Words() == 0 && len(t.options.Lexicon) == 0 {
		prior, err := t.startingCounts()
		return t.options.Base.tables, prior, err
	}
	prior, err := t.count(chosen)
	if err != nil {
		return nil, nil, err
	}
	return tables.Build(prior, t.settings), prior, nil
}

// fromLexicon learns a tagger from a word list and untagged text.
func (r *refiner) fromLexicon() (*Model, error) {
	if len(r.trainer.options.Lexicon) == 0 {
		return nil, errors.New("nothing to start from: no tagged text, base model or lexicon")
	}
	prior, err := baumwelch.CountLexicon(r.trainer.options.Lexicon)
	if err != nil {
		return nil, err
	}
	r.plan = baumwelch.FromLexicon()
	return r.from(prior, tables.Settings{Smoothing: r.trainer.settings.Smoothing, Closed: true})
}

// from runs Baum-Welch from some counts, and returns the best model.
func (r *refiner) from(prior *counts.Counts, s tables.Settings) (*Model, error) {
	start := tables.Build(prior, s)
	best, err := r.iterate(start, prior)
	if err != nil {
		return nil, err
	}
	return r.finish(start, prior, best)
}

// MaxClasses is the most word classes that can be induced.
const MaxClasses = 256

// Induce returns a model of n word classes that it finds in untagged text. Its
// XPOS tags are C1, C2 and so on. Baum-Welch from a random start finds poor
// classes, so it starts from a clustering of words by their neighbours.
//
// Accuracy on o.Dev takes each class to mean the tag that it most often meets.
func (t *Trainer) Induce(ctx context.Context, text Text, n int, o RefineOptions) (*Model, error) {
	if n < 2 || n > MaxClasses {
		return nil, fmt.Errorf("the number of classes must be from 2 to %d", MaxClasses)
	}
	if t.options.Base != nil || t.store.Words() > 0 || len(t.options.Lexicon) > 0 {
		return nil, errors.New("classes are induced from untagged text alone")
	}
	r := t.newRefiner(ctx, text, o)
	r.classes = true
	prior, err := cluster.Count(ctx, r.each, n)
	if err != nil {
		return nil, err
	}
	return r.from(prior, t.settings)
}
