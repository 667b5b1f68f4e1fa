//go:build !amd64 || purego

package guesser

func sumRows(sums *[lanes]uint16, weights []byte, offsets []uint32) {
	sumRowsPortable(sums, weights, offsets)
}
