package corpus

import (
	"strconv"
	"testing"
)

func TestNumbersMatchStrconv(t *testing.T) {
	for scale := 1; scale < 1<<30/10; scale *= 10 {
		for step := range 20_000 {
			for _, n := range []int{scale - 1 + step, scale*10 - 1 + step*4999} {
				if got := string(appendInt(nil, n)); got != strconv.Itoa(n) {
					t.Fatalf("%d is written %s", n, got)
				}
			}
		}
	}
	for n := range 10_001 {
		p := float64(n) / 10_000
		if got := string(appendProbability(nil, p)); got != strconv.FormatFloat(p, 'f', 4, 64) {
			t.Fatalf("%v is written %s", p, got)
		}
	}
}
