package hmm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func cells(m *Model) []float64 {
	return slices.Concat(m.tables[Initial].cells, m.tables[Transition].cells, m.tables[Emission].cells)
}

func distance(a, b *Model) (most float64) {
	other := cells(b)
	for k, p := range cells(a) {
		most = max(most, math.Abs(p-other[k]))
	}
	return most
}

func TestCount(t *testing.T) {
	// State 2 and symbol 2 never occur.
	seqs := []Sequence{
		{States: []int32{0, 0, 1}, Symbols: []int32{0, 0, 1}},
		{States: []int32{0, Unknown, 0}, Symbols: []int32{1, 2, 0}},
	}
	const third = 1.0 / 3
	for _, c := range []struct {
		smoothing Smoothing
		initial   []float64
		emission  []float64
	}{
		{Smoothing{}, []float64{1, 0, 0}, []float64{0.75, 0.25, 0, 0, 1, 0, third, third, third}},
		{AddK(1), []float64{0.6, 0.2, 0.2}, []float64{4. / 7, 2. / 7, 1. / 7, 0.25, 0.5, 0.25, third, third, third}},
		// The pooled emissions are (3, 2, 0), which smooth to (11, 8, 2)/21.
		{WittenBell(), []float64{7. / 9, 1. / 9, 1. / 9}, []float64{85. / 126, 37. / 126, 4. / 126, 11. / 42, 29. / 42, 2. / 42, 11. / 21, 8. / 21, 2. / 21}},
	} {
		p := must(Count(3, 3, seqs, c.smoothing)).Params()
		if !allNear(p.Initial, c.initial) || !allNear(slices.Concat(p.Emission...), c.emission) || errorOf(New(p)) != nil {
			t.Errorf("with %+v got %v", c.smoothing, p)
		}
	}
}

func TestCountRecoversASampledModel(t *testing.T) {
	m, r := must(New(coins())), rand.New(rand.NewPCG(1, 2))
	var seqs []Sequence
	for range 5000 {
		seqs = append(seqs, m.Sample(r, 10))
	}
	if d := distance(m, must(Count(2, 3, seqs, Smoothing{}))); d > 0.02 {
		t.Errorf("off by %v", d)
	}
}

func TestOneIterationEqualsEnumeration(t *testing.T) {
	forProblems(t, func(p problem) bool {
		// The middle state is given, as that of the best path.
		if len(p.paths) == 0 || len(p.symbols) == 0 {
			return true
		}
		mid := len(p.symbols) / 2
		s := Sequence{Symbols: p.symbols, States: slices.Repeat([]int32{Unknown}, len(p.symbols))}
		s.States[mid] = p.paths[0].States[mid]
		paths := slices.DeleteFunc(p.paths, func(path Path) bool { return path.States[mid] != s.States[mid] })
		logP, counts := rank(paths), newCounts(p.States(), p.Symbols())
		for _, path := range paths {
			share := math.Exp(path.LogWeight - logP)
			counts[Initial][path.States[0]] += share
			for i, state := range path.States {
				counts[Emission][int(state)*p.Symbols()+int(p.symbols[i])] += share
				if i > 0 {
					counts[Transition][int(path.States[i-1])*p.States()+int(state)] += share
				}
			}
		}
		want := p.reweighted(nil, func(part Part, k int) float64 { return counts[part][k] + 0.5 })
		fit := must(p.Fit(t.Context(), []Sequence{s}, FitOptions{Iterations: 1, PseudoCount: 0.5}))
		return distance(fit.Model, want) < 1e-9
	})
}

func TestFitNeverLowersTheObjective(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 3))
		m := awkwardModel(r, 1+r.IntN(7), 4)
		seqs := slices.Concat(unlabelled(m, r, 3, 1), unlabelled(m, r, 2, 90), []Sequence{m.Sample(r, 5), {}})
		o := FitOptions{Iterations: 12, Restarts: 1, Seed: seed, Frozen: []Part{Part(r.IntN(6))}}
		if seed%2 == 0 {
			o.PseudoCount, o.Prior.Emission = r.Float64(), rowsOf(draw(m.States()*4, r.Float64), 4)
		}
		var before Fit
		o.Progress = func(f Fit) {
			if f.Iterations > 0 && f.Objective < before.Objective && !near(f.Objective, before.Objective) {
				t.Fatalf("seed %d: fell from %v to %v", seed, before.Objective, f.Objective)
			}
			before = f
		}
		fit := must(m.Fit(t.Context(), seqs, o))
		if _, err := New(fit.Model.Params()); err != nil || math.IsNaN(fit.Objective) {
			t.Fatalf("seed %d: objective %v, error %v", seed, fit.Objective, err)
		}
	}
}

