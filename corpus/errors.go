package corpus

import (
	"errors"
	"fmt"

	"github.com/hmmtag/hmmtag/corpus/internal/rawjson"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// The limits on input. Raw text has none but MaxLine for a single word.
const (
	MaxLine  = scan.MaxLine     // bytes in a word, or in a line of a line-based format
	MaxDepth = rawjson.MaxDepth // levels of brackets
)

// Causes of a [ParseError] that the caller can put right with [ReadOptions].
var (
	ErrEncoding  = scan.ErrEncoding
	ErrAmbiguous = errors.New("cannot tell the format")
	ErrColumns   = errors.New("cannot tell which columns hold the words and the tags")
	ErrField     = errors.New("no text in the record")
	ErrRawText   = errors.New("raw text, with no tags")
)

var (
	errLongWord = errors.New("a word is longer than the limit of 16 MiB")
	errNoWord   = errors.New("the row has no word")
)

// A ParseError says where and why an input cannot be read.
type ParseError struct {
	File string
	Line int // counting from 1; 0 if the whole file is at fault
	Err  error
}

// Error returns "file:line: cause".
func (e *ParseError) Error() string {
	switch {
	case e.File == "" && e.Line == 0:
		return e.Err.Error()
	case e.File == "":
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *ParseError) Unwrap() error { return e.Err }

func errNoTag(word string) error { return fmt.Errorf("the word %.40q has no tag", word) }
