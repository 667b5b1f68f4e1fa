// Package dense runs the forward, backward and Viterbi algorithms for a
// first-order model in which every state is a candidate at every position.
//
// In the formulas, a(k, j) is the probability of going from state k to state j,
// and b(j, o) is that of emitting symbol o in state j. Callers must ensure that
// symbols and states are in range.
package dense

import (
	"math"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// A Chain holds a model's tables in the forms that the kernels read. Its rows
// are padded with states that never occur. Any number of goroutines can use it.
type Chain struct {
	states, symbols, width        int
	initial, transition, emission []float64 // as given

	// b(j, o) is factors[o][j] × 2^exps[o]. The greatest factor of each symbol
	// is about 1, so that the forward variables shrink slowly.
	factors []float64
	exps    []int16

	floors, noFloors      []float64 // for each state, the least sum that is trusted
	leastArc, leastFactor float64   // of those that are not 0

	// These are made when first needed.
	forward, backward func() *kernel.Matrix
	band              func() *kernel.Band
	logs              func() *logTables
}

// floor is the least sum that is trusted in plain arithmetic. Any term that
// underflowed is too small to change a sum of this size.
const floor = 0x1p-600

// SegmentSize is about how many numbers an algorithm holds at a time. It cuts a
// longer sequence into segments, and computes them again on the way back.
// Only tests change it.
var SegmentSize = 1 << 20

// NewChain returns the chain of the given tables, which run row after row and
// must not change.
func NewChain(initial, transition, emission []float64) *Chain {
	n := len(initial)
	w := (n + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes
	c := &Chain{
		states: n, symbols: len(emission) / n, width: w, initial: initial, transition: transition, emission: emission,
		floors: make([]float64, w), noFloors: make([]float64, w), leastArc: 1, leastFactor: 1,
	}
	for row := range slices.Chunk(transition, n) {
		for j, p := range row {
			if p > 0 { // a state with no way in keeps a floor of 0
				c.floors[j], c.leastArc = floor, lesser(c.leastArc, p)
			}
		}
	}
	c.factors, c.exps = make([]float64, (c.symbols+1)*w), make([]int16, c.symbols+1)
	for o := range c.symbols {
		row, most := c.factors[o*w:][:n], 0.0
		for j := range row {
			if row[j] = emission[j*c.symbols+o]; row[j] > most {
				most = row[j]
			}
		}
		c.exps[o] = int16(min(max(extfloat.New(most, 0).Exp, -1000), 0))
		scale := math.Ldexp(1, -int(c.exps[o]))
		for j := range row {
			if row[j] *= scale; row[j] > 0 {
				c.leastFactor = lesser(c.leastFactor, row[j])
			}
		}
	}
	for j := range n {
		c.factors[int(c.blank())*w+j] = 1
	}
	c.forward = sync.OnceValue(func() *kernel.Matrix { return kernel.NewMatrix(kernel.SumProduct, w, c.arc) })
	c.backward = sync.OnceValue(func() *kernel.Matrix {
		return kernel.NewMatrix(kernel.SumProduct, w, func(j, k int) float64 { return c.arc(k, j) })
	})
	c.band = sync.OnceValue(func() *kernel.Band { return kernel.NewBand(w, c.arc) })
	c.logs = sync.OnceValue(c.newLogTables)
	return c
}

// lesser is min, which is slower for its care over NaNs.
func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

// blank is an extra symbol, which every state emits with probability 1.
func (c *Chain) blank() int32 { return int32(c.symbols) }

// arc returns a(k, j), or 0 for padding.
func (c *Chain) arc(k, j int) float64 {
	if k >= c.states || j >= c.states {
		return 0
	}
	return c.transition[k*c.states+j]
}

// resize returns s with length n, keeping what it holds.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = append(make([]T, 0, max(n, 2*cap(s))), s...)
	}
	return s[:n]
}
