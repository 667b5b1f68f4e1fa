//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// A bench is a temporary folder of programs and inputs.
type bench struct {
	dir   string
	pairs int
	text  []byte
	words int // as hmmtag cuts the text
}

// prepare builds the programs, and writes text.txt and tokens.txt.
func (b *bench) prepare(folder string) error {
	names, _ := filepath.Glob(filepath.Join(folder, "*.txt"))
	if len(names) == 0 {
		return fmt.Errorf("%s has no *.txt files", folder)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		b.text = append(append(b.text, text...), "\n\n"...)
	}
	if err := errors.Join(
		goCommand("..", "build", "-o", b.dir, "./cmd/hmmtag"),
		goCommand(".", "build", "-o", b.dir, "./peak", "./prose2", "./prose3"),
		b.write("text.txt", bytes.NewReader(b.text)),
	); err != nil {
		return err
	}

	var tagged strings.Builder
	if _, err := b.run(job{command: "hmmtag tag text.txt", stdout: &tagged}); err != nil {
		return err
	}
	var tokens bytes.Buffer
	for line := range strings.Lines(tagged.String()) {
		words := strings.Fields(line)
		for i, word := range words {
			words[i] = word[:strings.LastIndexByte(word, '/')]
		}
		b.words += len(words)
		tokens.WriteString(strings.Join(words, " ") + "\n")
	}
	return b.write("tokens.txt", &tokens)
}

func (b *bench) write(name string, content io.Reader) error {
	path := filepath.Join(b.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}

// writeVariants writes the text compressed, and as a thousand files.
func (b *bench) writeVariants() error {
	var compressed bytes.Buffer
	z := gzip.NewWriter(&compressed)
	_, err := z.Write(b.text)
	err = errors.Join(err, z.Close(), b.write("text.txt.gz", &compressed))
	const files = 1000
	lines := bytes.SplitAfter(b.text, []byte("\n"))
	for i := 0; i < files && err == nil; i++ {
		part := bytes.Join(lines[i*len(lines)/files:(i+1)*len(lines)/files], nil)
		err = b.write(fmt.Sprintf("small/%04d.txt", i), bytes.NewReader(part))
	}
	return err
}

// repeat returns n copies of text, without holding them in memory.
func repeat(text []byte, n int) io.Reader {
	copies := make([]io.Reader, n)
	for i := range copies {
		copies[i] = bytes.NewReader(text)
	}
	return io.MultiReader(copies...)
}

// copyTreebank copies a file of $HMMTAG_CORPORA to name, and returns its content.
func (b *bench) copyTreebank(name, file string) ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(os.Getenv("HMMTAG_CORPORA"), file))
	if err != nil {
		return nil, err
	}
	return content, b.write(name, bytes.NewReader(content))
}
