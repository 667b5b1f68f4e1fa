package output

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
)

// openingSize is how much of an existing file is read to see what it is.
const openingSize = 64 << 10

// ForceFlag returns the flag that [NewGuard] reads.
func ForceFlag() cli.Flag {
	return &cli.BoolFlag{Name: "force", Usage: "replace a file even if it does not look like an earlier output"}
}

// A Guard hands out the outputs of one command. An output may replace an empty
// file or an earlier output of its kind, and with --force any other file. It
// never replaces a file that the command reads, by whatever name or link.
type Guard struct {
	ctx   context.Context
	force bool
	// reads is grouped by size, so that a folder of outputs is quickly checked
	// against a folder of inputs.
	reads map[int64][]fs.FileInfo
}

// NewGuard returns the Guard of a command that reads the inputs, and the files
// among others, such as models.
func NewGuard(c *cli.Context, inputs []input.File, others ...string) *Guard {
	g := &Guard{ctx: c.Context, force: c.Bool("force"), reads: map[int64][]fs.FileInfo{}}
	protect := func(info fs.FileInfo) {
		if info != nil {
			g.reads[info.Size()] = append(g.reads[info.Size()], info)
		}
	}
	for _, in := range inputs {
		protect(in.Info)
	}
	for _, path := range others {
		info, _ := os.Stat(path) // it may be the name of a built-in model
		protect(info)
	}
	return g
}

// File returns the output at path, which is standard output for "" or "-". It
// creates nothing yet. An interrupt aborts the file.
func (g *Guard) File(path string, kind Kind) (*File, error) {
	f := &File{Path: path, verbatim: kind.verbatim}
	name := path
	info, _ := os.Stat(path) // a file that is not there cannot be overwritten
	if path == "" || path == "-" || path == "/dev/stdout" {
		f.Path, name = "", "standard output"
		info, _ = os.Stdout.Stat()
	}
	context.AfterFunc(g.ctx, f.Abort)
	switch {
	case info == nil || !info.Mode().IsRegular():
		return f, nil
	case slices.ContainsFunc(g.reads[info.Size()], func(in fs.FileInfo) bool { return os.SameFile(in, info) }):
		return nil, fmt.Errorf("%s is also an input, and would be overwritten; choose another output", name)
	case f.Path == "" || g.force:
		return f, nil
	}

	old, err := readOpening(path)
	if err == nil && (old == "" || kind.matches(old)) {
		return f, nil
	}
	refusal := fmt.Errorf("%s does not look like %s, and would be overwritten; name another output, or add --force", path, kind.name)
	if err != nil || kind.same == nil {
		return nil, refusal
	}
	f.check = func(opening string) error {
		if old, err := readOpening(path); err != nil || !kind.same(old, opening) {
			return refusal
		}
		return nil
	}
	return f, nil
}

// readOpening returns the first bytes of a file, decompressed if need be.
func readOpening(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	buffered := bufio.NewReader(f)
	var r io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		if r, err = gzip.NewReader(r); err != nil {
			return "", err
		}
	}
	opening := make([]byte, openingSize)
	n, err := io.ReadFull(r, opening)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return string(opening[:n]), err
}
