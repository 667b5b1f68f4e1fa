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
	"github.com/hmmtag/hmmtag/tagger/tokenize"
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
	return t.build(func(tokenizer func() *tokenize.Tokenizer) (trained, error) {
		r := t.newRefiner(ctx, text, tokenizer(), o)
		switch base := t.options.Base; {
		case base != nil && t.store.Words() == 0 && len(t.options.Lexicon) == 0:
			return r.from(trained{tables: base.tables, counts: t.start.counts})
		case base == nil && t.store.Words() == 0:
			return r.fromLexicon()
		}
		return r.fromSentences()
	})
}

// fromSentences chooses the best iteration with some sentences held out, and
// then adds its expected counts to those of all the sentences.
func (r *refiner) fromSentences() (trained, error) {
	if len(r.Dev) == 0 {
		r.holdOut()
	}
	start, err := r.trainer.count(r.heldOut)
	if err != nil {
		return start, err
	}
	best, expected, err := r.iterate(start)
	if err != nil || len(r.heldOut) == 0 {
		return best, err
	}
	if start, err = r.trainer.count(nil); err != nil {
		return start, err
	}
	return r.maximise(start, expected), nil
}

// fromLexicon learns a tagger from a word list and untagged text.
func (r *refiner) fromLexicon() (trained, error) {
	if len(r.trainer.options.Lexicon) == 0 {
		return trained{}, errors.New("nothing to start from: no tagged text, base model or lexicon")
	}
	prior, err := baumwelch.CountLexicon(r.trainer.options.Lexicon)
	if err != nil {
		return trained{}, err
	}
	r.plan = baumwelch.FromLexicon()
	return r.from(trained{tables: tables.Build(prior, tables.Settings{Smoothing: counts.DefaultSmoothing(), Closed: true}), counts: prior})
}

// from runs Baum-Welch, and returns the result of its best iteration.
func (r *refiner) from(start trained) (trained, error) {
	best, _, err := r.iterate(start)
	return best, err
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
	return t.build(func(tokenizer func() *tokenize.Tokenizer) (trained, error) {
		r := t.newRefiner(ctx, text, tokenizer(), o)
		r.classes = true
		prior, err := cluster.Count(ctx, r.each, n)
		if err != nil {
			return trained{}, err
		}
		return r.from(trained{tables.Build(prior, tables.DefaultSettings()), prior, r.words})
	})
}
