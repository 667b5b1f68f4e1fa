package hashing

import (
	"strconv"
	"testing"
)

func TestIndexFindsWhatItHolds(t *testing.T) {
	var hashes []Hash
	for n := range 2000 {
		hashes = append(hashes, Of(strconv.Itoa(n)))
	}
	x, found := NewIndex(hashes[:1000]), make([]uint32, len(hashes))
	x.FindAll(found, hashes)
	for n, h := range hashes {
		want := n
		if n >= 1000 {
			want = -1
		}
		if got := x.Find(h, func(i int) bool { return hashes[i] == h }); got != want || int(found[n])-1 != want {
			t.Fatalf("%d is found at %d and %d", n, got, int(found[n])-1)
		}
	}
	if !x.Valid(1000) || x.Valid(999) || (Index{1, 1}).Valid(1) {
		t.Error("Valid misjudges an index")
	}
}

// Saved weights go by these values.
func TestHashNeverChanges(t *testing.T) {
	if got := Extend(Of("wa"), []byte("lk")); got != 0x5c57759e5ccf67b6 {
		t.Errorf("got %#x", got)
	}
}
