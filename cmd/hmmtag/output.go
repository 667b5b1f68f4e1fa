package main

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/atomicfile"
)

// An outputStyle is what the flags say about the form of an output.
type outputStyle struct {
	corpus.WriteOptions // with Format unset if the input is to decide
	confidence          bool
}

// formatFor returns the format to write for input of the given format.
func (s *outputStyle) formatFor(input corpus.Format) (corpus.Format, error) {
	if s.Format != corpus.Detect {
		return s.Format, s.check(s.Format)
	}
	for _, f := range []corpus.Format{input, corpus.Slash, corpus.Vertical, corpus.JSONL} {
		if f.Writable() && s.check(f) == nil {
			return f, nil
		}
	}
	return corpus.CoNLLU, nil
}

// check reports whether f has room for all that the flags ask for.
func (s *outputStyle) check(f corpus.Format) error {
	switch {
	case s.confidence && f == corpus.Slash:
		return usagef("slash output has no room for --confidence; use --to vertical, csv, conllu or jsonl")
	case s.NBest > 0 && (f == corpus.Vertical || f == corpus.CSV):
		return usagef("%v output has no room for --nbest; use --to slash, conllu or jsonl", f)
	case s.Tree && f != corpus.CoNLLU:
		return usagef("%v output has no room for --tree; use --to conllu", f)
	}
	return nil
}

// An output is a file, which appears only when it is committed, or else
// standard output.
type output struct {
	path    string // empty for standard output
	style   outputStyle
	encoder *corpus.Encoder
	w       io.Writer
	zipper  *gzip.Writer

	mu      sync.Mutex // lets an interrupt abort the file while a worker creates it
	file    *atomicfile.File
	aborted bool
}

// prepare settles the format, given that of the first input.
func (o *output) prepare(input corpus.Format) (err error) {
	if o.encoder != nil {
		return nil
	}
	options := o.style.WriteOptions
	if options.Format, err = o.style.formatFor(input); err == nil {
		o.encoder, err = corpus.NewEncoder(options)
	}
	return err
}

// open creates the file, unless it is open already.
func (o *output) open() (err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.w != nil:
	case o.aborted:
		return os.ErrClosed
	case o.path == "":
		o.w = os.Stdout
	default:
		if o.file, err = atomicfile.Create(o.path); err != nil {
			return err
		}
		if o.w = o.file; strings.EqualFold(filepath.Ext(o.path), ".gz") {
			o.zipper, err = gzip.NewWriterLevel(o.file, gzip.BestSpeed)
			o.w = o.zipper
		}
	}
	return err
}

func (o *output) write(p []byte) error {
	if err := o.open(); err != nil || len(p) == 0 {
		return err
	}
	_, err := o.w.Write(p)
	return err
}

func (o *output) commit() error {
	err := o.open()
	if err == nil && o.zipper != nil {
		err = o.zipper.Close()
	}
	if err == nil && o.file != nil {
		err = o.file.Commit()
	}
	return err
}

// abort discards the file, unless it has been committed.
func (o *output) abort() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.aborted = true; o.file != nil {
		o.file.Abort()
	}
}
