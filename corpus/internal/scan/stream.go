package scan

import (
	"bufio"
	"bytes"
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
	forced  bool            // the last block was cut where no sentence surely ends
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
	first = bytes.Clone(first) // peeking further may move it
	if kind := binaryKind(in); kind != "" {
		return fmt.Errorf("the file is %s, not text; convert it to text first", kind)
	}
	switch {
	case enc != nil:
		s.r = transform.NewReader(in, unicode.BOMOverride(enc.NewDecoder()))
	case len(first) == 2 && first[0] >= 0xef:
		s.r = transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	case bytes.IndexByte(first, 0) >= 0 && startsAsUTF16(in):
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

// nextEnd returns the length of the next block, and whether it had to be cut
// where the input shows no end of a sentence. Blocks that end safely are handed
// out as soon as they come. A forced end depends on the text alone, never on
// how a pipe delivers it.
func (s *Stream) nextEnd(syn Divider) (n int, forced bool, err error) {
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

// The limits on input.
const (
	MaxLine  = 16 << 20 // bytes that a block may need to hold
	MaxDepth = 1000     // levels of brackets
	MaxRows  = 20_000   // words in a sentence whose end the input marks
)

// The faults that any format can have.
var (
	ErrEncoding = errors.New("invalid bytes")
	ErrLongLine = errors.New("a line is longer than the limit of 16 MiB")
	ErrDeep     = errors.New("brackets are nested deeper than the limit of 1,000")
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

// binaryKind names the kind of file that in holds, if it is one that people
// mistake for text.
func binaryKind(in *bufio.Reader) string {
	for _, kind := range [...]struct{ magic, name string }{
		{"%PDF-", "a PDF"},
		{"PK\x03\x04", "a ZIP archive, or a document such as .docx, .xlsx or .epub"},
		{"\xd0\xcf\x11\xe0", "a .doc or .xls document"},
		{`{\rtf1`, "an RTF document"},
		{"\x89PNG", "a picture"},
		{"\xff\xd8\xff", "a picture"},
		{"BZh91AY&SY", "compressed with bzip2"},
		{"\xfd7zXZ", "compressed with xz"},
		{"\x28\xb5\x2f\xfd", "compressed with zstd"},
	} {
		// A byte at a time, so as not to wait for a pipe that holds text.
		for n := 1; ; n++ {
			if start, _ := in.Peek(n); string(start) != kind.magic[:n] {
				break
			} else if n == len(kind.magic) {
				return kind.name
			}
		}
	}
	return ""
}

// startsAsUTF16 reports whether every other byte of the first four is zero.
func startsAsUTF16(in *bufio.Reader) bool {
	b, _ := in.Peek(4)
	return len(b) < 4 && len(b)%2 == 0 || len(b) == 4 && (b[0]|b[2] == 0 || b[1]|b[3] == 0)
}

// NewStream returns a Stream over a text that is already in memory.
func NewStream(text string) *Stream {
	return &Stream{Cursor: Cursor{text, Position{Line: 1}}, Err: io.EOF}
}

// All returns the rest of the text, or more than limit bytes of it.
func (s *Stream) All(limit int) (string, error) {
	for s.Err == nil && len(s.Text) <= limit {
		s.fill()
	}
	return s.Text, s.failure()
}

// Opening returns up to size bytes from the start of the text. Rather than wait
// for input after a whole paragraph, it first asks whether more is coming.
func (s *Stream) Opening(size int, more func() bool) string {
	for len(s.Text) < size && s.Err == nil {
		if AfterLast(strings.TrimLeftFunc(s.Text, IsSpace), IsBlank) > 0 && !more() {
			break
		}
		s.fill()
	}
	return strings.ToValidUTF8(s.Text[:min(len(s.Text), size)], "")
}

// A Block is a stretch of a stream.
type Block struct {
	Cursor
	Continued, Unfinished bool // its start, its end is where no sentence surely ends
}

// Next hands out the next block. At the end of the input it returns [io.EOF].
func (s *Stream) Next(d Divider) (Block, error) {
	n, forced, err := s.nextEnd(d)
	if err != nil {
		return Block{}, err
	}
	b := Block{Cursor{s.Text[:n], s.Position}, s.forced, forced}
	s.Advance(s.Offset + n)
	s.forced = forced
	return b, nil
}

// EndlessRows returns the length of the whole lines of a window, if they are
// more than a sentence may have, and otherwise 0.
func EndlessRows(window string) int {
	if strings.Count(window, "\n") <= MaxRows && len(window) <= MaxLine {
		return 0
	}
	return LineStart(window, len(window))
}
