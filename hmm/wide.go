package hmm

import "math"

// A wide is the number frac × 2^exp, which cannot underflow. Unless it is 0,
// frac is within a few powers of two of 1.
type wide struct {
	frac float64
	exp  int64
}

func widen(x float64) wide {
	frac, exp := math.Frexp(x)
	return wide{frac, int64(exp)}
}

func (a wide) times(x float64) wide {
	b := widen(x)
	return wide{a.frac * b.frac, a.exp + b.exp}
}

// on returns a divided by 2^exp, or 0 if that is too small for a float64. It
// must not be too large.
func (a wide) on(exp int64) float64 {
	if a.frac == 0 || a.exp-exp < -1022 {
		return 0
	}
	return a.frac * powerOfTwo(a.exp-exp)
}

// align puts a and b on the scale of the greater, and returns that scale.
func align(a, b wide) (x, y float64, exp int64) {
	if exp = a.exp; a.frac == 0 || b.frac != 0 && b.exp > a.exp {
		exp = b.exp
	}
	return a.on(exp), b.on(exp), exp
}

func (a wide) plus(b wide) wide {
	x, y, exp := align(a, b)
	return wide{x + y, exp}
}

func (a wide) less(b wide) bool {
	x, y, _ := align(a, b)
	return x < y
}

func (a wide) log() float64 { return math.Log(a.frac) + float64(a.exp)*math.Ln2 }

// powerOfTwo returns 2^exp, for exp from -1022 to 1023.
func powerOfTwo(exp int64) float64 { return math.Float64frombits(uint64(1023+exp) << 52) }

// logOf is math.Log, but right for subnormal numbers on every processor.
func logOf(x float64) float64 {
	if x < faintest {
		return widen(x).log()
	}
	return math.Log(x)
}
