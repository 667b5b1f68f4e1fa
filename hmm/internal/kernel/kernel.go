// Package kernel holds the inner loops of package hmm, over plain slices.
//
// Each loop has a portable form, whose name ends in Go, and a twin in x86-64
// assembly. The twins check no bounds: the exported functions do, except where
// they say what the caller must ensure.
package kernel

// Lanes is the number of float64s in a vector register. The width of a row is
// always a multiple of it.
const Lanes = 4

// lanes returns the first Lanes elements of s, which need no more bounds checks.
func lanes(s []float64) *[Lanes]float64 { return (*[Lanes]float64)(s) }

// Extend adds a column to l, after the one whose nodes run from lo to hi:
//
//	weight(b, c) = emit(c) × Σ_a weight(a, b) × arc(a, b → c)
//
// It returns the new end of the lattice and the greatest new weight. If all the
// weights within the beam lie between [Tiny] and [Huge], it drops the other
// nodes and reports true. Otherwise, or if a term is NaN or negative, it leaves
// every node for the caller to check.
//
// The caller must ensure that there is a node and a candidate, that s has all
// its weights, and that l has room for a node for each arc.
func Extend(l *Lattice, s *Step, lo, hi int) (end int, most float64, ok bool) {
	return extend(l, s, lo, hi)
}
