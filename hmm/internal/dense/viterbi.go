package dense

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
	"github.com/hmmtag/hmmtag/hmm/internal/nbest"
)

// logTables hold the logs of a chain's probabilities, padded with -Inf.
type logTables struct {
	matrix  *kernel.Matrix
	columns []float64 // a row for each state entered
	factors []float64 // a row for each symbol
}

func (c *Chain) newLogTables() *logTables {
	w, none := c.width, []float64{math.Inf(-1)}
	l := &logTables{columns: slices.Repeat(none, w*w), factors: slices.Repeat(none, c.symbols*w)}
	for j := range c.states {
		for k := range c.states {
			l.columns[j*w+k] = extfloat.Log(c.arc(k, j))
		}
		for o, p := range c.emission[j*c.symbols:][:c.symbols] {
			l.factors[o*w+j] = extfloat.Log(p)
		}
	}
	l.matrix = kernel.NewMatrix(kernel.MaxPlus, w, func(k, j int) float64 { return l.columns[j*w+k] })
	return l
}

// A Viterbi finds best paths. It works with logs, which cannot underflow:
//
//	delta_0(j) = log initial(j) + log b(j, o_0)
//	delta_t(j) = max_k (delta_t-1(k) + log a(k, j)) + log b(j, o_t)
//
// It keeps its buffers from one sequence to the next.
type Viterbi struct {
	deltas, maxima []float64 // a row for each position of a segment
}

// start puts delta_0 in the first row.
func (v *Viterbi) start(c *Chain, symbol int32) {
	v.deltas = append(v.deltas[:0], c.logs().factors[int(symbol)*c.width:][:c.width]...)
	for j, p := range c.initial {
		v.deltas[j] += extfloat.Log(p)
	}
}

// fill adds a row for each symbol after the first row, and returns the last.
func (v *Viterbi) fill(c *Chain, symbols []int32) []float64 {
	size, l := len(symbols)*c.width, c.logs()
	v.deltas, v.maxima = resize(v.deltas, size+c.width), resize(v.maxima, size)
	r := kernel.Recurrence{Matrix: l.matrix, Sums: v.maxima, Out: v.deltas, Factors: l.factors, Picks: symbols, Floors: c.noFloors}
	r.Run()
	return v.deltas[size:]
}

// BestPath returns the likeliest states and the log of their probability with
// the symbols. If that is -Inf, there are no states.
func (v *Viterbi) BestPath(c *Chain, symbols []int32) (path []int32, logP float64) {
	if len(symbols) == 0 {
		return nil, 0
	}
	// Each segment starts from the last row of the one before, less its maximum.
	w, length := c.width, max(SegmentSize/2/c.width, 1)
	segment := func(start int) []int32 { return symbols[start+1 : min(start+1+length, len(symbols))] }
	var saved []float64
	v.start(c, symbols[0])
	start := 0
	for ; ; start += length {
		last := v.fill(c, segment(start))
		best := Argmax(last)
		most := last[best]
		if logP += most; math.IsInf(most, -1) {
			return nil, logP
		}
		if start+1+length >= len(symbols) {
			path = make([]int32, len(symbols))
			path[len(path)-1] = int32(best)
			break
		}
		saved = append(saved, v.deltas[:w]...)
		for j, delta := range last {
			v.deltas[j] = delta - most
		}
	}
	for {
		v.trace(c, path[start:][:len(segment(start))+1])
		if start -= length; start < 0 {
			return path, logP
		}
		copy(v.deltas, saved[start/length*w:][:w])
		v.fill(c, segment(start))
	}
}

// trace fills in the path through the rows, given its last state.
//
// Each step back has to wait for the one before. So the path is cut into pieces
// that are traced at once, each from a guess at its last state. A piece that
// was guessed wrong is traced again until it joins the guess, as it soon does.
func (v *Viterbi) trace(c *Chain, path []int32) {
	const pieces, shortest = 4, 16
	b := kernel.Backtrace{Width: c.width, Sums: v.maxima, Out: v.deltas, Columns: c.logs().columns, Path: path}
	end := len(path) - 1
	if steps := end / pieces; steps >= shortest {
		for k := 1; k < pieces; k++ {
			t := end - k*steps
			path[t] = int32(Argmax(v.deltas[t*c.width:][:c.width]))
		}
		b.Run(end, steps, pieces)
		for k := 1; k < pieces; k++ {
			for t := end - k*steps; t > end-(k+1)*steps; t-- {
				guess := path[t-1]
				if b.Run(t, 1, 1); path[t-1] == guess {
					break
				}
			}
		}
		end -= pieces * steps
	}
	b.Run(end, end, 1)
}

// Deltas returns delta, in a row for each position.
func (c *Chain) Deltas(symbols []int32) []float64 {
	if len(symbols) == 0 {
		return nil
	}
	var v Viterbi
	v.start(c, symbols[0])
	v.fill(c, symbols[1:])
	table := v.deltas[:0]
	for row := range slices.Chunk(v.deltas, c.width) {
		table = append(table, row[:c.states]...)
	}
	return table
}

// NBest yields the n likeliest paths, as [nbest.Search.Run] does.
func (c *Chain) NBest(symbols []int32, n int, yield func(states []int32, logP float64) bool) error {
	if len(symbols)*c.width > nbest.MaxNodes {
		return nbest.ErrTooLong
	}
	return new(nbest.Search).Run(table{c, c.Deltas(symbols)}, len(symbols), len(symbols)*c.states, n, yield)
}

// A table is an [nbest.Graph] whose nodes are the cells of the deltas.
type table struct {
	*Chain
	deltas []float64
}

func (t table) State(node int) int32 { return int32(node % t.states) }

func (t table) Into(i, node int, arcs []nbest.Arc) []nbest.Arc {
	from := (i - 1) * t.states
	for k, delta := range t.deltas[from:][:t.states] {
		if node < len(t.deltas) {
			delta += t.logs().columns[node%t.states*t.width+k]
		}
		arcs = append(arcs, nbest.Arc{From: from + k, LogWeight: delta})
	}
	return arcs
}

// Argmax returns the index of the first of the greatest values.
func Argmax(values []float64) int {
	best := 0
	for k, v := range values {
		if v > values[best] {
			best = k
		}
	}
	return best
}
