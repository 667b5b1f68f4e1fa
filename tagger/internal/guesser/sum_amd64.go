//go:build !purego

package guesser

import "golang.org/x/sys/cpu"

func sumRows(sums *[lanes]uint16, weights []byte, offsets []uint32) {
	if cpu.X86.HasAVX2 {
		sumRowsAVX2(sums, weights, offsets)
	} else {
		sumRowsPortable(sums, weights, offsets)
	}
}

//go:noescape
func sumRowsAVX2(sums *[lanes]uint16, weights []byte, offsets []uint32)
