package hmmcmd

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"
)

func TestSequenceFilesAsPeopleSaveThem(t *testing.T) {
	const want = "a à f:1 b f:3 "
	for _, text := range []string{
		"a à\n\nb\n",
		"a à\r\n\r\nb",
		"a\tà \r\rb\r",
		"\ufeff a\u00a0à\n \n\ufeffb\n\n",
		"\xff\xfea\x00 \x00\xe0\x00\n\x00\n\x00b\x00",
	} {
		var got strings.Builder
		word := func(w []byte) error { _, err := fmt.Fprintf(&got, "%s ", w); return err }
		end := func(at place) error { _, err := fmt.Fprintf(&got, "%v ", at); return err }
		err := scanWords("f", iotest.OneByteReader(withoutBOM(strings.NewReader(text))), word, end)
		if err != nil || got.String() != want {
			t.Errorf("%q gives %q, %v; want %q", text, got.String(), err, want)
		}
	}
}
