package corpus

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/text/encoding"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// ReadOptions says how to read an input. The zero value reads a tagged corpus
// of any format. Gzip and byte-order marks need no option.
type ReadOptions struct {
	Name      string            // for messages, and for its extension
	Format    Format            // Detect if unset
	Encoding  encoding.Encoding // UTF-8 if nil
	Tokenizer Tokenizer         // for raw text, which without one is [ErrRawText]
	Tags      TagUse

	// WordColumn and TagColumn choose the columns of vertical and CSV input,
	// counting from 1. Zero leaves the choice to the reader.
	WordColumn, TagColumn int

	Field string // the member of a JSONL record that holds its text; "text" if empty

	// ReuseSentence lets [Reader.Read] reuse the memory of the sentence that it
	// returned last, which is quicker.
	ReuseSentence bool
}

// A TagUse says what the tags of an input are wanted for.
type TagUse int

// The uses of tags.
const (
	// GoldTags is for training and evaluation. A word with no tag in a tagged
	// file is an error, unless "_" says that it has none.
	GoldTags TagUse = iota
	// SomeTags allows a tag on any word, and needs none.
	SomeTags
	// NoTags is for input that is about to be tagged afresh.
	NoTags
)

// A Reader reads sentences from raw text or from a corpus.
type Reader struct {
	src    io.Reader
	opts   ReadOptions
	in     scan.Stream
	syntax syntax
	err    error
	forced bool // the last block ended inside a paragraph
	begun  bool // a block with a word has been handed out

	batch   Batch
	pending []Sentence
	stats   Stats
	census  TagCensus
}

// Stats counts what a [Reader] has read. A file is tagged if Tagged equals
// Words, untagged if it is zero, and partly tagged otherwise.
type Stats struct {
	Sentences, Words int
	Tagged           int // words with a part of speech in either tagset
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader, o ReadOptions) *Reader {
	return &Reader{src: r, opts: o}
}

// ReadFile returns the sentences of a corpus in any format but raw text, as
// [Reader.ReadAll] does.
func ReadFile(path string) ([]Sentence, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return NewReader(f, ReadOptions{Name: path}).ReadAll()
}

// ReadAll returns the remaining sentences. Those marked OneColumn all have
// their tags in the same tagset.
func (r *Reader) ReadAll() ([]Sentence, error) {
	var all []Sentence
	s, err := r.next()
	for ; err == nil; s, err = r.next() {
		all = append(all, s.Clone())
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	for i := range all {
		all[i].SetTagset(r.census.Tagset())
	}
	return all, nil
}

// Read returns the next sentence, which has at least one word. At the end of
// the input it returns [io.EOF]. The caller owns the sentence, unless
// [ReadOptions].ReuseSentence is set.
func (r *Reader) Read() (*Sentence, error) {
	s, err := r.next()
	if err != nil || r.opts.ReuseSentence {
		return s, err
	}
	return new(s.Clone()), nil
}

// next returns the next sentence, in memory that a later call reuses.
func (r *Reader) next() (*Sentence, error) {
	for {
		for len(r.pending) > 0 {
			s := &r.pending[0]
			r.pending = r.pending[1:]
			if len(s.Tokens) > 0 {
				s.SetTagset(r.census.Tagset())
				r.stats.add(s)
				return s, nil
			}
		}
		block, err := r.ReadBlock()
		if err != nil {
			return nil, err
		}
		r.pending, r.err = r.batch.Parse(block)
		for i := range r.pending {
			r.census.Add(&r.pending[i])
		}
	}
}

// Stats returns the counts of what [Reader.Read] has returned so far.
func (r *Reader) Stats() Stats { return r.stats }

func (st *Stats) add(s *Sentence) {
	st.Sentences++
	st.Words += len(s.Tokens)
	for i := range s.Tokens {
		if t := &s.Tokens[i]; t.UPOS != "" || t.XPOS != "" {
			st.Tagged++
		}
	}
}

// Format returns the format that the input is read as. It may read ahead.
func (r *Reader) Format() (Format, error) {
	if r.syntax != nil {
		return r.opts.Format, nil
	}
	if r.err == nil {
		r.err = r.locate(r.start(), 0)
	}
	return r.opts.Format, r.err
}

// ReadBlock returns the next run of whole sentences, unparsed, and waits for no
// more input than it needs. At the end of the input it returns [io.EOF].
func (r *Reader) ReadBlock() (Block, error) {
	if _, _ = r.Format(); r.err != nil {
		return Block{}, r.err
	}
	if r.opts.Format.Raw() && r.opts.Tokenizer == nil {
		if r.err = r.locate(ErrRawText, 0); scan.IsBlank(r.in.Head(nil)) && r.in.Err != nil {
			r.err = r.locate(r.in.Err, 0)
		}
		return Block{}, r.err
	}
	n, forced, err := r.in.NextEnd(r.syntax)
	if err != nil {
		r.err = r.locate(err, r.in.Line)
		return Block{}, r.err
	}
	b := Block{
		Cursor: scan.Cursor{Text: r.in.Text[:n], Position: r.in.Position},
		opts:   &r.opts, syntax: r.syntax,
		first: !r.begun, continued: r.forced, unfinished: forced,
	}
	r.in.Advance(b.Offset + n)
	r.forced, r.begun = forced, r.begun || b.hasWords()
	return b, nil
}

// hasWords reports whether b holds more than white space and markup.
func (b *Block) hasWords() bool {
	if b.opts.Format == Text {
		return !scan.IsBlank(b.Text)
	}
	sentences, _ := new(Batch).Parse(*b) // an error is found again by whoever parses it
	return slices.ContainsFunc(sentences, func(s Sentence) bool { return len(s.Tokens) > 0 })
}

// locate adds the file and the line to an error that has neither.
func (r *Reader) locate(err error, line int) error {
	var pathErr *fs.PathError
	var parseErr *ParseError
	if err == nil || errors.Is(err, io.EOF) || errors.As(err, &pathErr) || errors.As(err, &parseErr) {
		return err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the compressed file is cut short")
	}
	return &ParseError{r.opts.Name, line, err}
}
