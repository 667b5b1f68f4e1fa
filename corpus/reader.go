package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
	"github.com/hmmtag/hmmtag/corpus/internal/wordtag"
)

// ReadOptions says how to read an input. The zero value reads a tagged corpus
// of any format. Gzip and byte-order marks need no option.
type ReadOptions struct {
	Name      string            // for messages, and for its extension
	Format    Format            // Detect if unset
	Encoding  encoding.Encoding // UTF-8 if nil
	Tokenizer Tokenizer         // for raw text, which without one is [ErrRawText]
	Tags      TagUse

	// KnownTags are a model's labels. With the tags of Universal Dependencies and
	// of the Penn Treebank, they tell old tags from text in input that is to be tagged.
	KnownTags []Tags

	// WordColumn and TagColumn choose the columns of vertical and CSV input,
	// counting from 1. Zero leaves the choice to the reader.
	WordColumn, TagColumn int

	// Field names the member of a JSONL record, or the column of a table, that
	// holds running text; "text" if empty. A column may be given by number.
	Field string

	// TokenizerFor, if not nil, chooses a tokenizer for the text of each record or row.
	TokenizerFor func(text string) Tokenizer

	// ReuseSentence lets [Reader.Read] reuse the memory of the sentence that it
	// returned last, which is quicker.
	ReuseSentence bool
}

func (o *ReadOptions) knownTags() tagname.Set {
	known := tagname.Set{}
	for _, tags := range o.KnownTags {
		known[tags.UPOS], known[tags.XPOS] = true, true
	}
	delete(known, "")
	return known
}

func (o *ReadOptions) tableOptions() table.Options {
	return table.Options{
		Word: o.WordColumn, Tag: o.TagColumn, Field: o.Field, Gold: o.Tags == GoldTags, Afresh: o.Tags == NoTags, Known: o.knownTags(),
	}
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
	in     *scan.Stream
	syntax syntax
	err    error
	begun  bool // a block with a word has been handed out

	page *page       // in markup, where the text that in holds came from
	long *longRecord // the record that is being handed out in pieces

	batch   Batch
	pending []Sentence
	stats   Stats
	census  TagCensus
}

// Stats returns the counts of what [Reader.Read] has returned so far.
func (r *Reader) Stats() Stats { return r.stats }

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader, o ReadOptions) *Reader {
	return &Reader{src: r, opts: o, in: new(scan.Stream)}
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

// Stats counts what a [Reader] has read. A file is tagged if Tagged equals
// Words, untagged if it is zero, and partly tagged otherwise.
type Stats struct {
	Sentences, Words int
	Tagged           int // words with a part of speech in either tagset
}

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

// Opening returns up to size bytes from the start of a document of running text, without
// any markup, and "" for other input. Call it before reading.
//
// The writer of a pipe may be waiting for the answer to its first paragraph. So
// before it waits for more than whole paragraphs, Opening asks whether more is coming.
func (r *Reader) Opening(size int, more func() bool) string {
	if f, err := r.Format(); err != nil || f != Text && !f.isMarkup() {
		return ""
	}
	return r.in.Opening(size, more)
}

// SetTokenizer replaces the tokenizer of the options. Call it before reading.
func (r *Reader) SetTokenizer(t Tokenizer) { r.opts.Tokenizer = t }

// start opens the input and chooses its syntax.
func (r *Reader) start() (err error) {
	o := &r.opts
	if err := r.in.Open(r.src, o.Encoding); err != nil {
		return err
	}
	// Tagging may be one end of a dialogue, so it looks no further than it must.
	wary := o.Format != Detect && o.Tags != GoldTags
	if o.Format == Detect {
		if o.Format, err = r.detect(); err != nil {
			return err
		}
	}
	if o.Format != Text && !o.Format.isMarkup() {
		r.in.AcceptBareCR()
	}
	syn, err := r.dialect(func(enough func(line string) bool) string {
		if !wary {
			enough = nil
		}
		return r.in.Head(enough)
	})
	if err == nil {
		r.syntax = syn
	}
	return err
}

func (r *Reader) detect() (Format, error) {
	o := &r.opts
	if named := FormatOf(o.Name); o.Field != "" && (named == Detect || named == Text) {
		if strings.HasPrefix(strings.TrimSpace(r.in.Head(table.IsRow)), "{") {
			return JSONL, nil
		}
		return CSV, nil
	}
	head := r.in.Head(nil)
	if !strings.Contains(head, "\n") {
		head = strings.ReplaceAll(head, "\r", "\n")
	}
	format, err := detect(head, o)
	if !format.isMarkup() { // which may declare its encoding
		whole := scan.Cursor{Text: head[:scan.LineStart(head, len(head))], Position: r.in.Position}
		err = cmp.Or(checkEncoding(whole, o), err)
	}
	return format, err
}

// dialect returns the syntax of the input, which its first lines may have to show.
func (r *Reader) dialect(head func(enough func(line string) bool) string) (syntax, error) {
	switch o := &r.opts; o.Format {
	case Text:
		return &textSyntax{opts: o}, nil
	case HTML, XML, Markdown:
		return &textSyntax{opts: o}, r.openPage()
	case Lines:
		return &linesSyntax{textSyntax{opts: o}}, nil
	case Tokens:
		return tokensSyntax{}, nil
	case CoNLLU:
		return conlluSyntax{}, nil
	case JSONL:
		return jsonlSyntax{}, nil
	case Slash:
		return slashSyntax{separator: wordtag.Separator(head(table.IsRow))}, nil
	case Penn:
		if wordtag.HasTrees(r.in.Head(wordtag.IsPennText)) {
			return pennSyntax{wordtag.Trees{}}, nil
		}
		return pennSyntax{wordtag.Chunks{}}, nil
	case Vertical, VRT:
		if o.Field == "" {
			v, err := newVertical(head(firstSentence()), o)
			if o.Format = Vertical; err != nil || v.Text == 0 {
				return v, err
			}
		}
		o.Format = CSV // a table of texts
		return r.openCSV("\t,;")
	case CSV:
		if FormatOf(o.Name) == Vertical {
			return r.openCSV("\t,;")
		}
		return r.openCSV(",;\t")
	default:
		return nil, fmt.Errorf("cannot read the format %v", o.Format)
	}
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
	b, err := r.nextBlock()
	if err != nil {
		r.err = r.locate(err, r.in.Line)
		return Block{}, r.err
	}
	b.first = !r.begun
	r.begun = r.begun || b.hasWords()
	return b, nil
}

func (r *Reader) nextBlock() (b Block, err error) {
	if r.long != nil {
		return r.nextPiece()
	}
	b = Block{opts: &r.opts, syntax: r.syntax}
	if records, ok := r.syntax.(recordSyntax); ok {
		return r.nextRecords(b, records)
	}
	if b.in, err = r.in.Next(r.syntax); err == nil && r.page != nil {
		b.page = r.page.at(b.in.Cursor)
	}
	return b, err
}

// hasWords reports whether b holds more than white space and markup.
func (b *Block) hasWords() bool {
	if f := b.opts.Format; f.Raw() || f == Tokens || b.record != nil {
		return strings.TrimLeftFunc(b.in.Text, IsSpace) != ""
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
