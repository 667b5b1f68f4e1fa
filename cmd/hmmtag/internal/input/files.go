// Package input finds and reads the files that commands are given.
package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
)

// A File is a file to read, or standard input.
type File struct {
	Name     string      // for messages
	Path     string      // "-" for standard input
	Relative string      // its path below the folder it was found in, or its base name
	Info     fs.FileInfo // nil if standard input is closed
}

// IsRegular reports whether in has a size and can be read again, unlike a pipe.
func (in File) IsRegular() bool {
	return in.Path != "-" && in.Info.Mode().IsRegular()
}

// List returns the inputs that the arguments name. A folder stands for
// the files below it, in order of name. No argument at all stands for "-".
func List(args []string) ([]File, error) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	var inputs []File
	for _, arg := range args {
		if arg == "-" {
			info, _ := os.Stdin.Stat() // reading it will report the error
			inputs = append(inputs, File{"stdin", "-", "stdin", info})
			continue
		}
		info, err := os.Stat(arg)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, errors.Unwrap(err))
		}
		if !info.IsDir() {
			inputs = append(inputs, File{arg, arg, filepath.Base(arg), info})
			continue
		}
		found, err := listFolder(arg)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, found...)
	}
	return inputs, nil
}

func listFolder(folder string) ([]File, error) {
	var inputs []File
	var passed []string
	// The separator makes WalkDir enter a folder that is named through a link.
	err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		relative, _ := filepath.Rel(folder, path)
		if err != nil || relative == "." {
			return err
		}
		hidden := entry.Name()[0] == '.' || entry.Name() == "__MACOSX"
		if entry.IsDir() && hidden {
			return filepath.SkipDir
		}
		if entry.IsDir() || hidden {
			return nil
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.Mode().IsRegular() && !isAside(path) {
			inputs = append(inputs, File{path, path, relative, info})
		} else {
			passed = append(passed, relative)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(inputs) == 0 {
		return nil, fmt.Errorf("%s: the folder holds no file to read", folder)
	}
	if shown := 8; len(passed) > shown+1 {
		passed = append(passed[:shown], fmt.Sprint(len(passed)-shown, " more"))
	}
	if len(passed) > 0 {
		console.Notef("%s: passing over %s", folder, strings.Join(passed, ", "))
	}
	return inputs, nil
}

// isAside reports whether a file describes a corpus, or is not text at all.
func isAside(path string) bool {
	base := filepath.Base(path)
	if base == "cats.txt" { // the index of Brown's categories, and not a text on cats
		return slices.ContainsFunc([]string{"ca01", "README", "CONTENTS"}, func(name string) bool {
			_, err := os.Stat(filepath.Join(filepath.Dir(path), name))
			return err == nil
		})
	}
	name := strings.ToLower(base)
	stem, _, _ := strings.Cut(name, ".")
	switch stem {
	case "readme", "license", "licence", "copying", "changelog", "contributing":
		return true
	}
	switch filepath.Ext(name) {
	case ".zip", ".tar", ".tgz", ".pdf", ".docx", ".xlsx", ".png", ".jpg", ".hmm", ".model",
		".jpeg", ".gif", ".svg", ".webp", ".ico", ".css", ".js", ".woff", ".woff2", ".ttf":
		return true
	}
	switch base {
	case "CONTENTS", "AUTHORS", "MANIFEST", "Makefile", "Thumbs.db", "desktop.ini", "stats.xml", "eval.log", "OLAC.xml":
		return true
	}
	return strings.HasSuffix(strings.TrimSuffix(base, ".txt"), "NOTICE")
}

// TotalSize returns the bytes in the inputs, or 0 if that is not known.
func TotalSize(inputs []File) int64 {
	var total int64
	for _, in := range inputs {
		if in.Info == nil || !in.Info.Mode().IsRegular() {
			return 0
		}
		total += in.Info.Size()
	}
	return total
}
