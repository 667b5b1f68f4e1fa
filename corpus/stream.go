package corpus

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// Blocks are small, so that their tokens stay in the processor's cache.
	blockSize = 8 << 10
	readSize  = 64 << 10
)

// A stream holds the decoded text that has been read and not yet handed out.
type stream struct {
	cursor
	r       io.Reader
	err     error // what r returned last
	buf     []byte
	growing strings.Builder // holds cursor.text until some of it is handed out
	bareCR  bool            // lines end in CR alone
}

// open puts the decoders that the first bytes call for in front of r. It looks
// no further ahead than it must, since a pipe may be waiting for an answer.
func (s *stream) open(r io.Reader, enc encoding.Encoding) error {
	s.line = 1
	in := bufio.NewReader(r)
	first, err := in.Peek(2)
	if string(first) == "\x1f\x8b" {
		unzipped, zipErr := gzip.NewReader(in)
		if zipErr != nil {
			return zipErr
		}
		in = bufio.NewReader(unzipped)
		first, err = in.Peek(2)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	switch {
	case enc != nil:
		s.r = transform.NewReader(in, unicode.BOMOverride(enc.NewDecoder()))
	case len(first) == 2 && first[0] >= 0xef:
		s.r = transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	case len(first) == 2 && (first[0] == 0 || first[1] == 0):
		return fmt.Errorf("%w: the text starts with a zero byte, as UTF-16 does", ErrEncoding)
	default:
		s.r = in
	}
	return nil
}

// fill reads once, and returns the text that came.
func (s *stream) fill() string {
	// The buffer grows with the input, so that a small file costs little.
	if size := max(min(4096+4*(s.offset+len(s.text)), readSize), len(s.text)/4); len(s.buf) < size {
		s.buf = make([]byte, size)
	}
	var n int
	n, s.err = s.r.Read(s.buf)
	if s.growing.Len() != len(s.text) || s.text == "" {
		s.growing.Reset()
		s.growing.Grow(len(s.text) + n)
		s.growing.WriteString(s.text)
	}
	if s.bareCR {
		s.growing.WriteString(strings.ReplaceAll(string(s.buf[:n]), "\r", "\n"))
	} else {
		s.growing.Write(s.buf[:n])
	}
	s.text = s.growing.String()
	return s.text[len(s.text)-n:]
}

// failure returns the error that ended the input early, if one did.
func (s *stream) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// acceptBareCR turns CR into LF from here on if that is how the first line ends.
func (s *stream) acceptBareCR() {
	for fresh := s.text; !strings.ContainsAny(fresh, "\r\n") && s.err == nil && len(s.text) <= MaxLine; {
		fresh = s.fill()
	}
	i := strings.IndexAny(s.text, "\r\n")
	if i < 0 {
		return
	}
	for strings.TrimLeft(s.text[i:], "\r") == "" && s.err == nil && len(s.text) < i+readSize {
		s.fill()
	}
	if !strings.HasPrefix(strings.TrimLeft(s.text[i:], "\r"), "\n") {
		s.bareCR = true
		s.text = strings.ReplaceAll(s.text, "\r", "\n")
		s.growing.Reset()
	}
}

// head returns the whole lines in the first readSize bytes, or the start of the
// first line if it is longer. If enough is not nil, head ends at the first line
// for which that holds, and reads no further.
func (s *stream) head(enough func(line string) bool) string {
	for checked := 0; ; s.fill() {
		head := s.text[:min(len(s.text), readSize)]
		whole := lineStart(head, len(head))
		if enough != nil {
			for at, line := range linesOf(head[checked:whole]) {
				if enough(line) {
					return head[:lineEnd(head, checked+at)]
				}
			}
			checked = whole
		}
		if len(s.text) > readSize && whole > 0 {
			return head[:whole]
		}
		if len(s.text) > readSize || s.err != nil {
			return head
		}
	}
}

// nextEnd returns the length of the next block, and whether it had to be cut
// where the input shows no end of a sentence. Blocks that end safely are handed
// out as soon as they come. A forced end depends on the text alone, never on
// how a pipe delivers it.
func (s *stream) nextEnd(syn syntax) (n int, forced bool, err error) {
	size, fresh := blockSize, s.text
	for {
		window := s.text[:min(len(s.text), size)]
		if strings.Contains(fresh, "\n") {
			if n := syn.lastEnd(window); n > 0 {
				return n, false, nil
			}
		}
		switch {
		case len(s.text) > size:
			if n, err := syn.forceEnd(window); n > 0 || err != nil {
				return n, true, err
			}
			if size > MaxLine {
				return 0, false, errLongLine
			}
			size, fresh = min(2*size, MaxLine+len("\r\n")), s.text
		case s.err == nil:
			fresh = s.fill()
		case s.text == "" || s.failure() != nil:
			return 0, false, s.err
		default:
			return len(s.text), false, nil
		}
	}
}
