package tagger

import "math"

// An arc is a weight in 16 bits, little-endian: a float with 5 bits of exponent
// and 11 of mantissa, from 2^-26 to 2^6. Half the size means half the cache misses.
type arc [2]byte

const (
	arcShift = 23 - 11
	arcBias  = (127 - 26) << 23
)

func newArc(weight float32) arc {
	bits := max(math.Float32bits(weight)+1<<(arcShift-1), arcBias)
	n := min((bits-arcBias)>>arcShift, math.MaxUint16)
	return arc{byte(n), byte(n >> 8)}
}

func (a *arc) weight() float32 {
	return math.Float32frombits(uint32(uint16(a[0])|uint16(a[1])<<8)<<arcShift + arcBias)
}
