package corpus

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// WriteOptions says how to write sentences. Their Estimates and Readings are
// written too, where the format has room for them.
type WriteOptions struct {
	Format Format // one that is [Format.Writable]

	// Tagsets lists the tags to write. Formats with room for one tag write the
	// first, and confidence is about the first. If it is empty, all tags and
	// lemmas are written, and the one tag is UPOS or failing that XPOS.
	Tagsets []Tagset
	Lemmas  bool // write lemmas beside Tagsets, in CoNLL-U, CSV and JSONL

	FileNames bool // say which file each sentence came from, in CoNLL-U, CSV and JSONL
	Tree      bool // fill empty HEAD and DEPREL columns with a placeholder tree
	NBest     int  // if not 0, write no more than this many readings

	// Records gives back each record of JSONL input whole, with its sentences
	// added. All that [Batch.Parse] returns must then be written, in order.
	Records bool
}

// An Encoder formats sentences. It is safe for concurrent use.
//
// A sentence that was read as CoNLL-U or vertical text and is written in the
// same format keeps its comments and markup. CoNLL-U keeps its other columns.
type Encoder struct {
	opts    WriteOptions
	has     [Feats + 1]bool
	primary Tagset
}

// NewEncoder returns an Encoder, or an error if the format cannot be written.
func NewEncoder(o WriteOptions) (*Encoder, error) {
	if !o.Format.Writable() {
		return nil, fmt.Errorf("cannot write the format %v", o.Format)
	}
	e := &Encoder{opts: o}
	for set := range e.has {
		e.has[set] = len(o.Tagsets) == 0 || slices.Contains(o.Tagsets, Tagset(set))
	}
	e.opts.Lemmas = o.Lemmas || len(o.Tagsets) == 0
	if len(o.Tagsets) > 0 {
		e.primary = o.Tagsets[0]
	}
	return e, nil
}

// Append appends s to dst. Its number in the output counts from 1, and only
// counts sentences that have words.
func (e *Encoder) Append(dst []byte, s *Sentence, number int) []byte {
	switch e.opts.Format {
	case CoNLLU:
		return e.conllu(dst, s, number)
	case Vertical:
		return e.vertical(dst, s)
	case CSV:
		return e.csv(dst, s, number)
	case JSONL:
		return e.jsonl(dst, s)
	default:
		return e.slash(dst, s)
	}
}

// tag returns the tag for a format that has room for one.
func (e *Encoder) tag(t *Tags) string {
	tag := t.In(e.primary)
	if tag == "" && len(e.opts.Tagsets) == 0 {
		return t.XPOS
	}
	return tag
}

// passes reports whether s can be written by copying its source around its tags.
func (e *Encoder) passes(s *Sentence) bool {
	if s.source.format != e.opts.Format {
		return false
	}
	previous := -1
	for i := range s.Tokens {
		start, end, ok := s.source.span(&s.Tokens[i])
		if !ok || start <= previous || e.opts.Format == CoNLLU && s.source.text[start:end] != s.Tokens[i].Text {
			return false
		}
		previous = end
	}
	return true
}

// A Writer writes sentences to a stream. Call [Writer.Flush] after the last.
type Writer struct {
	out     *bufio.Writer
	encoder *Encoder
	written int
	err     error
}

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer, o WriteOptions) *Writer {
	e, err := NewEncoder(o)
	return &Writer{out: bufio.NewWriterSize(w, 64<<10), encoder: e, err: err}
}

// Write writes one sentence.
func (w *Writer) Write(s *Sentence) error {
	if w.err != nil {
		return w.err
	}
	if len(s.Tokens) > 0 {
		w.written++
	}
	_, w.err = w.out.Write(w.encoder.Append(w.out.AvailableBuffer(), s, w.written))
	return w.err
}

// Flush writes what is buffered, and returns the first error of any write.
func (w *Writer) Flush() error {
	if w.err == nil {
		w.err = w.out.Flush()
	}
	return w.err
}

// A ruler turns the byte offsets of a sentence's words into character offsets.
// It is quick as long as they come in order.
type ruler struct {
	src       *source
	ascii     bool
	at, chars int // the last offset in src.text, and the characters before it
}

func newRuler(src *source) ruler {
	return ruler{src: src, ascii: scan.CountChars(src.text) == len(src.text)}
}

// measure converts an offset in the source text to characters in the input.
func (r *ruler) measure(at int) int {
	if r.ascii {
		return r.src.chars + at
	}
	return r.src.chars + r.walk(at)
}

func (r *ruler) walk(at int) int {
	if at < r.at {
		r.chars -= scan.CountChars(r.src.text[at:r.at])
	} else {
		r.chars += scan.CountChars(r.src.text[r.at:at])
	}
	r.at = at
	return r.chars
}
