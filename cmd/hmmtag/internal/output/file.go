// Package output writes the files that commands make, whole or not at all, and
// keeps them from replacing a file that the user needs.
package output

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus/atomicfile"
)

// A File appears only when it is committed. If its name ends in .gz, it is compressed.
type File struct {
	Path string // empty for standard output

	w      io.Writer
	zipper *gzip.Writer

	mu      sync.Mutex // lets an interrupt abort the file while a worker creates it
	file    *atomicfile.File
	aborted bool
}

// Open creates the file, unless it is open already.
func (o *File) Open() (err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.w != nil:
	case o.aborted:
		return os.ErrClosed
	case o.Path == "":
		o.w = os.Stdout
	default:
		if o.file, err = atomicfile.Create(o.Path); err != nil {
			return err
		}
		if o.w = o.file; strings.EqualFold(filepath.Ext(o.Path), ".gz") {
			o.zipper, err = gzip.NewWriterLevel(o.file, gzip.BestSpeed)
			o.w = o.zipper
		}
	}
	return err
}

func (o *File) Write(p []byte) (int, error) {
	if err := o.Open(); err != nil || len(p) == 0 {
		return 0, err
	}
	return o.w.Write(p)
}

// Commit puts the finished file in its place.
func (o *File) Commit() error {
	err := o.Open()
	if err == nil && o.zipper != nil {
		err = o.zipper.Close()
	}
	if err == nil && o.file != nil {
		err = o.file.Commit()
	}
	return err
}

// Abort discards the file, unless it has been committed.
func (o *File) Abort() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.aborted = true; o.file != nil {
		o.file.Abort()
	}
}

// WriteFlagged writes the file that a flag names, if it is set.
func WriteFlagged(c *cli.Context, flag string, write func(io.Writer) error) error {
	switch c.String(flag) {
	case "":
		return nil
	case "-":
		return write(c.App.Writer)
	}
	file, err := atomicfile.Create(c.String(flag))
	if err != nil {
		return err
	}
	defer file.Abort()
	out := bufio.NewWriter(file)
	if err := cmp.Or(write(out), out.Flush(), c.Err()); err != nil {
		return err
	}
	return file.Commit()
}

// TakesStdout reports whether a flag has named "-" as its file, which then
// stands in for the command's usual output.
func TakesStdout(c *cli.Context, flags ...string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { return c.String(flag) == "-" })
}
