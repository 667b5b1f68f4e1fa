// Package hashing has the hash function and the hash table that model files
// hold. Unlike Go's own, they are the same in every process.
package hashing

import "math/bits"

// A Hash is a polynomial in the bytes of a string, so the hash of a stem can be
// extended to those of its inflections.
type Hash uint64

// Seed is the hash of nothing, and Multiplier is the base of the polynomial.
const (
	Seed       Hash = 0x243f6a8885a308d3
	Multiplier Hash = 0x9e3779b97f4a7c15
)

// Add returns the hash of what h stands for, followed by n.
func (h Hash) Add(n uint32) Hash { return (h + Hash(n) + 1) * Multiplier }

// Extend returns the hash of what h stands for, followed by text.
func Extend[S string | []byte](h Hash, text S) Hash {
	for i := range len(text) {
		h = h.Add(uint32(text[i]))
	}
	return h
}

// Of returns the hash of text.
func Of[S string | []byte](text S) Hash { return Extend(Seed, text) }

// An Index maps each of a list of hashes to its place in the list, by linear
// probing. A slot holds the place plus one in its low bits and a fingerprint of
// the hash in the rest. At least one slot is empty, which is 0.
type Index []uint32

// NewIndex returns the index of hashes.
func NewIndex(hashes []Hash) Index {
	x := make(Index, len(hashes)*7/4+2)
	for n, h := range hashes {
		slot, fingerprint, _ := x.locate(h)
		for x[slot] != 0 {
			slot = x.after(slot)
		}
		x[slot] = fingerprint | uint32(n+1)
	}
	return x
}

// locate returns the first slot to try, and the mask of the bits that hold a place.
func (x Index) locate(h Hash) (slot int, fingerprint, mask uint32) {
	h = (h ^ h>>29) * Multiplier
	mask = 1<<bits.Len32(uint32(len(x))) - 1
	return int(uint64(h) >> 32 * uint64(len(x)) >> 32), uint32(h) &^ mask, mask
}

func (x Index) after(slot int) int {
	if slot++; slot == len(x) {
		return 0
	}
	return slot
}

// Find returns the place of h, or -1. Fingerprints can collide, so matches says
// whether a place is really the one wanted.
func (x Index) Find(h Hash, matches func(int) bool) int {
	slot, fingerprint, mask := x.locate(h)
	for ; x[slot] != 0; slot = x.after(slot) {
		if n := int(x[slot]&mask) - 1; x[slot]&^mask == fingerprint && n >= 0 && matches(n) {
			return n
		}
	}
	return -1
}

// FindAll sets found to the place of each hash plus one, or to 0. It trusts the
// fingerprints, so once in thousands of times it finds what is not there.
func (x Index) FindAll(found []uint32, hashes []Hash) {
	// In a loop of their own, the cache misses overlap.
	for i, h := range hashes {
		slot, _, _ := x.locate(h)
		found[i] = x[slot]
	}
	for i, h := range hashes {
		slot, fingerprint, mask := x.locate(h)
		cell := found[i]
		for min(cell, cell&^mask^fingerprint) != 0 { // neither empty nor a match
			slot = x.after(slot)
			cell = x[slot]
		}
		found[i] = cell & mask
	}
}

// Valid reports whether every search ends, with a place below limit.
func (x Index) Valid(limit int) bool {
	_, _, mask := x.locate(0)
	least, most := mask, uint32(0)
	for _, slot := range x {
		least, most = min(least, slot), max(most, slot&mask)
	}
	return len(x) > 0 && least == 0 && int(most) <= limit
}
