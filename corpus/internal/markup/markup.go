// Package markup finds the text that a reader sees in an HTML, XML or Markdown
// document, and where in the source each part of it is written.
//
// A source is a whole document in UTF-8, without a byte order mark. Nothing is
// fetched, and no entity is expanded but those that HTML defines.
package markup

import (
	"errors"
	"fmt"
	"sort"
	"strings"
)

// The limits on a source.
const (
	MaxSize  = 256 << 20 // bytes
	MaxDepth = 1000      // levels of nesting
)

var (
	errLarge = errors.New("the document is larger than the limit of 256 MiB")
	errDeep  = errors.New("markup is nested deeper than the limit of 1,000")
)

// An Error says where and why a source cannot be read.
type Error struct {
	Line int // counting from 1; 0 if the whole source is at fault
	Err  error
}

// Error returns "line N: cause".
func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

func errorAt(src string, offset int, err error) *Error {
	return &Error{1 + strings.Count(src[:offset], "\n"), err}
}

// A Document is the visible text of a source. It does not change, so goroutines
// may share it.
type Document struct {
	// Text has a blank line between blocks, and a line break only where the
	// source asks for one, as with <br>. Any other run of ASCII white space is
	// one space.
	Text string

	pieces []piece // in order, both of Text and of the source
}

// A piece is a stretch of the text, up to the next piece. Either it was copied
// from the source byte for byte, or it is what one escape, such as &amp;, means.
type piece struct {
	text, source int32 // where it starts in each
	escape       int32 // the length of the escape, or 0
}

// A Locator finds places of a Document's text in the source. It remembers the
// last place, so each goroutine needs its own.
type Locator struct {
	pieces []piece
	last   int
}

// Locator returns a new Locator for d.
func (d *Document) Locator() Locator { return Locator{pieces: d.pieces} }

// Source returns the byte offsets in the source of Text[start:end], which must
// neither be empty nor start or end with ASCII white space. The stretch of source
// has markup inside it if the text does: "un</b>real". Asking in order takes
// constant time.
func (l *Locator) Source(start, end int) (from, to int) {
	p := l.pieceAt(start)
	if from = int(p.source); p.escape == 0 {
		from += start - int(p.text)
	}
	if p = l.pieceAt(end - 1); p.escape != 0 {
		return from, int(p.source + p.escape)
	}
	return from, int(p.source) + end - int(p.text)
}

// pieceAt returns the piece that holds a byte of the text.
func (l *Locator) pieceAt(offset int) piece {
	after := func(i int) bool { return i >= len(l.pieces) || int(l.pieces[i].text) > offset }
	if after(l.last) || !after(l.last+2) {
		l.last = sort.Search(len(l.pieces), after) - 1
	} else if !after(l.last + 1) {
		l.last++
	}
	return l.pieces[l.last]
}
