package tagger

import (
	"cmp"
	"context"
	"errors"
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
	start, prior, err := r.begin(func(n int) bool { return !r.heldOut(n) })
	if err != nil {
		return nil, err
	}
	best, err := r.run(start, prior, cautious)
	if err == nil && r.every > 0 {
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
	every     int // one stored sentence in this many is held out; 0 for none
}

func (t *Trainer) newRefiner(ctx context.Context, text Text, o RefineOptions) *refiner {
	return &refiner{Trainer: t, RefineOptions: o, ctx: ctx, text: text, tokenizer: t.habits.Tokenizer(), accuracy: accuracy}
}

// The bounds on the words that are held out. Fewer would be no guide.
const minHeldOut, maxHeldOut = 500, 20_000

func (r *refiner) holdOut() {
	every := max(5, len(r.store.words)/maxHeldOut)
	if len(r.store.words)/every < minHeldOut {
		return
	}
	r.every = every
	for n, s := range r.store.all() {
		if r.heldOut(n) {
			r.Dev = append(r.Dev, s.Clone())
		}
	}
}

func (r *refiner) heldOut(n int) bool { return r.every > 0 && n%r.every == r.every-1 }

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

// each visits the sentences that have words without tags.
func (r *refiner) each(visit func(*corpus.Sentence) error) error {
	checked := func(s *corpus.Sentence) error { return cmp.Or(r.ctx.Err(), visit(s)) }
	for n, s := range r.store.all() {
		if hasGaps(s) && !r.heldOut(n) {
			if err := checked(s); err != nil {
				return err
			}
		}
	}
	if r.text == nil {
		return nil
	}
	return r.text(r.tokenizer, checked)
}

func hasGaps(s *corpus.Sentence) bool {
	for i := range s.Tokens {
		if s.Tokens[i].Tags == (corpus.Tags{}) {
			return true
		}
	}
	return false
}

var errNoText = errors.New("no untagged words to learn from")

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
		if e.words == 0 {
			return nil, errNoText
		}
		m, _ = maximise(start, prior, e, p)
		if judge(Iteration{N: n + 1, LogLikelihood: e.logLikelihood, Words: e.words}) {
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
