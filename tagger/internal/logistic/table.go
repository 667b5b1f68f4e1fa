package logistic

import (
	"math"
	"math/bits"

	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
)

// A Table holds weights by feature hashing (Weinberger and others, 2009): a
// feature's row starts at its hash, and no feature is stored. Rows overlap, which
// training allows for. A weight is a signed byte, in units of 1/Scale.
//
// Its length is a power of two, and Classes more for the last row.
type Table []byte

const (
	// Scale is the number of units in a weight of 1.
	Scale = 32
	// Classes is the length of a row.
	Classes = 1 << label.Bits
)

// Outgrown reports whether t is missing, or far smaller than a new one of the size would be.
func (t Table) Outgrown(size int) bool { return 2*(len(t)-Classes) < size }

// NewTable returns a Table of zeros, with at least the given size.
func NewTable(size int) Table { return make(Table, 1<<bits.Len(uint(max(size, 2)-1))+Classes) }

// Valid reports whether t has the length of a Table.
func (t Table) Valid() bool { return len(t) > Classes+1 && bits.OnesCount(uint(len(t)-Classes)) == 1 }

// A Hasher finds the rows of features in a Table of one size.
type Hasher uint8

// Hasher returns the Hasher of t.
func (t Table) Hasher() Hasher { return Hasher(65 - bits.Len(uint(len(t)-Classes))) }

// Row returns the row of a feature: two values, in a numbered template.
func (h Hasher) Row(template uint64, a, b uint32) uint32 {
	return uint32((uint64(a)<<32 + uint64(b) + template*uint64(hashing.Seed)) * uint64(hashing.Multiplier) >> (h & 63))
}

// Sum returns the sum of a class's weights for the features.
func (t Table) Sum(features []uint32, class uint32) (sum int32) {
	column := t[class:]
	for _, f := range features {
		sum += int32(int8(column[f]))
	}
	return sum
}

// Learner returns a Learner that starts from the weights of t, each divided by shrink.
func (t Table) Learner(shrink float32) *Learner {
	l := New(len(t))
	for i, w := range t {
		l.Weights[i] = float32(int8(w)) / (Scale * shrink)
	}
	return l
}

// Table returns the weights of l, each multiplied by shrink.
func (l *Learner) Table(shrink float32) Table {
	t := make(Table, len(l.Weights))
	for i, w := range l.Weights {
		t[i] = byte(int8(max(-127, min(math.Round(float64(w*Scale*shrink)), 127))))
	}
	return t
}

// Exp returns about e^(x / Scale), for x no greater than 0.
func Exp(x int32) float32 {
	// With y = x / (Scale ln 2) in fixed point, 2^y has the whole part of y for its
	// exponent. A parabola through the fraction f gives the mantissa, 2^f, within 0.3%.
	const step = 378194 // 2^23 / (Scale ln 2)
	y := max(x, -40*Scale) * step
	f := int64(y & (1<<23 - 1))
	return math.Float32frombits(uint32(127<<23 + y - int32(f*(1<<23-f)>>23*88>>8)))
}
