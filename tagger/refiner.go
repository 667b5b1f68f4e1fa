package tagger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/accuracy"
	"github.com/hmmtag/hmmtag/tagger/internal/baumwelch"
	"github.com/hmmtag/hmmtag/tagger/internal/store"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
)

// A refiner runs the iterations of Baum-Welch, and picks the best by held-out tags.
type refiner struct {
	RefineOptions
	trainer   *Trainer
	ctx       context.Context
	text      Text
	tokenizer corpus.Tokenizer
	plan      baumwelch.Plan
	classes   bool         // the states are induced classes, and not tags
	heldOut   map[int]bool // by the numbers of stored sentences
	words     int          // in the text, once it has been read
}

func (t *Trainer) newRefiner(ctx context.Context, text Text, tokenizer corpus.Tokenizer, o RefineOptions) *refiner {
	return &refiner{RefineOptions: o, trainer: t, ctx: ctx, text: text, tokenizer: tokenizer, plan: baumwelch.FromTags()}
}

// The bounds on the words that are held out. Fewer would be no guide.
const minHeldOut, maxHeldOut = 500, 20_000

// holdOut makes dev sentences of some stored ones that have tags. It spares the
// first that has gaps, which may be all there is to learn from.
func (r *refiner) holdOut() {
	st := &r.trainer.store
	every := max(5, st.Tagged()/maxHeldOut)
	if st.Tagged()/every < minHeldOut {
		return
	}
	r.Dev, r.heldOut = nil, map[int]bool{}
	tagged, seenGap := 0, false
	for n, s := range st.All() {
		gaps := store.Gaps(s)
		if gaps < len(s.Tokens) {
			if tagged++; tagged%every == 0 && (gaps == 0 || seenGap) {
				r.Dev, r.heldOut[n] = append(r.Dev, s.Clone()), true
			}
		}
		seenGap = seenGap || gaps > 0
	}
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
	for n, s := range r.trainer.store.All() {
		if store.Gaps(s) > 0 && !r.heldOut[n] {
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

// iterate returns the best model, and the expected counts that gave it. They are
// nil if none beat the start.
func (r *refiner) iterate(start trained) (best trained, expected *baumwelch.Expectation, err error) {
	iterations := cmp.Or(r.Iterations, r.plan.Iterations)
	if len(r.Dev) == 0 {
		iterations = cmp.Or(r.Iterations, r.plan.BlindIterations)
	}
	current, top := start, math.Inf(-1)
	for n := range iterations + 1 {
		it := Iteration{N: n}
		var e *baumwelch.Expectation
		if n > 0 {
			e = baumwelch.Expect(current.tables)
			if err := r.each(e.Add); err != nil {
				return start, nil, err
			}
			current = r.maximise(start, e)
			it.LogLikelihood, it.Words = e.LogLikelihood, r.words
		}
		if it.Accuracy, it.HeldOut = r.score(current.tables); it.HeldOut == 0 && len(r.Dev) > 0 {
			return start, nil, errors.New("the dev sentences and the model have no tagset in common")
		}
		if it.Best = it.Accuracy >= top; it.Best {
			best, expected, top = current, e, it.Accuracy
		}
		if r.Progress != nil {
			r.Progress(it)
		}
	}
	return best, expected, nil
}

// score returns the share of the dev tags that a model gets right, and their number.
func (r *refiner) score(t *tables.Tables) (share float64, tags int) {
	tagger, matrix := (&Model{tables: t}).NewTagger(Options{TagsOnly: true}), accuracy.Matrix{}
	goldSet := corpus.XPOS // what classes are compared with
	for i := range r.Dev {
		for _, w := range r.Dev[i].Tokens {
			if w.UPOS != "" {
				goldSet = corpus.UPOS
			}
		}
	}
	for i := range r.Dev {
		gold, tagged := &r.Dev[i], r.Dev[i].Clone()
		tagger.Tag(&tagged)
		for _, set := range []corpus.Tagset{corpus.UPOS, corpus.XPOS} {
			if r.classes && set == goldSet {
				matrix.Add(gold, set, &tagged, corpus.XPOS)
			} else if !r.classes && tagger.fills[set] {
				matrix.Add(gold, set, &tagged, set)
			}
		}
	}
	if r.classes {
		return matrix.ManyToOne()
	}
	return matrix.Accuracy()
}

// maximise adds expected counts, if there are any, to the start.
func (r *refiner) maximise(start trained, e *baumwelch.Expectation) trained {
	if e == nil {
		return start
	}
	t, c := e.Maximise(start.tables, start.counts, r.plan)
	return trained{t, c, e.Untagged}
}
