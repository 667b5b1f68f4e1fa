package tagger

import "math/bits"

// A hash is a polynomial in the bytes of a string, so that the hash of a stem
// leads cheaply to those of its inflections. It is part of the file format.
type hash uint64

const (
	hashSeed hash = 0x243f6a8885a308d3
	hashBase hash = 0x9e3779b97f4a7c15
)

func (h hash) add(n uint32) hash { return (h + hash(n) + 1) * hashBase }

func addText[S string | []byte](h hash, text S) hash {
	for i := range len(text) {
		h = h.add(uint32(text[i]))
	}
	return h
}

// An index is an open-addressed table from hashes to the numbers below its own
// length. A slot holds a number plus one in its low bits and some of the hash in
// the rest, so that a miss seldom needs more than one cache line. At least one
// slot is empty.
type index []uint32

func newIndex(hashes []hash) index {
	x := make(index, len(hashes)*7/4+2)
	for n, h := range hashes {
		slot, check, _ := x.locate(h)
		for x[slot] != 0 {
			slot = x.after(slot)
		}
		x[slot] = check | uint32(n+1)
	}
	return x
}

func (x index) locate(h hash) (slot int, check, mask uint32) {
	h = (h ^ h>>29) * hashBase
	mask = 1<<bits.Len32(uint32(len(x))) - 1
	return int(uint64(h) >> 32 * uint64(len(x)) >> 32), uint32(h) &^ mask, mask
}

func (x index) after(slot int) int {
	if slot++; slot == len(x) {
		return 0
	}
	return slot
}

// find returns the first number filed under h that is accepted, or -1.
func (x index) find(h hash, accept func(int) bool) int {
	slot, check, mask := x.locate(h)
	for ; x[slot] != 0; slot = x.after(slot) {
		if n := int(x[slot]&mask) - 1; x[slot]&^mask == check && accept(n) {
			return n
		}
	}
	return -1
}

// findAll sets found to the first number filed under each hash plus one, or 0.
// It is now and then wrong. It reads all the first slots before it looks at
// any, so that the waits for memory overlap.
func (x index) findAll(found []uint32, hashes []hash) {
	for i, h := range hashes {
		slot, _, _ := x.locate(h)
		found[i] = x[slot]
	}
	for i, h := range hashes {
		slot, check, mask := x.locate(h)
		cell := found[i]
		for min(cell, cell&^mask^check) != 0 {
			slot = x.after(slot)
			cell = x[slot]
		}
		found[i] = cell & mask
	}
}

// valid reports whether find always ends, with a result below limit.
func (x index) valid(limit int) bool {
	_, _, mask := x.locate(0)
	least, most := mask, uint32(0)
	for _, slot := range x {
		least, most = min(least, slot), max(most, slot&mask)
	}
	return len(x) > 0 && least == 0 && int(most) <= limit
}
