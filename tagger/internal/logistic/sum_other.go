//go:build !amd64 || purego

package logistic

func sumRows(sums *[Lanes]int16, weights []byte, offsets []uint32) {
	sumRowsPortable(sums, weights, offsets)
}
