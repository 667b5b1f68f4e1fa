package corpus

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
)

// WriteOptions says how to write sentences. Their Estimates and Readings are
// written too, where the format has room for them.
type WriteOptions struct {
	Format Format // one that is [Format.Writable]

	// Tagsets lists the tags to write. Formats with room for one tag write the
	// first, and confidence is about the first. If it is empty, all tags and
	// lemmas are written, and the one tag is UPOS or failing that XPOS.
	Tagsets []Tagset
	Lemmas  bool // write lemmas beside Tagsets, where there is room

	Columns   []Column // if not empty, the fields of slash, vertical, VRT and CSV
	Separator byte     // between those of slash; '/' if 0

	FileNames  bool // say which file each sentence came from, where there is room
	Tree       bool // fill empty HEAD and DEPREL columns with a placeholder tree
	Confidence bool // the sentences will have Estimates
	NBest      int  // if not 0, write no more than this many readings
	BOM        bool // start CSV with a byte-order mark, by which Excel knows UTF-8

	// Records gives back each JSONL record or row of texts whole, with its
	// sentences added. All that [Batch.Parse] returns must then be written, in order.
	Records bool
}

// A RoomError says that a format cannot show what an option asks for.
type RoomError struct {
	Format Format
	Option string   // the name of a field of [WriteOptions], in lower case
	Fits   []Format // the formats that can
}

// Error names the format and the option.
func (e *RoomError) Error() string {
	return fmt.Sprintf("%v output has no room for %s", e.Format, e.Option)
}

// check returns a [RoomError] unless f has room for all that o asks for.
func (o *WriteOptions) check(f Format) error {
	for _, need := range []struct {
		asked  bool
		option string
		fits   []Format
	}{
		{o.Confidence, "confidence", []Format{Vertical, VRT, CSV, CoNLLU, JSONL}},
		{o.NBest > 0, "nbest", []Format{Slash, CoNLLU, JSONL}},
		{o.Tree, "tree", []Format{CoNLLU}},
		{o.Separator != 0, "separator", []Format{Slash}},
		{len(o.Columns) > 0, "columns", []Format{Vertical, VRT, CSV, Slash}},
	} {
		if need.asked && !slices.Contains(need.fits, f) {
			return &RoomError{f, need.option, need.fits}
		}
	}
	return nil
}

// FormatFor returns the format to write for input of the given format: o.Format
// if it is set, or else the input's own, or else the plainest that has room.
func (o *WriteOptions) FormatFor(input Format) (Format, error) {
	choices := []Format{input, Slash, Vertical, JSONL, CoNLLU}
	if o.Format != Detect {
		choices = []Format{o.Format}
	} else if len(o.Columns) > 0 && o.Separator == 0 && input != Slash {
		choices = []Format{input, Vertical}
	}
	for _, f := range choices {
		if f.Writable() && o.check(f) == nil {
			return f, nil
		}
	}
	last := choices[len(choices)-1]
	return last, o.check(last)
}

// An Encoder formats sentences. It is safe for concurrent use.
//
// A sentence that was read as CoNLL-U or vertical text and is written in the
// same format keeps its comments, its markup and its other columns.
type Encoder struct {
	opts                      WriteOptions
	has                       [Feats + 1]bool
	primary                   Tagset
	columns, confidentColumns []Column
	joinsMultiwords           bool
}

// NewEncoder returns an Encoder, or an error if the format cannot be written.
func NewEncoder(o WriteOptions) (*Encoder, error) {
	if !o.Format.Writable() {
		return nil, fmt.Errorf("cannot write the format %v", o.Format)
	}
	o.Lemmas, o.Separator = o.Lemmas || len(o.Tagsets) == 0, cmp.Or(o.Separator, '/')
	e := &Encoder{opts: o}
	for set := range e.has {
		e.has[set] = len(o.Tagsets) == 0 || slices.Contains(o.Tagsets, Tagset(set))
	}
	if len(o.Tagsets) > 0 {
		e.primary = o.Tagsets[0]
	}
	if !e.isFull() {
		e.columns, e.confidentColumns = e.listColumns(false), e.listColumns(true)
		e.joinsMultiwords = !slices.Contains(o.Columns, ColumnMultiword)
	}
	return e, nil
}

// isFull reports whether the format has a place for everything, and so no columns to choose.
func (e *Encoder) isFull() bool {
	return e.opts.Format == CoNLLU || e.opts.Format == JSONL || e.opts.Format == Arrays
}

// TagsOnly reports whether the output shows neither lemmas nor features.
func (e *Encoder) TagsOnly() bool {
	if e.isFull() {
		return !e.opts.Lemmas && !e.has[Feats]
	}
	return e.primary != Feats && !slices.Contains(e.columns, ColumnLemma) && !slices.Contains(e.columns, ColumnFeats)
}

// A Place is how far an output has got, on which the form of the next sentence
// depends. The zero value is its start.
type Place struct {
	sentences int        // that have words
	header    *csvHeader // once it is written
	inRecord  bool       // a word of the open record has been written
	inText    bool       // a <text> of VRT is open
}

// isEmptyRecord reports whether s ends a record that has no words.
func (at *Place) isEmptyRecord(s *Sentence) bool {
	src := &s.source
	return len(s.Tokens) == 0 && src.record != nil && src.last && !at.inRecord && (src.record.json != "" || src.format != JSONL)
}

// Skip moves a place past s, as Append does. It lets one goroutine tell another
// where the next block starts, before the sentences are even tagged.
func (e *Encoder) Skip(s *Sentence, at *Place) {
	worded, empty := len(s.Tokens) > 0, at.isEmptyRecord(s)
	if e.opts.Format == CSV && at.header == nil && (worded || empty) {
		at.header = e.newHeader(s)
	}
	if e.opts.Format == VRT {
		at.inText = (at.inText || worded) && !empty && !e.copies(s)
	}
	if worded {
		at.sentences++
	}
	at.inRecord = s.source.record != nil && !s.source.last && (at.inRecord || worded)
}

