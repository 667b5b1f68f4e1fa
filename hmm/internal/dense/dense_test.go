package dense

import (
	"math"
	"slices"
	"testing"
)

// Package hmm checks the results against enumeration. These tests check that
// each kind of run is used where it should be.

func runsOf(t *testing.T, c *Chain, symbols []int32) (plain, wide int) {
	t.Helper()
	var p Pass
	if logP, err := p.Posteriors(c, symbols, nil, Visitor{Gamma: func(int, []float64) {}}); err != nil || math.IsInf(logP, 0) {
		t.Fatalf("log-likelihood %v, error %v", logP, err)
	}
	for _, r := range p.runs {
		if r.wide {
			wide += r.steps
		} else {
			plain += r.steps
		}
	}
	return plain, wide
}

func TestExactZerosNeedNoWideRun(t *testing.T) {
	cycle := NewChain([]float64{1, 0}, []float64{0, 1, 1, 0}, []float64{0.01, 0.99, 0.5, 0.5})
	if plain, wide := runsOf(t, cycle, make([]int32, 2001)); plain != 2000 || wide != 0 {
		t.Errorf("took %d plain and %d wide steps", plain, wide)
	}
}

func TestWideRunsLastOnlyWhileAStateIsFarBehind(t *testing.T) {
	// State 1 falls 2^-1000 behind in 100 steps, and catches up in 100 more.
	const rare = 1.0 / 1024
	apart := NewChain([]float64{0.5, 0.5}, []float64{1, 0, 0, 1}, []float64{1 - rare, rare, rare, 1 - rare})
	symbols := slices.Concat(make([]int32, 100), slices.Repeat([]int32{1}, 100), slices.Repeat([]int32{0, 1}, 500))
	if plain, wide := runsOf(t, apart, symbols); wide < 80 || plain < 1000 {
		t.Errorf("took %d plain and %d wide steps", plain, wide)
	}
}
