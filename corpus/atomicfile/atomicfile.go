// Package atomicfile writes a file so that it appears whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A File is an output that takes its name when it is committed. Until then, any
// earlier file of that name is untouched.
type File struct {
	file   *os.File
	name   string // as the caller gave it
	target string // what file is renamed to; empty if it is written in place
	once   sync.Once
}

// Create starts to write the named file. A file that is replaced keeps its
// permissions, and a symbolic link goes on pointing at it. What cannot be
// replaced, such as a pipe, /dev/null or /dev/stdout, is written in place.
//
// Defer [File.Abort] straight after Create.
func Create(name string) (*File, error) {
	f := &File{name: name}
	old, err := os.Stat(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, f.named(err)
	}
	target, replaceable := resolve(name)
	if old != nil {
		// Opening it also refuses a folder, and a file that is read-only.
		if f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return nil, f.named(err)
		}
		if !replaceable || !old.Mode().IsRegular() {
			return f, nil
		}
		_ = f.file.Close() // nothing was written
	}

	f.target = target
	dir, _ := filepath.Split(target)
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	if f.file, err = os.OpenFile(dir+".tmp-"+rand.Text()[:12], os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err != nil {
		return nil, f.named(err)
	}
	if old != nil {
		_ = f.file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return f, nil
}

// resolve follows links, even to a file that does not exist yet. It reports
// false for a path that stands for an open descriptor.
func resolve(path string) (string, bool) {
	for range 255 {
		if strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/") {
			return path, false
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = dir + link
		}
		path = link
	}
	return path, true
}

// Write implements [io.Writer].
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.named(err)
}

// Commit closes the file and gives it its name. If that fails, it aborts.
func (f *File) Commit() error {
	err := fs.ErrClosed
	f.once.Do(func() {
		if err = f.file.Close(); f.target == "" {
			return
		}
		if err == nil {
			err = os.Rename(f.file.Name(), f.target)
		}
		if err != nil {
			_ = os.Remove(f.file.Name()) // the first error is the one to report
		}
	})
	return f.named(err)
}

// Abort discards what was written. After Commit it does nothing. It may be
// called from another goroutine, such as one that waits for an interrupt.
func (f *File) Abort() {
	f.once.Do(func() {
		_ = f.file.Close()
		if f.target != "" {
			_ = os.Remove(f.file.Name())
		}
	})
}

// named makes an error speak of the caller's file, not of the temporary one.
func (f *File) named(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: f.name, Err: err}
}
