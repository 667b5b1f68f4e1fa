package logistic

import (
	"testing"

	"pgregory.net/rapid"
)

func TestSumRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.Byte(), 2*Lanes, 2*Lanes).Draw(t, "weights")
		offsets := rapid.SliceOfN(rapid.Uint32Max(Lanes), 0, 256).Draw(t, "offsets")
		var want, fast, portable [Lanes]int16
		for _, offset := range offsets {
			for i := range want {
				want[i] += int16(int8(weights[int(offset)+i]))
			}
		}
		sumRows(&fast, weights, offsets)
		sumRowsPortable(&portable, weights, offsets)
		if fast != want || portable != want {
			t.Fatalf("got %v and %v, want %v", fast, portable, want)
		}
	})
}
