package input

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/corpus"
)

// Flags returns the flags that Options reads.
func Flags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "from", Usage: "read `FORMAT`: text, lines, tokens, html, xml, markdown, conllu, vertical, vrt, csv, slash, penn or jsonl", DefaultText: "by name and content"},
		&cli.StringFlag{Name: "encoding", Usage: "read the encoding `NAME`, such as windows-1252 or gbk", DefaultText: "UTF-8"},
		&cli.IntFlag{Name: "word-column", Usage: "take the words of vertical or csv input from column `N`", DefaultText: "by header, or 1"},
		&cli.IntFlag{Name: "tag-column", Usage: "take the tags of vertical or csv input from column `N`", DefaultText: "by header, or 2"},
		&cli.StringFlag{Name: "field", Usage: "take running text from the field `NAME` of jsonl records, or that column of a table", DefaultText: "text"},
	}
}

// Options returns what Flags say. A command that takes raw text sets
// the Tokenizer.
func Options(c *cli.Context) (corpus.ReadOptions, error) {
	o := corpus.ReadOptions{WordColumn: c.Int("word-column"), TagColumn: c.Int("tag-column"), Field: c.String("field")}
	if c.IsSet("word-column") && o.WordColumn < 1 || c.IsSet("tag-column") && o.TagColumn < 1 {
		return o, flags.Usagef("columns are counted from 1")
	}
	if o.WordColumn > 0 && o.WordColumn == o.TagColumn {
		return o, flags.Usagef("--word-column and --tag-column name the same column")
	}
	if c.IsSet("encoding") {
		enc, err := htmlindex.Get(c.String("encoding"))
		if err != nil {
			return o, flags.Usagef("unknown --encoding %q; use a name such as latin1, windows-1252, gbk, shift_jis or utf-16le", c.String("encoding"))
		}
		if enc != unicode.UTF8 {
			o.Encoding = enc
		}
	}
	var err error
	if c.IsSet("from") {
		o.Format, err = flags.Choose(c, "from", corpus.Text, corpus.Lines, corpus.Tokens, corpus.HTML, corpus.XML, corpus.Markdown,
			corpus.CoNLLU, corpus.Vertical, corpus.VRT, corpus.CSV, corpus.Slash, corpus.Penn, corpus.JSONL)
	}
	return o, err
}

// A Reader is an open input.
type Reader struct {
	*corpus.Reader
	file     *os.File
	pipe     *pipe // nil for a regular file
	Detected corpus.Format
	guessed  bool // the first lines, and not the user or the name, chose the format
}

// Open starts to read in. It counts the bytes that it reads in bar, if not nil.
func (in File) Open(o corpus.ReadOptions, bar *console.Progress) (*Reader, error) {
	f, err := in.OpenRaw()
	if err != nil {
		return nil, err
	}
	var r io.Reader = f
	var p *pipe
	if in.Info == nil || !in.Info.Mode().IsRegular() {
		p = &pipe{in: bufio.NewReader(f)}
		r = p
	}
	if bar != nil {
		r = io.TeeReader(r, bar)
	}
	o.Name = in.Name
	reader := &Reader{Reader: corpus.NewReader(r, o), file: f, pipe: p}
	format, err := reader.Format()
	if err != nil {
		reader.Close()
		if errors.Is(err, corpus.ErrEncoding) && in.IsRegular() && flags.IsModel(in.Path) {
			return nil, flags.Usagef("%s is a model, not text; name it with -m, or for train with --base", in.Name)
		}
		return nil, advise(err)
	}
	if reader.Detected = format; o.Format == corpus.Detect {
		reader.guessed = format != corpus.Text && corpus.FormatOf(in.Name) <= corpus.Text && o.Field == ""
	}
	return reader, nil
}

// OpenRaw opens in for its bytes as they are.
func (in File) OpenRaw() (*os.File, error) {
	if in.Path == "-" {
		return os.Stdin, nil
	}
	return os.Open(in.Path)
}

// Close closes the file, unless it is standard input.
func (r *Reader) Close() {
	if r.file != os.Stdin {
		_ = r.file.Close() // it was only read
	}
}

// Advise adds to an error of r the flag that may put it right.
func (r *Reader) Advise(err error) error {
	var parseErr *corpus.ParseError
	if r.guessed && adviceFor(err) == "" && errors.As(err, &parseErr) {
		return fmt.Errorf("%w (read as %v; --from names another format)", err, r.Detected)
	}
	return advise(err)
}

func advise(err error) error {
	if advice := adviceFor(err); advice != "" {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

func adviceFor(err error) string {
	switch {
	case errors.Is(err, corpus.ErrEncoding):
		return "name the file's encoding with --encoding"
	case errors.Is(err, corpus.ErrAmbiguous):
		return "name the format with --from"
	case errors.Is(err, corpus.ErrColumns):
		return "use --word-column and --tag-column, or name another format with --from"
	case errors.Is(err, corpus.ErrRunningText):
		return "to tag the texts, give the column's name or number with --field"
	case errors.Is(err, corpus.ErrField):
		return "name the field with --field"
	case errors.Is(err, corpus.ErrRawText):
		return "if it has tags, name its format with --from"
	}
	return ""
}

// A Summary says what an input was read as, and what it held.
type Summary struct {
	Format corpus.Format
	corpus.Stats
}

// String returns, for instance, "conllu, tagged, 2 sentences, 9 words".
func (s Summary) String() string {
	tags := "partly tagged"
	switch s.Tagged {
	case 0:
		tags = "untagged"
	case s.Words:
		tags = "tagged"
	}
	return fmt.Sprintf("%v, %s, %s, %s", s.Format, tags, console.CountOf(s.Sentences, "sentence"), console.CountOf(s.Words, "word"))
}

// EachSentence calls do on each sentence of in, which is valid during the call.
// It counts the bytes that it reads in bar, if not nil.
func (in File) EachSentence(ctx context.Context, o corpus.ReadOptions, bar *console.Progress, do func(*corpus.Sentence) error) (Summary, error) {
	o.ReuseSentence = true
	r, err := in.Open(o, bar)
	if err != nil {
		return Summary{}, err
	}
	defer r.Close()
	for ctx.Err() == nil {
		s, err := r.Read()
		if errors.Is(err, io.EOF) {
			return Summary{r.Detected, r.Stats()}, nil
		}
		if err != nil {
			return Summary{}, r.Advise(err)
		}
		if err := do(s); err != nil {
			return Summary{}, err
		}
	}
	return Summary{}, ctx.Err()
}

// ReadSentences returns all the sentences of the inputs, as one corpus whose
// tags are settled.
func ReadSentences(ctx context.Context, inputs []File, o corpus.ReadOptions) ([]corpus.Sentence, error) {
	bar := console.NewByteProgress("reading", TotalSize(inputs))
	defer bar.Finish()
	var all []corpus.Sentence
	for _, in := range inputs {
		_, err := in.EachSentence(ctx, o, bar, func(s *corpus.Sentence) error {
			all = append(all, s.Clone())
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	corpus.SettleTags(all)
	return slices.Clip(all), nil
}