// Append appends s to dst, and moves the place past it. It fails only if the
// output has no room for some of the input's text.
func (e *Encoder) Append(dst []byte, s *Sentence, at *Place) (_ []byte, err error) {
	copies := e.copies(s)
	if v := s.source.vertical; v != nil && v.Unsure && (!copies || len(e.opts.Columns) > 0) {
		if err := checkNothingLost(s); err != nil {
			return dst, err
		}
	}
	if e.joinsMultiwords && len(s.Multiwords) > 0 {
		s = asWritten(s)
	}
	switch f := e.opts.Format; {
	case copies && f == CoNLLU:
		dst = e.copyCoNLLU(dst, s)
	case copies:
		dst = e.copyVertical(e.End(dst, at), s, at)
	case f == Slash:
		dst = e.slash(dst, s, at)
	case f == CoNLLU:
		dst = e.conllu(dst, s, at)
	case f == Vertical:
		dst = e.vertical(dst, s, at)
	case f == VRT:
		dst = e.vrt(dst, s, at)
	case f == CSV:
		dst, err = e.csv(dst, s, at)
	default:
		dst = e.jsonl(dst, s, at)
	}
	e.Skip(s, at)
	return dst, err
}

// End appends what the format needs after the last sentence.
func (e *Encoder) End(dst []byte, at *Place) []byte {
	if at.inText {
		dst, at.inText = append(dst, endOfText...), false
	}
	return dst
}

// tag returns the tag for a format that has room for one.
func (e *Encoder) tag(t *Tags) string {
	tag := t.In(e.primary)
	if tag == "" && len(e.opts.Tagsets) == 0 {
		return t.XPOS
	}
	return tag
}

// copies reports whether s is written by copying its source around its tags.
func (e *Encoder) copies(s *Sentence) bool {
	src, f := &s.source, e.opts.Format
	if f == CoNLLU && src.format != CoNLLU || f != CoNLLU && (src.vertical == nil || f != Vertical && (f != VRT || !src.vertical.marked)) {
		return false
	}
	previous := -1
	for i := range s.Tokens {
		t := &s.Tokens[i]
		start, end, ok := src.span(t)
		if !ok || start <= previous || f == CoNLLU && src.text[start:end] != t.Text {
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
	place   Place
	err     error
}

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer, o WriteOptions) *Writer {
	e, err := NewEncoder(o)
	return &Writer{out: bufio.NewWriterSize(w, 64<<10), encoder: e, err: err}
}

// Write writes one sentence.
func (w *Writer) Write(s *Sentence) error {
	var text []byte
	if w.err == nil {
		text, w.err = w.encoder.Append(w.out.AvailableBuffer(), s, &w.place)
	}
	if w.err == nil {
		_, w.err = w.out.Write(text)
	}
	return w.err
}

// Flush writes what is buffered, and returns the first error of any write. In
// VRT it ends the open text.
func (w *Writer) Flush() error {
	if w.err == nil {
		w.out.Write(w.encoder.End(nil, &w.place))
		w.err = w.out.Flush()
	}
	return w.err
}

const (
	maxRunnersUp = 3
	minRunnerUp  = 0.001 // a tag less probable than this is not worth listing
)

// A weighted is a tag with its posterior probability.
type weighted struct {
	tag         string
	probability float64
}

// belief returns the probability of the tag that word i has, and the best other
// tags. An estimate is of whole labels, several of which may share a tag.
func (e *Encoder) belief(s *Sentence, i int, others []weighted) (float64, []weighted) {
	chosen, confidence := e.tag(&s.Tokens[i].Tags), 0.0
	for _, c := range s.Estimates[i].Choices {
		tag := e.tag(&c.Tags)
		if tag == chosen {
			confidence += c.Probability
			continue
		}
		j := slices.IndexFunc(others, func(w weighted) bool { return w.tag == tag })
		if j < 0 {
			j, others = len(others), append(others, weighted{tag: tag})
		}
		others[j].probability += c.Probability
		for ; j > 0 && others[j].probability > others[j-1].probability; j-- {
			others[j], others[j-1] = others[j-1], others[j]
		}
	}
	n := 0
	for n < min(len(others), maxRunnersUp) && others[n].probability >= minRunnerUp {
		n++
	}
	return confidence, others[:n]
}

func estimated(s *Sentence) bool { return len(s.Estimates) == len(s.Tokens) }

// appendRunnersUp appends, for instance, "NOUN:0.0312,ADJ:0.0040".
func appendRunnersUp(dst []byte, others []weighted) []byte {
	for i, w := range others {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = emit.Probability(append(emit.Unbroken(dst, w.tag), ':'), w.probability)
	}
	return dst
}

// readings returns the readings to write. If only one tag of each word is
// shown, it leaves out those that would look like a better one.
func (e *Encoder) readings(s *Sentence, oneTag bool) []Reading {
	var shown []Reading
	var key []byte
	seen := map[string]bool{}
	for _, r := range s.Readings {
		if len(r.Tags) != len(s.Tokens) {
			continue
		}
		if oneTag {
			key = key[:0]
			for i := range r.Tags {
				key = append(append(key, e.tag(&r.Tags[i])...), 0)
			}
			if seen[string(key)] {
				continue
			}
			seen[string(key)] = true
		}
		if shown = append(shown, r); len(shown) == e.opts.NBest {
			break
		}
	}
	return shown
}
