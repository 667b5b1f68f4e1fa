//go:build !purego

package logistic

import "golang.org/x/sys/cpu"

func sumRows(sums *[Lanes]int16, weights []byte, offsets []uint32) {
	if cpu.X86.HasAVX2 {
		sumRowsAVX2(sums, weights, offsets)
	} else {
		sumRowsPortable(sums, weights, offsets)
	}
}

//go:noescape
func sumRowsAVX2(sums *[Lanes]int16, weights []byte, offsets []uint32)
