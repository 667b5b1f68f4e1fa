package hmm

import "math"

// product multiplies the vector v by the matrix m into sums, and those by
// factor into out. If best is set, the greatest term takes the place of each
// sum. It returns the range of out, leaving out places where factor is 0.
func product(best bool, sums, out, v, m, factor []float64) (least, most float64) {
	least = math.Inf(1)
	for j := range sums {
		s := 0.0
		for k, w := range v {
			if term := w * m[k*len(sums)+j]; best {
				s = max(s, term)
			} else {
				s += term
			}
		}
		sums[j], out[j] = s, s*factor[j]
		if factor[j] != 0 {
			least, most = min(least, out[j]), max(most, out[j])
		}
	}
	return least, most
}

// indexOfProduct returns the first k for which a[k]*b[k] is want.
func indexOfProduct(a, b []float64, want float64) int {
	for k, w := range a {
		if w*b[k] == want {
			return k
		}
	}
	return -1
}
