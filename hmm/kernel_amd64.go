//go:build !purego

package hmm

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// vector reports whether the assembly kernels can take n numbers. They need to
// fill one register, and they check no bounds: their callers here do.
func vector(n int) bool { return n >= 4 && hasAVX2 }

func product(best bool, sums, out, v, m, factor []float64) (least, most float64) {
	n := len(sums)
	if !vector(n) {
		return productGo(best, sums, out, v, m, factor)
	}
	_, _, _ = out[n-1], factor[n-1], m[len(v)*n-1]
	if best {
		return maxProductAVX2(&sums[0], &out[0], &v[0], &m[0], &factor[0], len(v), n)
	}
	return sumProductAVX2(&sums[0], &out[0], &v[0], &m[0], &factor[0], len(v), n)
}

func divide(out, a, b []float64) {
	if n := len(out); vector(n) {
		divideAVX2(&out[0], &a[:n][0], &b[:n][0], n, tiny)
	} else {
		divideGo(out, a, b)
	}
}

func add(total, v []float64) {
	if n := len(total); vector(n) {
		addAVX2(&total[0], &v[:n][0], n)
	} else {
		addGo(total, v)
	}
}

func findProduct(a, b []float64, want float64) int {
	if n := len(a); vector(n) {
		return findProductAVX2(&a[0], &b[:n][0], n, want)
	}
	return findProductGo(a, b, want)
}

//go:noescape
func sumProductAVX2(sums, out, v, m, factor *float64, rows, width int) (least, most float64)

//go:noescape
func maxProductAVX2(sums, out, v, m, factor *float64, rows, width int) (least, most float64)

//go:noescape
func divideAVX2(out, a, b *float64, n int, floor float64)

//go:noescape
func addAVX2(total, v *float64, n int)

//go:noescape
func findProductAVX2(a, b *float64, n int, want float64) int
