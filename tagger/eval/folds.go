package eval

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// A Spread sums up the F1 of the folds of a cross-validation, less any fold
// that has no gold tag.
type Spread struct {
	Mean      float64   `json:"mean"`
	Deviation float64   `json:"deviation"` // the sample standard deviation
	Folds     []float64 `json:"folds"`
}

// CrossValidate cuts gold into k contiguous folds, and tags each with a model
// that is trained on the others. It holds all of gold in memory, and trains on
// all cores. It calls progress, if not nil, after each fold.
func CrossValidate(ctx context.Context, gold Corpus, k int, o Options, progress func()) (*Report, error) {
	in := newStream(gold)
	defer in.stop()
	in.readOpening(true)
	if in.has(math.MaxInt); in.err != nil {
		return nil, in.err
	}
	all := in.take(len(in.pending))
	if k < 2 || k > len(all) {
		return nil, fmt.Errorf("%s cannot be cut into %d folds: the number of its sentences is %d", gold.Name, k, len(all))
	}
	for i := range all {
		all[i].OneColumn = false // every fold is to have the same tagset
	}
	start := func(fold int) int { return fold * len(all) / k }

	s, notes := newScorer(o), in.notes()
	for first := 0; first < k; first += runtime.GOMAXPROCS(0) {
		models := make([]*tagger.Model, min(runtime.GOMAXPROCS(0), k-first))
		var training errgroup.Group
		for i := range models {
			training.Go(func() (err error) {
				models[i], err = train(ctx, slices.Concat(all[:start(first+i)], all[start(first+i+1):]))
				return err
			})
		}
		if err := training.Wait(); err != nil {
			return nil, err
		}
		for i, m := range models {
			from, to, v := start(first+i), start(first+i+1), newVocabulary(m)
			more, err := system{model: m}.run(ctx, InMemory(gold.Name, all[from:to]), from, o, func(a *Alignment) { s.add(a, v) })
			if err != nil {
				return nil, err
			}
			if notes = slices.Compact(append(notes, more...)); progress != nil {
				progress()
			}
		}
	}
	r, err := s.finish(gold.Name, system{name: "cross-validation"}, notes, false)
	if err != nil {
		return nil, err
	}
	for _, result := range r.Results() {
		var scores []float64
		for fold := range k {
			if c := sum(result.sentences[start(fold):start(fold+1)]); c.Gold > 0 {
				scores = append(scores, c.F1())
			}
		}
		result.Folds = spread(scores)
	}
	return r, nil
}

func train(ctx context.Context, sentences []corpus.Sentence) (*tagger.Model, error) {
	trainer := tagger.NewTrainer(tagger.TrainOptions{})
	for i := range sentences {
		if err := cmp.Or(ctx.Err(), trainer.Add(&sentences[i])); err != nil {
			return nil, err
		}
	}
	return trainer.Model()
}

func spread(scores []float64) *Spread {
	s, n := &Spread{Folds: scores}, float64(len(scores))
	for _, score := range scores {
		s.Mean += score / n
	}
	for _, score := range scores {
		s.Deviation += (score - s.Mean) * (score - s.Mean) / max(n-1, 1)
	}
	s.Deviation = math.Sqrt(s.Deviation)
	return s
}
