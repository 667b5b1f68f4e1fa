package hmm

import "math"

// These are the portable kernels for dense columns. Each has a twin in
// kernel_amd64.s.

// A stretch is the work of the product kernel: one or more steps through the
// same matrix. A step multiplies a vector by the matrix into a row of sums, and
// those by a row of factors into a row of out. That is the next step's vector,
// so the matrix of more than one step is square.
type stretch struct {
	sums, out []float64
	v, m      []float64 // the first vector, and the matrix
	factors   []float64
	picks     []int32 // the row of factors for each step
	width     int
	best      bool // the greatest term takes the place of each sum

	// The work stops early after a step whose least or greatest result is under its floor.
	leastFloor, mostFloor float64
}

// firstRow is the picks of a single step.
var firstRow = []int32{0}

// runGo returns the steps taken, and the range of the results of the last,
// leaving out places where the factor is 0.
func (s *stretch) runGo() (steps int, least, most float64) {
	v, n := s.v, s.width
	for _, pick := range s.picks {
		sums, out, factors := s.sums[steps*n:][:n], s.out[steps*n:][:n], s.factors[int(pick)*n:][:n]
		lo, hi := math.Float64bits(math.Inf(1)), uint64(0)
		s.step(sums, v)
		for j, factor := range factors {
			out[j] = sums[j] * factor
			if factor != 0 {
				lo, hi = min(lo, math.Float64bits(out[j])), max(hi, math.Float64bits(out[j]))
			}
		}
		v, steps, least, most = out, steps+1, math.Float64frombits(lo), math.Float64frombits(hi)
		if least < s.leastFloor || most < s.mostFloor {
			break
		}
	}
	return steps, least, most
}

func (s *stretch) step(sums, v []float64) {
	for j, arc := range s.m[:len(sums)] {
		sums[j] = v[0] * arc
	}
	for k := 1; k < len(v); k++ {
		w, row := v[k], s.m[k*len(sums):][:len(sums)]
		if s.best {
			for j, arc := range row {
				sums[j] = math.Float64frombits(max(math.Float64bits(sums[j]), math.Float64bits(w*arc)))
			}
		} else {
			for j, arc := range row {
				sums[j] += w * arc
			}
		}
	}
}

// divideGo sets out to a/b, or to 0 where b is under tiny.
func divideGo(out, a, b []float64) {
	for j := range out {
		out[j] = 0
		if b[j] >= tiny {
			out[j] = a[j] / b[j]
		}
	}
}

// multiplyGo sets out to a*b.
func multiplyGo(out, a, b []float64) {
	for j := range out {
		out[j] = a[j] * b[j]
	}
}

// addGo adds v to total.
func addGo(total, v []float64) {
	for j := range total {
		total[j] += v[j]
	}
}

// findProductGo returns the first k for which a[k]*b[k] is want. There must be one.
func findProductGo(a, b []float64, want float64) int {
	k := 0
	for a[k]*b[k] != want {
		k++
	}
	return k
}
