package scan

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestFastLoopsMatchPlainOnes(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("aaaabbbb~!  \x00\x1f\x7f\n\té😀\u2028")), 0, 60, -1).Draw(t, "text")
		var fields []string
		for at, field := range Fields(text) {
			fields = append(fields, text[at:at+len(field)])
		}
		if want := strings.FieldsFunc(text, IsSpace); !slices.Equal(fields, want) || CountChars(text) != utf8.RuneCountInString(text) {
			t.Fatalf("%d characters in the fields %q, want %q", CountChars(text), fields, want)
		}
	})
}

func TestOpeningWaitsOnlyIfMoreIsComing(t *testing.T) {
	for more, want := range map[bool]string{false: "\nTitle\n\n", true: "\nTitle\n\nSome"} {
		var s Stream
		if err := s.Open(iotest.OneByteReader(strings.NewReader("\nTitle\n\nSome text")), nil); err != nil {
			t.Fatal(err)
		}
		if got := s.Opening(12, func() bool { return more }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
