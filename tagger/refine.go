package tagger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/hmmtag/hmmtag/corpus"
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
	if t.options.Base == nil && len(t.store.words) == 0 {
		return r.fromLexicon()
	}
	if len(o.Dev) == 0 {
		r.holdOut()
	}
	start, prior, err := r.begin(func(n int) bool { return !r.heldOut[n] })
	if err != nil {
		return nil, err
	}
	best, err := r.run(start, prior, cautious)
	if err == nil && len(r.heldOut) > 0 {
		start, prior, err = r.begin(everySentence)
	}
	if err != nil {
		return nil, err
	}
	return r.finish(start, prior, best, cautious)
}

// A refiner runs Baum-Welch for a Trainer.
type refiner struct {
	*Trainer
	RefineOptions
	ctx       context.Context
	text      Text
	tokenizer corpus.Tokenizer
	accuracy  func(m *Model, gold []corpus.Sentence) (share float64, tags int)
	heldOut   map[int]bool // by the numbers of stored sentences
	words     int          // in each reading of the text, once there has been one
}

func (t *Trainer) newRefiner(ctx context.Context, text Text, o RefineOptions) *refiner {
	return &refiner{Trainer: t, RefineOptions: o, ctx: ctx, text: text, tokenizer: t.habits.Tokenizer(), accuracy: accuracy}
}

// The bounds on the words that are held out. Fewer would be no guide.
const minHeldOut, maxHeldOut = 500, 20_000

// holdOut makes dev sentences of some stored ones that have tags. It spares the
// first that has gaps, which may be all there is to learn from.
func (r *refiner) holdOut() {
	every := max(5, r.store.tagged/maxHeldOut)
	if r.store.tagged/every < minHeldOut {
		return
	}
	r.Dev, r.heldOut = nil, map[int]bool{}
	tagged, seenGap := 0, false
	for n, s := range r.store.all() {
		missing := gaps(s)
		if missing < len(s.Tokens) {
			if tagged++; tagged%every == 0 && (missing == 0 || seenGap) {
				r.Dev, r.heldOut[n] = append(r.Dev, s.Clone()), true
			}
		}
		seenGap = seenGap || missing > 0
	}
}

// begin returns the model to start from, and its counts.
func (r *refiner) begin(chosen func(sentence int) bool) (*Model, *counts, error) {
	if len(r.store.words) == 0 && len(r.options.Lexicon) == 0 {
		prior, err := r.start()
		if err != nil {
			return nil, nil, err
		}
		return rebuild(prior, r.options.Base), prior, nil
	}
	prior, err := r.count(chosen)
	if err != nil {
		return nil, nil, err
	}
	return build(prior), prior, nil
}

// each visits the sentences that have words without tags. It is an error if there
// are none, or if they are not those of the last call.
func (r *refiner) each(visit func(*corpus.Sentence) error) error {
	words := 0
	checked := func(s *corpus.Sentence) error {
		if err := r.ctx.Err(); err != nil || len(s.Tokens) == 0 {
			return err
		}
		words += len(s.Tokens)
		return visit(s)
	}
	for n, s := range r.store.all() {
		if gaps(s) > 0 && !r.heldOut[n] {
			if err := checked(s); err != nil {
				return err
			}
		}
	}
	if r.text != nil {
		if err := r.text(r.tokenizer, checked); err != nil {
			return err
		}
	}
	if r.words = cmp.Or(r.words, words); r.words == 0 {
		return errors.New("no untagged words to learn from")
	} else if words != r.words {
		return fmt.Errorf("the text must be the same each time it is read, but had %d words and then %d", r.words, words)
	}
	return nil
}

// gaps returns the number of words in s that have no tags.
func gaps(s *corpus.Sentence) (n int) {
	for i := range s.Tokens {
		n += bit(s.Tokens[i].Tags == corpus.Tags{})
	}
	return n
}

// run iterates from a model, and returns the expected counts that gave the best model,
// or nil if none beat the start.
func (r *refiner) run(start *Model, prior *counts, p plan) (best *expectation, err error) {
	m, top := start, math.Inf(-1)
	judge := func(it Iteration) bool {
		it.Accuracy, it.HeldOut = r.accuracy(m, r.Dev)
		if it.Best = it.Accuracy >= top; it.Best {
			top = it.Accuracy
		}
		if r.Progress != nil {
			r.Progress(it)
		}
		return it.Best
	}
	if _, tags := r.accuracy(m, r.Dev); tags == 0 && len(r.Dev) > 0 {
		return nil, errors.New("the dev sentences and the model have no tagset in common")
	}
	judge(Iteration{})
	iterations := p.iterations
	if len(r.Dev) == 0 {
		iterations = p.unguarded
	}
	for n := range cmp.Or(r.Iterations, iterations) {
		e := newExpectation(m)
		if err := r.each(e.addSentence); err != nil {
			return nil, err
		}
		m, _ = maximise(start, prior, e, p)
		if judge(Iteration{N: n + 1, LogLikelihood: e.logLikelihood, Words: r.words}) {
			best = e
		}
	}
	return best, nil
}

func (r *refiner) finish(m *Model, c *counts, e *expectation, p plan) (*Model, error) {
	if e != nil {
		m, c = maximise(m, c, e, p)
		m.head.Untagged = e.untagged
	}
	return r.Trainer.finish(m, c)
}
