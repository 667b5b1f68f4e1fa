package emit

import (
	"flag"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestNumbersMatchStrconv(t *testing.T) {
	for scale := 1; scale < 1<<30/10; scale *= 10 {
		for step := range 20_000 {
			for _, n := range []int{scale - 1 + step, scale*10 - 1 + step*4999} {
				if got := string(Int(nil, n)); got != strconv.Itoa(n) {
					t.Fatalf("%d is written %s", n, got)
				}
			}
		}
	}
	for n := range 10_001 {
		p := float64(n) / 10_000
		if got := string(Probability(nil, p)); got != strconv.FormatFloat(p, 'f', 4, 64) {
			t.Fatalf("%v is written %s", p, got)
		}
	}
}

func TestFastCopiesMatchPlainOnes(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("aaaabbbb  !\"\x00\x7f\n\r\té\u00a0\u2028"))).Draw(t, "text")
		for n := range min(len(text), 12) {
			var want uint8
			for _, c := range []byte(text[:n]) {
				want |= byteClass[c]
			}
			if got, classes := appendPlain(append(make([]byte, 0, 12), '>'), text[:n]); string(got) != ">"+text[:n] || classes != want {
				t.Fatalf("%q is copied as %q, of classes %b", text[:n], got, classes)
			}
		}
	})
}
