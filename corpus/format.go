package corpus

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/sniff"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
)

// A Format is a way of laying out text in a file.
type Format int

// The formats. All but Arrays can be read; see also [Format.Writable].
const (
	Detect   Format = iota // whichever the name and the first lines show
	Text                   // raw text
	Lines                  // raw text, a sentence a line
	Tokens                 // a sentence a line, cut at spaces
	CoNLLU                 // CoNLL-U and CoNLL-X
	Vertical               // a word a line
	CSV                    // a word or a text a row, from a spreadsheet
	Slash                  // word/TAG or word_TAG, a sentence a line
	Penn                   // the Penn Treebank's .mrg and .pos files
	JSONL                  // a JSON object a line
	VRT                    // vertical text with XML markup, for corpus workbenches
	Arrays                 // JSON with an array for each field, which is quick to load
	HTML                   // the text that a browser shows
	XML                    // the text of all elements
	Markdown               // CommonMark, with GitHub's additions
)

var formatNames = [...]string{
	"auto", "text", "lines", "tokens", "conllu", "vertical", "csv", "slash", "penn", "jsonl", "vrt", "arrays", "html", "xml", "markdown",
}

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
func (f Format) Raw() bool { return f == Text || f == Lines || f.isMarkup() }

func (f Format) isMarkup() bool { return f >= HTML }

// Writable reports whether a [Writer] can write f.
func (f Format) Writable() bool { return f >= CoNLLU && f != Penn && !f.isMarkup() }

// FormatOf returns the format that the extension of a file name suggests,
// ignoring a final ".gz". It returns Detect if there is none.
func FormatOf(name string) Format {
	switch extension(name) {
	case ".txt":
		return Text
	case ".conllu", ".conllx", ".conllup":
		return CoNLLU
	case ".vertical", ".vert", ".tsv", ".tt":
		return Vertical
	case ".vrt":
		return VRT
	case ".html", ".htm", ".xhtml":
		return HTML
	case ".xml":
		return XML
	case ".md", ".markdown":
		return Markdown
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

var formatOfLayout = [...]Format{
	sniff.Text: Text, sniff.CoNLLU: CoNLLU, sniff.Vertical: Vertical, sniff.CSV: CSV, sniff.Slash: Slash, sniff.Penn: Penn,
	sniff.JSONL: JSONL, sniff.HTML: HTML, sniff.XML: XML, sniff.JSON: Text, sniff.Tagged: Text,
}

// detect tells the format of an input from its name and its first lines.
//
// A wrong guess would drop the text that is taken for tags. So input that is to
// be tagged is raw text unless it can be nothing else. Gold input, whose tags
// must never be taken for words, is a corpus if it looks mostly like one.
func detect(head string, o *ReadOptions) (Format, error) {
	named, gold := FormatOf(o.Name), o.Tags == GoldTags
	if named == XML && gold && sniff.HasTaggedElements(head) {
		return Detect, errUnknownLayout
	}
	if named != Detect && named != Text && named != Vertical {
		return named, nil
	}
	guess := sniff.Head(head, extension(o.Name), o.knownTags())
	format := formatOfLayout[guess.Layout]
	switch {
	case named == Vertical || o.WordColumn > 0 || o.TagColumn > 0:
		if format == CSV || format == CoNLLU && (guess.Sure || gold) {
			return format, nil
		}
		return Vertical, nil
	case guess.Layout == sniff.JSON || format == Text && extension(o.Name) == ".json" && !scan.IsBlank(head):
		return Detect, errJSON
	case guess.Layout == sniff.Tagged && gold, format == XML && gold && sniff.HasTaggedElements(head):
		return Detect, errUnknownLayout
	case guess.Sure || gold:
		return format, nil
	}
	return Text, nil
}

// Resembles returns the format that the opening of a text looks most like. It
// lets a caller who reads it as raw text warn that it may be a corpus.
func Resembles(opening string) Format {
	const fewRows = 5 // of prose can pass for columns, as "Can I go" does
	guess := sniff.Head(opening, "", nil)
	if guess.Layout == sniff.Vertical && !guess.Sure && strings.Count(opening, "\n") < fewRows {
		return Text
	}
	return formatOfLayout[guess.Layout]
}

// The limits on input.
const (
	MaxLine  = scan.MaxLine  // bytes in a word, a row or a record
	MaxDepth = scan.MaxDepth // levels of brackets

	// MaxSentence is the number of words after which a sentence of raw text is
	// cut. One whose end the input marks may have MaxMarkedSentence.
	MaxSentence       = 2000
	MaxMarkedSentence = scan.MaxRows
)

// Causes of a [ParseError] that the caller can put right with [ReadOptions].
var (
	ErrEncoding    = scan.ErrEncoding
	ErrAmbiguous   = errors.New("cannot tell the format")
	ErrColumns     = table.ErrColumns
	ErrRunningText = table.ErrRunningText // in a column that was not named as the Field
	ErrField       = table.ErrField
	ErrRawText     = errors.New("raw text, with no tags")
)

var (
	errUnknownLayout = fmt.Errorf("%w: the text seems to have tags, in a layout that is not known", ErrAmbiguous)
	errJSON          = errors.New("the file is one JSON document; write a record on each line, as jq -c '.[]' does")
	errLongWord      = errors.New("a word is longer than the limit of 16 MiB")
	errNoWord        = errors.New("the row has no word")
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
