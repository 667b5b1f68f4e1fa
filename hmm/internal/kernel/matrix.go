package kernel

import (
	"math"
	"slices"
)

// A Semiring says what stands for sums and products.
type Semiring int

// The semirings.
const (
	SumProduct Semiring = iota // for probabilities, as in the forward algorithm
	MaxPlus                    // for their logs, as in the Viterbi algorithm
)

// A Matrix is a square matrix, cut into strips of columns whose sums fit in the
// registers. A strip leaves out the rows of zeros at its top and bottom.
type Matrix struct {
	semiring Semiring
	zero     float64
	width    int
	// The strips from left to right for even steps, then from right to left for
	// odd ones. So each step starts with the cells that are still in the cache.
	strips []strip
}

type strip struct {
	left, width, firstRow, endRow int
	cells                         []float64 // row after row
	last                          bool      // it ends a step
}

// NewMatrix returns the matrix that has at(k, j) in row k and column j.
func NewMatrix(semiring Semiring, width int, at func(k, j int) float64) *Matrix {
	m := &Matrix{semiring: semiring, width: width}
	if semiring == MaxPlus {
		m.zero = math.Inf(-1)
	}
	for left := 0; left < width; {
		s := strip{left: left, width: 32, endRow: width}
		if width-left < 16 {
			s.width = Lanes
		} else if width-left < 32 {
			s.width = 16
		}
		empty := func(row int) bool {
			for cell := range Lanes * s.width {
				if at(row+cell%Lanes, left+cell/Lanes) != m.zero {
					return false
				}
			}
			return true
		}
		for s.endRow-s.firstRow > Lanes && empty(s.firstRow) {
			s.firstRow += Lanes
		}
		for s.endRow-s.firstRow > Lanes && empty(s.endRow-Lanes) {
			s.endRow -= Lanes
		}
		s.cells = make([]float64, 0, (s.endRow-s.firstRow)*s.width)
		for k := s.firstRow; k < s.endRow; k++ {
			for j := range s.width {
				s.cells = append(s.cells, at(k, left+j))
			}
		}
		m.strips, left = append(m.strips, s), left+s.width
	}
	n := len(m.strips)
	m.strips = append(m.strips, m.strips...)
	slices.Reverse(m.strips[n:])
	m.strips[n-1].last, m.strips[2*n-1].last = true, true
	return m
}

// A Recurrence is a series of steps through one matrix M, in its semiring:
//
//	Sums[t]  = Out[t] · M
//	Out[t+1] = Sums[t] × Factors[Picks[t]], element by element
//
// Sums, Out and Factors are tables of rows. The caller fills in Out[0], and must
// ensure that each pick is a row of Factors.
type Recurrence struct {
	Matrix             *Matrix
	Sums, Out, Factors []float64
	Picks              []int32

	// In the SumProduct semiring, a step fails if a sum is under the floor for
	// its column, unless the sum is 0 and AllowZero is set.
	Floors    []float64
	AllowZero bool
}

// Run returns the number of steps before the first that fails.
func (r *Recurrence) Run() (steps int) {
	if len(r.Picks) == 0 {
		return 0
	}
	w := r.Matrix.width
	_, _, _ = r.Sums[len(r.Picks)*w-1], r.Out[len(r.Picks)*w+w-1], r.Floors[w-1]
	switch {
	case !hasAVX2:
		return r.runGo()
	case r.Matrix.semiring == MaxPlus:
		return maxPlusAVX2(r)
	}
	return sumProductAVX2(r)
}

func (r *Recurrence) runGo() (steps int) {
	m, w := r.Matrix, r.Matrix.width
	strips := m.strips[:len(m.strips)/2]
	for t, pick := range r.Picks {
		for k := range strips {
			s := &strips[k]
			v := r.Out[t*w+s.firstRow : t*w+s.endRow]
			for j := s.left; j < s.left+s.width; j += Lanes {
				sums, out, f := lanes(r.Sums[t*w+j:]), lanes(r.Out[(t+1)*w+j:]), lanes(r.Factors[int(pick)*w+j:])
				if m.semiring == MaxPlus {
					a, b, c, d := maxPlus(v, s.cells[j-s.left:], s.width)
					sums[0], sums[1], sums[2], sums[3] = a, b, c, d
					out[0], out[1], out[2], out[3] = a+f[0], b+f[1], c+f[2], d+f[3]
					continue
				}
				sums[0], sums[1], sums[2], sums[3] = sumProduct(v, s.cells[j-s.left:], s.width)
				for i, floor := range lanes(r.Floors[j:]) {
					if out[i] = sums[i] * f[i]; sums[i] < floor && (sums[i] != 0 || !r.AllowZero) {
						return t
					}
				}
			}
		}
	}
	return len(r.Picks)
}

