package corpus

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Format is a way of laying out text in a file.
type Format int

// The formats. All can be read; see [Format.Writable].
const (
	Detect   Format = iota // whichever the name and the first lines show
	Text                   // raw text
	Lines                  // raw text, a sentence a line
	Tokens                 // a sentence a line, cut at spaces
	CoNLLU                 // CoNLL-U and CoNLL-X
	Vertical               // a word a line
	CSV                    // a word a row, from a spreadsheet
	Slash                  // word/TAG or word_TAG, a sentence a line
	Penn                   // the Penn Treebank's .mrg and .pos files
	JSONL                  // a JSON object a line
)

var formatNames = [...]string{"auto", "text", "lines", "tokens", "conllu", "vertical", "csv", "slash", "penn", "jsonl"}

// String returns the name that [ParseFormat] takes.
func (f Format) String() string { return formatNames[f] }

// ParseFormat returns the format with the given name.
func ParseFormat(name string) (Format, error) {
	i := slices.Index(formatNames[:], strings.ToLower(name))
	if i < 0 {
		return Detect, fmt.Errorf("unknown format %q: the formats are %s", name, strings.Join(formatNames[1:], ", "))
	}
	return Format(i), nil
}

// Raw reports whether f is running text, which only a [Tokenizer] can read.
func (f Format) Raw() bool { return f == Text || f == Lines }

// Writable reports whether a [Writer] can write f.
func (f Format) Writable() bool { return f >= CoNLLU && f != Penn }

// FormatOf returns the format that the extension of a file name suggests,
// ignoring a final ".gz". It returns Detect if there is none.
func FormatOf(name string) Format {
	switch extension(name) {
	case ".txt":
		return Text
	case ".conllu", ".conllx":
		return CoNLLU
	case ".vertical", ".vert", ".vrt", ".tsv", ".tt":
		return Vertical
	case ".csv":
		return CSV
	case ".slash":
		return Slash
	case ".mrg":
		return Penn
	case ".jsonl", ".ndjson":
		return JSONL
	}
	return Detect
}

func extension(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}
