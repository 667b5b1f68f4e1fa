package hmm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
)

// FitOptions control [Model.Fit].
type FitOptions struct {
	// Iterations is the most updates to make. With 0 the model is only scored.
	Iterations int
	// Tolerance, if above 0, ends a run as converged once an update raises the
	// objective by less.
	Tolerance float64

	// PseudoCount is added to every expected count, and so is the matching cell
	// of Prior, any of whose tables may be nil.
	PseudoCount float64
	Prior       Params
	// Frozen lists the parts to leave as they are.
	Frozen []Part

	// Restarts is the number of further runs, from random starts drawn with
	// Seed. The run with the highest objective wins.
	Restarts int
	Seed     uint64

	// Workers is the number of goroutines, by default one for each processor.
	// It makes no difference to the result.
	Workers int
	// Progress, if set, is told of the start of each run and of each update.
	Progress func(Fit)
}

// A Fit is the state of a run of Baum-Welch.
type Fit struct {
	Model *Model
	// LogLikelihood is that of the sequences, and of their known states, under Model.
	LogLikelihood float64
	// Objective is what no update lowers: LogLikelihood, plus each pseudo-count
	// times the log of its probability.
	Objective  float64
	Restart    int  // 0 for the run from the given model
	Iterations int  // the updates made in this run
	Converged  bool // the run met the tolerance, and did not just run out of iterations
}

// Fit re-estimates the model from the sequences by Baum-Welch, and returns the
// result as a new model. Where a sequence gives a state, only paths through it
// count. A probability of 0 stays 0, whatever the prior and in every restart,
// so a left-to-right model stays one.
//
// If a sequence is impossible under m, the error is a [*SequenceError] that
// wraps [ErrNoPath].
func (m *Model) Fit(ctx context.Context, seqs []Sequence, o FitOptions) (Fit, error) {
	if o.Iterations < 0 || o.Restarts < 0 {
		return Fit{}, errors.New("iterations and restarts cannot be negative")
	}
	prior, err := m.pseudoCounts(o)
	if err != nil {
		return Fit{}, err
	}
	if err := checkSequences(seqs, m.States(), m.Symbols()); err != nil {
		return Fit{}, err
	}
	f := fitter{FitOptions: o, prior: prior, expecter: newExpecter(seqs, m.States(), m.Symbols(), o.Workers)}
	best, err := f.run(ctx, Fit{Model: m})
	r := rand.New(rand.NewPCG(o.Seed, restartStream))
	for k := 1; k <= o.Restarts && o.Iterations > 0 && err == nil; k++ {
		var fit Fit
		if fit, err = f.run(ctx, Fit{Model: m.randomized(r, o.Frozen), Restart: k}); fit.Objective > best.Objective {
			best = fit
		}
	}
	if err != nil {
		return Fit{}, err
	}
	return best, nil
}

// restartStream keeps restarts from repeating a start drawn with the same seed.
const restartStream = 0x9e3779b97f4a7c15

// pseudoCounts returns what the options add to each cell of each part.
func (m *Model) pseudoCounts(o FitOptions) ([parts][]float64, error) {
	counts := newCounts(m.States(), m.Symbols())
	if err := checkCount(o.PseudoCount); err != nil {
		return counts, fmt.Errorf("pseudo-count: %w", err)
	}
	checkRow := func(row []float64) error {
		return cmp.Or(checkCount(slices.Min(row)), checkCount(slices.Max(row)))
	}
	for part, rows := range o.Prior.tables() {
		if len(rows) > 1 || len(rows) == 1 && rows[0] != nil {
			if err := checkTable(Part(part), rows, m.States(), m.tables[part].width, checkRow); err != nil {
				return counts, fmt.Errorf("prior: %w", err)
			}
			counts[part] = slices.Concat(rows...)
		}
		for k := range counts[part] {
			counts[part][k] += o.PseudoCount
		}
	}
	return counts, nil
}

type fitter struct {
	FitOptions
	prior    [parts][]float64
	expecter *expecter
}

// run improves fit until it converges or the iterations run out.
func (f *fitter) run(ctx context.Context, fit Fit) (Fit, error) {
	for ; ; fit.Iterations++ {
		last := fit.Iterations == f.Iterations
		counts, logP, err := f.expecter.expect(ctx, fit.Model, last)
		if err != nil {
			return Fit{}, err
		}
		objective := logP + f.logPrior(fit.Model)
		fit.Converged = fit.Iterations > 0 && f.Tolerance > 0 && objective-fit.Objective < f.Tolerance
		fit.LogLikelihood, fit.Objective = logP, objective
		if f.Progress != nil {
			f.Progress(fit)
		}
		if last || fit.Converged {
			return fit, nil
		}
		// The maximization step: p(cell) ∝ expected count + pseudo-count.
		fit.Model = fit.Model.reweighted(f.Frozen, func(part Part, k int) float64 { return counts[part][k] + f.prior[part][k] })
	}
}

// logPrior returns Σ pseudo-count × log p, over the cells of m that are not 0.
func (f *fitter) logPrior(m *Model) float64 {
	total := 0.0
	for part, table := range m.tables {
		for k, n := range f.prior[part] {
			if n > 0 && table.cells[k] > 0 {
				total += n * extfloat.Log(table.cells[k])
			}
		}
	}
	return total
}
