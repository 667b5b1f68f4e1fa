package hmm

import "math"

// These are the portable kernels for dense columns. Each has a twin in
// kernel_amd64.s.

// productGo multiplies the vector v by the matrix m into sums, and those by
// factor into out. If best is set, the greatest term takes the place of each
// sum. It returns the range of out, leaving out places where factor is 0.
func productGo(best bool, sums, out, v, m, factor []float64) (least, most float64) {
	clear(sums)
	for k, w := range v {
		row := m[k*len(sums):][:len(sums)]
		if best {
			for j, arc := range row {
				sums[j] = math.Float64frombits(max(math.Float64bits(sums[j]), math.Float64bits(w*arc)))
			}
		} else {
			for j, arc := range row {
				sums[j] += w * arc
			}
		}
	}
	least = math.Inf(1)
	for j, s := range sums {
		out[j] = s * factor[j]
		if factor[j] != 0 {
			least, most = min(least, out[j]), max(most, out[j])
		}
	}
	return least, most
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