func TestFitRecoversASampledModel(t *testing.T) {
	m, r := must(New(coins())), rand.New(rand.NewPCG(1, 2))
	seqs := unlabelled(m, r, 600, 30)
	fit := must(must(Random(r, 2, 3)).Fit(t.Context(), seqs, FitOptions{Iterations: 500, Tolerance: 1e-3}))
	// The states can come out in either order.
	swapped := coins()
	for _, s := range [][]float64{swapped.Initial, swapped.Transition[0], swapped.Transition[1]} {
		slices.Reverse(s)
	}
	slices.Reverse(swapped.Transition)
	slices.Reverse(swapped.Emission)
	if d := min(distance(fit.Model, m), distance(fit.Model, must(New(swapped)))); d > 0.05 || !fit.Converged {
		t.Errorf("off by %v after %d iterations", d, fit.Iterations)
	}
}

func TestFitIgnoresWorkersAndOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	m := must(Random(r, 5, 7))
	seqs := append(unlabelled(m, r, 60, 700), unlabelled(m, r, 5, 1)...)
	fit := func(workers int) Fit {
		return must(m.Fit(t.Context(), seqs, FitOptions{Iterations: 2, Workers: workers}))
	}
	want := fit(1)
	for _, workers := range []int{2, 3, 64} {
		if got := fit(workers); distance(got.Model, want.Model) != 0 || got.LogLikelihood != want.LogLikelihood {
			t.Errorf("%d workers give another result", workers)
		}
	}
	slices.Reverse(seqs)
	if d := distance(fit(2).Model, want.Model); d > 1e-12 {
		t.Errorf("order changes the result by %v", d)
	}
}

func TestFitKeepsWhatItShould(t *testing.T) {
	// No sequence can reach state 2.
	p := Params{
		Initial:    []float64{0.5, 0.5, 0},
		Transition: [][]float64{{0.5, 0.5, 0}, {0, 1, 0}, {0.2, 0.3, 0.5}},
		Emission:   [][]float64{{0.6, 0.4}, {0.3, 0.7}, {0.9, 0.1}},
	}
	m, seqs := must(New(p)), []Sequence{{Symbols: []int32{0, 0, 0, 1, 1}}}
	fit := func(o FitOptions) Params { return must(m.Fit(t.Context(), seqs, o)).Model.Params() }

	if got := fit(FitOptions{Restarts: 3, PseudoCount: 1}); !reflect.DeepEqual(got, p) {
		t.Errorf("zero iterations gave %v", got)
	}
	if got := fit(FitOptions{Iterations: 5}); !slices.Equal(got.Transition[2], p.Transition[2]) || !slices.Equal(got.Emission[2], p.Emission[2]) {
		t.Errorf("an unvisited state changed: %v", got)
	}
	got := fit(FitOptions{Iterations: 5, Restarts: 3, PseudoCount: 1, Frozen: []Part{Emission}})
	if !reflect.DeepEqual(got.Emission, p.Emission) || got.Transition[1][0] != 0 || slices.Equal(got.Initial, p.Initial) {
		t.Errorf("with frozen emissions got %v", got)
	}
	if !reflect.DeepEqual(m.Params(), p) {
		t.Error("the caller's model changed")
	}
}

func TestRunningOutIsNotConvergence(t *testing.T) {
	m, r := must(New(coins())), rand.New(rand.NewPCG(1, 2))
	seqs := unlabelled(m, r, 1, 500)
	fit := must(must(Random(r, 2, 3)).Fit(t.Context(), seqs, FitOptions{Iterations: 2, Tolerance: 1e-9}))
	if fit.Converged || fit.Iterations != 2 || !near(fit.LogLikelihood, must(fit.Model.LogLikelihood(seqs[0].Symbols))) {
		t.Errorf("got %+v", fit)
	}
}

func TestRandomStartsAreSeededAndBreakSymmetry(t *testing.T) {
	random := func(seed uint64) *Model { return must(Random(rand.New(rand.NewPCG(seed, 0)), 2, 3)) }
	if p := random(1).Params(); distance(random(1), random(1)) != 0 || distance(random(1), random(2)) == 0 || slices.Equal(p.Emission[0], p.Emission[1]) {
		t.Errorf("seed 1 gives %v", p)
	}

	// Baum-Welch cannot tell the states of a uniform model apart, but a restart can.
	uniform := must(Count(2, 3, nil, Smoothing{}))
	seqs := unlabelled(must(New(coins())), rand.New(rand.NewPCG(1, 2)), 1, 1000)
	fit := func(restarts int, seed uint64) Fit {
		return must(uniform.Fit(t.Context(), seqs, FitOptions{Iterations: 30, Restarts: restarts, Seed: seed}))
	}
	best := fit(3, 1)
	if best.Restart == 0 || best.LogLikelihood < fit(0, 1).LogLikelihood+10 {
		t.Errorf("restarts did not help: %+v", best)
	}
	if distance(best.Model, fit(3, 1).Model) != 0 || distance(best.Model, fit(3, 2).Model) == 0 {
		t.Error("restarts do not follow the seed")
	}
}

func TestFitCanBeCancelled(t *testing.T) {
	m := must(New(coins()))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reports := 0
	_, err := m.Fit(ctx, unlabelled(m, rand.New(rand.NewPCG(1, 2)), 8, 5000), FitOptions{Iterations: 100, Workers: 3, Progress: func(Fit) {
		reports++
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || reports != 1 {
		t.Errorf("got error %v after %d reports", err, reports)
	}
}
