package hmmcmd

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode"
	"unicode/utf8"

	"github.com/urfave/cli/v2"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
)

// In a labelled sequence a word is symbol/state, or symbol/? if the state is not known.
const (
	labelMark    = '/'
	unknownLabel = "?"
)

// A place is a line of a file.
type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

func withoutBOM(r io.Reader) io.Reader {
	return transform.NewReader(r, encoding.BOMOverride(transform.Nop))
}

// readWords reads the sequence files that c names, or standard input. It calls
// word for each word, and end after each line that has any. It never holds a
// whole line, and it flushes out before it waits for more input.
func readWords(c *cli.Context, out *bufio.Writer, word func([]byte) error, end func(place) error) error {
	inputs, err := input.List(c.Args().Slice())
	if err != nil {
		return err
	}
	for _, in := range inputs {
		f, err := in.OpenRaw()
		if err != nil {
			return err
		}
		err = scanWords(in.Name, &promptReader{c.Context, withoutBOM(f), out}, word, end)
		if f != os.Stdin {
			f.Close()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readSequences is [readWords] for a command that needs each sequence whole.
func readSequences(c *cli.Context, out *bufio.Writer, m model, each func(at place, symbols []int32) error) error {
	var symbols []int32
	word := func(name []byte) error {
		symbol, err := m.symbol(name)
		symbols = append(symbols, symbol)
		return err
	}
	return readWords(c, out, word, func(at place) error {
		line := symbols
		symbols = symbols[:0]
		return each(at, line)
	})
}

// A promptReader sends the answers so far before each read.
type promptReader struct {
	ctx context.Context
	in  io.Reader
	out *bufio.Writer
}

func (r *promptReader) Read(p []byte) (int, error) {
	if err := errors.Join(r.ctx.Err(), r.out.Flush()); err != nil {
		return 0, err
	}
	return r.in.Read(p)
}

func scanWords(file string, r io.Reader, word func([]byte) error, end func(place) error) error {
	scanner := bufio.NewScanner(r)
	scanner.Split(splitWords)
	at, open, afterCR := place{file, 1}, false, false
	var err error
	for err == nil && scanner.Scan() && scanner.Err() == nil {
		token := scanner.Bytes()
		switch {
		case token[0] != '\n' && token[0] != '\r':
			err, open = word(token), true
		case open:
			if err, open = end(at), false; err == nil {
				at.line++
			}
		case token[0] == '\r' || !afterCR:
			at.line++
		}
		afterCR = token[0] == '\r'
	}
	switch {
	case errors.Is(scanner.Err(), bufio.ErrTooLong):
		err = fmt.Errorf("a word is over %d bytes long; separate symbols with spaces", bufio.MaxScanTokenSize)
	case scanner.Err() != nil:
		return scanner.Err()
	case err == nil && open:
		err = end(at)
	}
	if err != nil {
		return fmt.Errorf("%v: %w", at, err)
	}
	return nil
}

// isGap reports whether r separates words. A byte-order mark does, because
// joining files leaves one in the middle.
func isGap(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// splitWords is a [bufio.SplitFunc] whose tokens are words and line breaks.
func splitWords(data []byte, atEOF bool) (advance int, token []byte, err error) {
	start := 0
	for i := 0; i < len(data); {
		if ' ' < data[i] && data[i] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := utf8.DecodeRune(data[i:])
		switch {
		case !isGap(r):
		case i > start:
			return i, data[start:i], nil
		case r == '\n' || r == '\r':
			return i + 1, data[i : i+1], nil
		default:
			start = i + size
		}
		i += size
	}
	if atEOF && start < len(data) {
		return len(data), data[start:], nil
	}
	return start, nil, nil
}
