package scan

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

// A Stream holds the decoded text that has been read and not yet handed out.
type Stream struct {
	Cursor
	r       io.Reader
	Err     error // what r returned last
	buf     []byte
	growing strings.Builder // holds cursor.text until some of it is handed out
	bareCR  bool            // lines end in CR alone
}

// Open puts the decoders that the first bytes call for in front of r. It looks
// no further ahead than it must, since a pipe may be waiting for an answer.
func (s *Stream) Open(r io.Reader, enc encoding.Encoding) error {
	s.Line = 1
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
func (s *Stream) fill() string {
	// The buffer grows with the input, so that a small file costs little.
	if size := max(min(4096+4*(s.Offset+len(s.Text)), readSize), len(s.Text)/4); len(s.buf) < size {
		s.buf = make([]byte, size)
	}
	var n int
	n, s.Err = s.r.Read(s.buf)
	if s.growing.Len() != len(s.Text) || s.Text == "" {
		s.growing.Reset()
		s.growing.Grow(len(s.Text) + n)
		s.growing.WriteString(s.Text)
	}
	if s.bareCR {
		s.growing.WriteString(strings.ReplaceAll(string(s.buf[:n]), "\r", "\n"))
	} else {
		s.growing.Write(s.buf[:n])
	}
	s.Text = s.growing.String()
	return s.Text[len(s.Text)-n:]
}

// failure returns the error that ended the input early, if one did.
func (s *Stream) failure() error {
	if errors.Is(s.Err, io.EOF) {
		return nil
	}
	return s.Err
}

// AcceptBareCR turns CR into LF from here on if that is how the first line ends.
func (s *Stream) AcceptBareCR() {
	for fresh := s.Text; !strings.ContainsAny(fresh, "\r\n") && s.Err == nil && len(s.Text) <= MaxLine; {
		fresh = s.fill()
	}
	i := strings.IndexAny(s.Text, "\r\n")
	if i < 0 {
		return
	}
	for strings.TrimLeft(s.Text[i:], "\r") == "" && s.Err == nil && len(s.Text) < i+readSize {
		s.fill()
	}
	if !strings.HasPrefix(strings.TrimLeft(s.Text[i:], "\r"), "\n") {
		s.bareCR = true
		s.Text = strings.ReplaceAll(s.Text, "\r", "\n")
		s.growing.Reset()
	}
}

// Head returns the whole lines in the first readSize bytes, or the start of the
// first line if it is longer. If enough is not nil, head ends at the first line
// for which that holds, and reads no further.
func (s *Stream) Head(enough func(line string) bool) string {
	for checked := 0; ; s.fill() {
		head := s.Text[:min(len(s.Text), readSize)]
		whole := LineStart(head, len(head))
		if enough != nil {
			for at, line := range Lines(head[checked:whole]) {
				if enough(line) {
					return head[:LineEnd(head, checked+at)]
				}
			}
			checked = whole
		}
		if len(s.Text) > readSize && whole > 0 {
			return head[:whole]
		}
		if len(s.Text) > readSize || s.Err != nil {
			return head
		}
	}
}

// NextEnd returns the length of the next block, and whether it had to be cut
// where the input shows no end of a sentence. Blocks that end safely are handed
// out as soon as they come. A forced end depends on the text alone, never on
// how a pipe delivers it.
func (s *Stream) NextEnd(syn Divider) (n int, forced bool, err error) {
	size, fresh := blockSize, s.Text
	for {
		window := s.Text[:min(len(s.Text), size)]
		if strings.Contains(fresh, "\n") {
			if n := syn.LastEnd(window); n > 0 {
				return n, false, nil
			}
		}
		switch {
		case len(s.Text) > size:
			if n, err := syn.ForceEnd(window); n > 0 || err != nil {
				return n, true, err
			}
			if size > MaxLine {
				return 0, false, ErrLongLine
			}
			size, fresh = min(2*size, MaxLine+len("\r\n")), s.Text
		case s.Err == nil:
			fresh = s.fill()
		case s.Text == "" || s.failure() != nil:
			return 0, false, s.Err
		default:
			return len(s.Text), false, nil
		}
	}
}

// MaxLine is the most bytes that a block may need to hold.
const MaxLine = 16 << 20

// The errors of a [Stream], besides those of its reader.
var (
	ErrEncoding = errors.New("invalid bytes")
	ErrLongLine = errors.New("a line is longer than the limit of 16 MiB")
)

// A Divider knows where the input of some format can be cut into blocks. Its
// window starts where the last block ended.
type Divider interface {
	// LastEnd returns the last offset in window at which a sentence surely ends, or 0.
	LastEnd(window string) int
	// ForceEnd returns where to cut a window that has no such place, or 0 to
	// be asked again with a larger one.
	ForceEnd(window string) (int, error)
}
