package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/hmmtag/hmmtag/corpus"
)

// inputFlags returns the flags that readOptions reads.
func inputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "from", Usage: "read `FORMAT`: text, lines, tokens, conllu, vertical, csv, slash, penn or jsonl", DefaultText: "by name and content"},
		&cli.StringFlag{Name: "encoding", Usage: "read the encoding `NAME`, such as windows-1252 or gbk", DefaultText: "UTF-8"},
		&cli.IntFlag{Name: "word-column", Usage: "take the words of vertical or csv input from column `N`", DefaultText: "by header, or 1"},
		&cli.IntFlag{Name: "tag-column", Usage: "take the tags of vertical or csv input from column `N`", DefaultText: "by header, or 2"},
		&cli.StringFlag{Name: "field", Usage: "take the text of jsonl records from the field `NAME`", DefaultText: "text"},
	}
}

// readOptions returns what inputFlags say. A command that takes raw text sets
// the Tokenizer.
func readOptions(c *cli.Context) (corpus.ReadOptions, error) {
	o := corpus.ReadOptions{WordColumn: c.Int("word-column"), TagColumn: c.Int("tag-column"), Field: c.String("field")}
	if c.IsSet("word-column") && o.WordColumn < 1 || c.IsSet("tag-column") && o.TagColumn < 1 {
		return o, usagef("columns are counted from 1")
	}
	if o.WordColumn > 0 && o.WordColumn == o.TagColumn {
		return o, usagef("--word-column and --tag-column name the same column")
	}
	if c.IsSet("encoding") {
		enc, err := htmlindex.Get(c.String("encoding"))
		if err != nil {
			return o, usagef("unknown --encoding %q; use a name such as latin1, windows-1252, gbk, shift_jis or utf-16le", c.String("encoding"))
		}
		if enc != unicode.UTF8 {
			o.Encoding = enc
		}
	}
	var err error
	if c.IsSet("from") {
		o.Format, err = choose(c, "from", corpus.Text, corpus.Lines, corpus.Tokens,
			corpus.CoNLLU, corpus.Vertical, corpus.CSV, corpus.Slash, corpus.Penn, corpus.JSONL)
	}
	return o, err
}

// An inputReader is an open input.
type inputReader struct {
	*corpus.Reader
	file    *os.File
	format  corpus.Format
	guessed bool // the first lines, and not the user or the name, chose the format
}

// open starts to read in. It counts the bytes that it reads in bar, if not nil.
func (in input) open(o corpus.ReadOptions, bar *progress) (*inputReader, error) {
	f, err := in.openFile()
	if err != nil {
		return nil, err
	}
	var r io.Reader = f
	if bar != nil {
		r = io.TeeReader(f, bar)
	}
	o.Name = in.name
	reader := &inputReader{Reader: corpus.NewReader(r, o), file: f}
	format, err := reader.Format()
	if err != nil {
		reader.close()
		if errors.Is(err, corpus.ErrEncoding) && in.isFile() && isModel(in.path) {
			return nil, usagef("%s is a model, not text; name it with -m, or for train with --base", in.name)
		}
		return nil, advise(err)
	}
	if reader.format = format; o.Format == corpus.Detect {
		reader.guessed = format != corpus.Text && format != corpus.FormatOf(in.name)
	}
	return reader, nil
}

func (in input) openFile() (*os.File, error) {
	if in.path == "-" {
		return os.Stdin, nil
	}
	return os.Open(in.path)
}

func (r *inputReader) close() {
	if r.file != os.Stdin {
		_ = r.file.Close() // it was only read
	}
}

// advise adds to an error of r the flag that may put it right.
func (r *inputReader) advise(err error) error {
	var parseErr *corpus.ParseError
	if r.guessed && adviceFor(err) == "" && errors.As(err, &parseErr) {
		return fmt.Errorf("%w (read as %v; --from names another format)", err, r.format)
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
	case errors.Is(err, corpus.ErrField):
		return "name the field with --field"
	case errors.Is(err, corpus.ErrRawText):
		return "if it has tags, name its format with --from"
	}
	return ""
}

// A summary says what an input was read as, and what it held.
type summary struct {
	format corpus.Format
	corpus.Stats
}

// String returns, for instance, "conllu, tagged, 2 sentences, 9 words".
func (s summary) String() string {
	tags := "partly tagged"
	switch s.Tagged {
	case 0:
		tags = "untagged"
	case s.Words:
		tags = "tagged"
	}
	return fmt.Sprintf("%v, %s, %s, %s", s.format, tags, countOf(s.Sentences, "sentence"), countOf(s.Words, "word"))
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// eachSentence calls do on each sentence of in, which is valid during the call.
// It counts the bytes that it reads in bar, if not nil.
func (in input) eachSentence(ctx context.Context, o corpus.ReadOptions, bar *progress, do func(*corpus.Sentence) error) (summary, error) {
	r, err := in.open(o, bar)
	if err != nil {
		return summary{}, err
	}
	defer r.close()
	for ctx.Err() == nil {
		s, err := r.Read()
		if errors.Is(err, io.EOF) {
			return summary{r.format, r.Stats()}, nil
		}
		if err != nil {
			return summary{}, r.advise(err)
		}
		if err := do(s); err != nil {
			return summary{}, err
		}
	}
	return summary{}, ctx.Err()
}

// readSentences returns all the sentences of the inputs, as one corpus whose
// tags are settled.
func readSentences(ctx context.Context, inputs []input, o corpus.ReadOptions) ([]corpus.Sentence, error) {
	bar := newByteProgress("reading", totalSize(inputs))
	defer bar.finish()
	var all []corpus.Sentence
	for _, in := range inputs {
		_, err := in.eachSentence(ctx, o, bar, func(s *corpus.Sentence) error {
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
