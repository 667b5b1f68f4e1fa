//go:build !purego

package hmm

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// vector reports whether the assembly kernels can take n numbers. They need to
// fill one register, and they check no bounds: their callers here do.
func vector(n int) bool { return n >= 4 && hasAVX2 }

// run trusts that the picks are rows of the factors.
func (s *stretch) run() (steps int, least, most float64) {
	if !vector(s.width) {
		return s.runGo()
	}
	last := len(s.picks)*s.width - 1
	_, _, _, _ = s.sums[last], s.out[last], s.m[len(s.v)*s.width-1], s.factors[s.width-1]
	if s.best {
		return maxProductAVX2(s)
	}
	return sumProductAVX2(s)
}

func divide(out, a, b []float64) {
	if n := len(out); vector(n) {
		divideAVX2(&out[0], &a[:n][0], &b[:n][0], n, tiny)
	} else {
		divideGo(out, a, b)
	}
}

func multiply(out, a, b []float64) {
	if n := len(out); vector(n) {
		multiplyAVX2(&out[0], &a[:n][0], &b[:n][0], n)
	} else {
		multiplyGo(out, a, b)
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
func sumProductAVX2(s *stretch) (steps int, least, most float64)

//go:noescape
func maxProductAVX2(s *stretch) (steps int, least, most float64)

//go:noescape
func divideAVX2(out, a, b *float64, n int, floor float64)

//go:noescape
func multiplyAVX2(out, a, b *float64, n int)

//go:noescape
func addAVX2(total, v *float64, n int)

//go:noescape
func findProductAVX2(a, b *float64, n int, want float64) int

// spread needs nothing beyond SSE2. It gains on spreadGo by checking no bounds
// and keeping everything in registers, which matters for two or three nodes.
//
//go:noescape
func spread(d *Decoder, at, rows int) (end int, most float64, pruned bool)
