package tagger

// resize returns a slice of n elements, in the memory of s if that is enough.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, 2*n)
	}
	return s[:n]
}

// grow makes room for n more in few steps, so that a short text takes little
// memory and a long one leaves little garbage.
func grow[T any](s []T, n, usual int) []T {
	if len(s)+n <= cap(s) || len(s) >= usual {
		return s
	}
	return append(make([]T, 0, min(16*(len(s)+n), usual)), s...)
}

// bit returns 1 for true and 0 for false. It compiles to no branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
