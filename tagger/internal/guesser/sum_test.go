package guesser

import (
	"testing"

	"pgregory.net/rapid"
)

func TestSumRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.Byte(), 2*lanes, 2*lanes).Draw(t, "weights")
		offsets := rapid.SliceOfN(rapid.Uint32Max(lanes), 0, maxFeatures).Draw(t, "offsets")
		var want, fast, portable [lanes]uint16
		for _, offset := range offsets {
			for i := range want {
				want[i] += uint16(weights[int(offset)+i])
			}
		}
		sumRows(&fast, weights, offsets)
		sumRowsPortable(&portable, weights, offsets)
		if fast != want || portable != want {
			t.Fatalf("got %v and %v, want %v", fast, portable, want)
		}
	})
}