// sumProduct multiplies v by the first Lanes columns of a table of the given width.
func sumProduct(v, cells []float64, width int) (a, b, c, d float64) {
	at := 0
	for _, x := range v {
		row := cells[at : at+Lanes : at+Lanes]
		at += width
		a, b, c, d = a+x*row[0], b+x*row[1], c+x*row[2], d+x*row[3]
	}
	return a, b, c, d
}

// maxPlus is sumProduct for logs. They are never above 0, so the greatest has
// the least bits, which are quicker to compare.
func maxPlus(v, cells []float64, width int) (_, _, _, _ float64) {
	a, b, c, d := ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)
	at := 0
	for _, x := range v {
		row := cells[at : at+Lanes : at+Lanes]
		at += width
		a, b = min(a, math.Float64bits(x+row[0])), min(b, math.Float64bits(x+row[1]))
		c, d = min(c, math.Float64bits(x+row[2])), min(d, math.Float64bits(x+row[3]))
	}
	return math.Float64frombits(a), math.Float64frombits(b), math.Float64frombits(c), math.Float64frombits(d)
}

// A Backtrace finds the best path through the rows of a MaxPlus [Recurrence],
// which runs faster for not recording it:
//
//	Path[t] = the first k for which Out[t][k] + M[k][j] = Sums[t][j], where j = Path[t+1]
type Backtrace struct {
	Width     int
	Sums, Out []float64
	Columns   []float64 // M transposed
	Path      []int32
}

// Run takes the given number of steps back from Path[from]. It does the same for
// further chains, each of which starts where the one before will end. It takes
// their steps in turn, so that the processor can overlap them. The caller must
// ensure that each chain starts from a column of M.
func (b *Backtrace) Run(from, steps, chains int) {
	if steps == 0 {
		return
	}
	_, _, _, _ = b.Path[from-steps*chains], b.Path[from], b.Sums[from*b.Width-1], b.Out[from*b.Width-1]
	if hasAVX2 {
		backtraceAVX2(b, from, steps, chains)
	} else {
		b.runGo(from, steps, chains)
	}
}

func (b *Backtrace) runGo(from, steps, chains int) {
	for step := range steps {
		for chain := range chains {
			t := from - chain*steps - step - 1
			j, k := int(b.Path[t+1]), 0
			for b.Out[t*b.Width+k]+b.Columns[j*b.Width+k] != b.Sums[t*b.Width+j] {
				k++
			}
			b.Path[t] = int32(k)
		}
	}
}

// AddOuter adds outer products to the square matrix total. It pairs the rows of
// a, from the first, with those of b, from the last:
//
//	total[k][j] += Σ_t a[t][k] × b[rows-1-t][j]
func AddOuter(total, a, b []float64, width int) {
	if _, _ = total[width*width-1], b[len(a)-1]; hasAVX2 {
		addOuterAVX2(&total[0], &a[0], &b[len(a)-width], width, len(a)/width)
	} else {
		addOuterGo(total, a, b, width)
	}
}

func addOuterGo(total, a, b []float64, width int) {
	for at := 0; at < len(a); at += width {
		for k := 0; k < width; k += Lanes {
			x, y, rows := *lanes(a[at+k:]), b[len(a)-width-at:][:width], total[k*width:]
			r0, r1, r2, r3 := rows[:len(y)], rows[width:][:len(y)], rows[2*width:][:len(y)], rows[3*width:][:len(y)]
			for j, y := range y {
				r0[j], r1[j], r2[j], r3[j] = r0[j]+x[0]*y, r1[j]+x[1]*y, r2[j]+x[2]*y, r3[j]+x[3]*y
			}
		}
	}
}
