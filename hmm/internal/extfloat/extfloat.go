// Package extfloat computes with floating-point numbers whose exponent has 64 bits,
// so that a product of probabilities never underflows.
package extfloat

import "math"

// A Float is the number Frac × 2^Exp. Frac is 0, or at least 1/2 and under 1.
type Float struct {
	Frac float64
	Exp  int64
}

// New returns x × 2^exp. x must be finite and not negative.
func New(x float64, exp int64) Float {
	if x < 0x1p-1022 {
		if x == 0 {
			return Float{}
		}
		x, exp = x*0x1p64, exp-64
	}
	bits := math.Float64bits(x)
	return Float{math.Float64frombits(bits&(1<<52-1) | 1022<<52), exp + int64(bits>>52) - 1022}
}

// Times returns a × x.
func (a Float) Times(x float64) Float {
	b := New(x, a.Exp)
	return New(a.Frac*b.Frac, b.Exp)
}

// Plus returns a + b.
func (a Float) Plus(b Float) Float {
	if a.Less(b) {
		a, b = b, a
	}
	return New(a.Frac+b.Scaled(a.Exp), a.Exp)
}

// Less reports whether a < b.
func (a Float) Less(b Float) bool {
	if a.Exp == b.Exp || a.Frac == 0 || b.Frac == 0 {
		return a.Frac < b.Frac
	}
	return a.Exp < b.Exp
}

// Scaled returns a / 2^exp, or 0 if that is too small for a float64. It must
// not be too large for one.
func (a Float) Scaled(exp int64) float64 {
	if a.Frac == 0 || a.Exp-exp < -1021 {
		return 0
	}
	return a.Frac * math.Float64frombits(uint64(1023+a.Exp-exp)<<52)
}

// Log returns the natural log of a.
func (a Float) Log() float64 { return math.Log(a.Frac) + float64(a.Exp)*math.Ln2 }

// Log is [math.Log], but right for subnormal numbers on every processor.
func Log(x float64) float64 {
	if x < 0x1p-1022 {
		return New(x, 0).Log()
	}
	return math.Log(x)
}

// Max returns the greatest of the numbers, or 0 if there are none.
func Max(numbers []Float) (most Float) {
	for _, a := range numbers {
		if most.Less(a) {
			most = a
		}
	}
	return most
}

// Sum returns the sum of the numbers.
func Sum(numbers []Float) Float {
	total, exp := 0.0, Max(numbers).Exp
	for _, a := range numbers {
		total += a.Scaled(exp)
	}
	return New(total, exp)
}
