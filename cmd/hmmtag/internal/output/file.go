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
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus/atomicfile"
)

// A File appears only when it is committed. If its name ends in .gz, it is compressed.
type File struct {
	Path string // empty for standard output

	verbatim bool // never compress
	w        io.Writer
	zipper   *gzip.Writer

	// check, if not nil, must pass the opening of the output before it may
	// replace the existing file.
	check   func(opening string) error
	opening []byte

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
		if o.w = o.file; !o.verbatim && strings.EqualFold(filepath.Ext(o.Path), ".gz") {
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
	if o.check != nil {
		o.opening = append(o.opening, p[:min(len(p), openingSize-len(o.opening))]...)
		if len(o.opening) == openingSize {
			if err := o.checkOpening(); err != nil {
				return 0, err
			}
		}
	}
	return o.w.Write(p)
}

func (o *File) checkOpening() error {
	if o.check == nil {
		return nil
	}
	if err := o.check(string(o.opening)); err != nil {
		return err
	}
	o.check, o.opening = nil, nil
	return nil
}

// Commit puts the finished file in its place.
func (o *File) Commit() error {
	err := cmp.Or(o.checkOpening(), o.Open())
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

// Fill writes the whole file with write, and commits it.
func (o *File) Fill(write func(io.Writer) error) error {
	defer o.Abort()
	out := bufio.NewWriter(o)
	if err := cmp.Or(write(out), out.Flush()); err != nil {
		return err
	}
	return o.Commit()
}
