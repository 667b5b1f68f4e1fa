package kernel

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
)

// A Band is a square matrix held as pieces of its diagonals, leaving out those
// that are all 0. It multiplies vectors of wide numbers, which cannot underflow.
type Band struct {
	width  int
	pieces []piece // in order of to
}

// A piece holds the cells in row from+i and column to+i, for each lane i. Each
// is frac × 2^exp. The exponents are float64s, with -Inf for a cell that is 0,
// since AVX2 has no maximum of 64-bit integers.
type piece struct {
	frac, exp [Lanes]float64
	from, to  int
	last      bool // no later piece has the same to
}

// headroom is a power of two that is moved from the exponent of each cell to its
// fraction, so that a sum times a subnormal factor is a normal number.
const headroom = 64

// NewBand returns the matrix that has at(k, j) in row k and column j.
func NewBand(width int, at func(k, j int) float64) *Band {
	b := &Band{width: width}
	for to := 0; to < width; to += Lanes {
		for from := 1 - Lanes; from < width; from++ {
			p := piece{from: from, to: to}
			for i := range Lanes {
				if p.exp[i] = math.Inf(-1); uint(from+i) < uint(width) && at(from+i, to+i) > 0 {
					cell := extfloat.New(at(from+i, to+i), 0)
					p.frac[i], p.exp[i] = cell.Frac*(1<<headroom), float64(cell.Exp-headroom)
				}
			}
			if from == to || p.frac != [Lanes]float64{} {
				b.pieces = append(b.pieces, p)
			}
		}
		b.pieces[len(b.pieces)-1].last = true
	}
	return b
}

// StepSize returns the number of terms that [Band.Forward] records for each step.
func (b *Band) StepSize() int { return Lanes*len(b.pieces) + b.width }

// A bandRun is the work of one call of [Band.Forward]. Both v and next have a
// row of fractions and a row of exponents, with a margin of Lanes around each
// for the pieces that reach over the edge of the matrix.
type bandRun struct {
	Band
	v, next, factors, terms []float64
	picks                   []int32
}

// Forward updates v once for each pick, which must be a row of factors:
//
//	v(j) ← factors[pick][j] × Σ_k v(k) × M[k][j]
//
// For [Band.Backward] it records the terms of each sum, and the sum's reciprocal.
func (b *Band) Forward(v []extfloat.Float, factors []float64, picks []int32, terms []float64) {
	b.forward(v, factors, picks, terms[:len(picks)*b.StepSize()], hasAVX2)
}

func (b *Band) forward(v []extfloat.Float, factors []float64, picks []int32, terms []float64, vector bool) {
	exps := 2*Lanes + b.width
	size := exps + b.width + Lanes
	rows := make([]float64, 2*size)
	r := bandRun{*b, rows[:size], rows[size:], factors, terms, picks}
	for j, x := range v {
		if r.v[Lanes+j], r.v[exps+j] = x.Frac, float64(x.Exp); x.Frac == 0 {
			r.v[exps+j] = math.Inf(-1)
		}
	}
	if vector && len(picks) > 0 {
		bandAVX2(&r)
	} else {
		r.runGo()
	}
	rows = rows[len(picks)%2*size:]
	for j := range v {
		if v[j] = (extfloat.Float{}); !math.IsInf(rows[exps+j], -1) {
			v[j] = extfloat.New(rows[Lanes+j], int64(rows[exps+j]))
		}
	}
}

func (r *bandRun) runGo() {
	v, next, terms, exps, none := r.v, r.next, r.terms, 2*Lanes+r.width, math.Inf(-1)
	for _, pick := range r.picks {
		for pieces := r.pieces; len(pieces) > 0; {
			n := 1
			for !pieces[n-1].last {
				n++
			}
			// The terms of a sum are put on the scale of the greatest exponent.
			top, sums := [Lanes]float64{none, none, none, none}, [Lanes]float64{}
			for k := range n {
				for i, exp := range lanes(v[exps+pieces[k].from:]) {
					top[i] = max(top[i], exp+pieces[k].exp[i])
				}
			}
			for k := range n {
				p, frac, term := &pieces[k], lanes(v[Lanes+pieces[k].from:]), lanes(terms[k*Lanes:])
				for i, exp := range lanes(v[exps+p.from:]) {
					if term[i], exp = 0, exp+p.exp[i]-top[i]; exp > -1023 {
						term[i] = frac[i] * p.frac[i] * math.Float64frombits(uint64(int64(exp)+1023)<<52)
						sums[i] += term[i]
					}
				}
			}
			for i, sum := range sums {
				j := pieces[0].to + i
				x := extfloat.New(sum*r.factors[int(pick)*r.width+j], -1)
				if next[Lanes+j], next[exps+j] = 2*x.Frac, top[i]+float64(x.Exp); x.Frac == 0 {
					next[exps+j] = none
				}
				terms[n*Lanes+i] = 1 / max(sum, 1)
			}
			pieces, terms = pieces[n:], terms[(n+1)*Lanes:]
		}
		v, next = next, v
	}
}

// Backward takes one step back. It shares out gamma among the arcs, in
// proportion to the terms that [Band.Forward] recorded for the step:
//
//	xi(k, j) = gamma(j) × term(k, j) / Σ_k term(k, j)
//	before(k) = Σ_j xi(k, j)
//
// It adds xi to pairs, which is laid out as the terms are. Before must have a
// margin of Lanes at each end.
func (b *Band) Backward(before, pairs, gamma, terms []float64) {
	clear(before)
	var r0, r1, r2, r3 float64
	at := len(terms)
	for k := range slices.Backward(b.pieces) {
		p := &b.pieces[k]
		if p.last {
			at -= Lanes
			g, t := lanes(gamma[p.to:]), lanes(terms[at:])
			r0, r1, r2, r3 = g[0]*t[0], g[1]*t[1], g[2]*t[2], g[3]*t[3]
		}
		if at -= Lanes; r0+r1+r2+r3 == 0 {
			continue
		}
		t, xi, v := lanes(terms[at:]), lanes(pairs[at:]), lanes(before[Lanes+p.from:])
		x0, x1, x2, x3 := r0*t[0], r1*t[1], r2*t[2], r3*t[3]
		xi[0], xi[1], xi[2], xi[3] = xi[0]+x0, xi[1]+x1, xi[2]+x2, xi[3]+x3
		v[0], v[1], v[2], v[3] = v[0]+x0, v[1]+x1, v[2]+x2, v[3]+x3
	}
}

// Unpack calls visit with the row, column and value of each of the pairs that is not 0.
func (b *Band) Unpack(pairs []float64, visit func(k, j int, xi float64)) {
	for _, p := range b.pieces {
		for i, xi := range pairs[:Lanes] {
			if xi != 0 {
				visit(p.from+i, p.to+i, xi)
			}
		}
		pairs = pairs[Lanes*(1+bit(p.last)):]
	}
}
