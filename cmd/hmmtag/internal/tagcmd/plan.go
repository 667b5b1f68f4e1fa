package tagcmd

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/corpus"
)

// A task is one input and the output that it goes to.
type task struct {
	input.File
	format corpus.Format // Detect if the input is to show it
	output *output.File
	write  corpus.WriteOptions
}

// plan pairs the inputs with their outputs. It creates no file until it knows
// that no output takes the place of another, or of a file that the user needs.
func (s *settings) plan(c *cli.Context, inputs []input.File) ([]task, error) {
	tasks := make([]task, len(inputs))
	for i, in := range inputs {
		tasks[i] = task{File: in, format: cmp.Or(s.read.Format, assumedFormat(in, s.read)), write: s.write}
	}
	guard, kind := output.NewGuard(c, inputs, c.String("model"), c.String("lexicon")), output.Tagged(s.models.named.Labels())
	open := func(path string) (*output.File, error) { return guard.File(path, kind) }
	if c.IsSet("out-dir") {
		return tasks, s.toFolder(tasks, c.String("out-dir"), open)
	}
	return tasks, toFile(tasks, c.String("output"), open)
}

// assumedFormat is Text for what people mean as raw text, however it looks.
// Detection would also keep a pipe waiting for its first answer.
func assumedFormat(in input.File, o corpus.ReadOptions) corpus.Format {
	named := corpus.FormatOf(in.Name)
	switch {
	case in.IsRegular() && named != corpus.Text, o.Field != "":
		return corpus.Detect
	case named != corpus.Text && named != corpus.Detect:
		return named
	case o.WordColumn > 0 || o.TagColumn > 0:
		return corpus.Vertical
	}
	return corpus.Text
}

// toFile sends everything to one file, or to standard output.
func toFile(tasks []task, path string, open func(string) (*output.File, error)) error {
	out, err := open(path)
	if err != nil {
		return err
	}
	if ext := strings.ToLower(filepath.Ext(path)); ext == ".xlsx" || ext == ".xls" || ext == ".ods" {
		return flags.Usagef("hmmtag does not write %s files; name a .csv file, which spreadsheets open", ext)
	}
	w := tasks[0].write
	if f := outputFormatOf(path); w.Format == corpus.Detect && f.Writable() {
		if w.Format = f; strings.HasSuffix(path, ".json") {
			console.Notef("%s will hold JSON Lines: read it a line at a time", path)
		}
	}
	w.FileNames, w.BOM = len(tasks) > 1, out.Path != ""
	for i := range tasks {
		tasks[i].output, tasks[i].write = out, w
	}
	return out.Open()
}

// toFolder gives each input a file of its own in folder.
func (s *settings) toFolder(tasks []task, folder string, open func(string) (*output.File, error)) (err error) {
	sources := map[string]string{}
	for i := range tasks {
		t := &tasks[i]
		if t.write.Format, err = s.outputFormat(t); err != nil {
			return err
		}
		path := filepath.Join(folder, stem(t.Relative)+"."+t.write.Format.String())
		if other, taken := sources[path]; taken {
			return fmt.Errorf("%s and %s would both be written to %s", other, t.Name, path)
		}
		if t.output, err = open(path); err != nil {
			return err
		}
		sources[path], t.write.BOM = t.Name, true
	}
	for _, t := range tasks {
		if err := os.MkdirAll(filepath.Dir(t.output.Path), 0o777); err != nil {
			return err
		}
	}
	return nil
}

// outputFormat returns the format that t is written in. If need be it looks into the file.
func (s *settings) outputFormat(t *task) (corpus.Format, error) {
	format := cmp.Or(t.format, corpus.FormatOf(t.Name))
	if t.write.Format == corpus.Detect && t.IsRegular() && !format.Raw() {
		r, err := s.open(t, nil)
		if err != nil {
			return format, err
		}
		r.Close()
		format = r.Detected
	}
	return formatFor(t.write, format)
}

// formatFor is [corpus.WriteOptions.FormatFor], with errors that name flags.
func formatFor(w corpus.WriteOptions, input corpus.Format) (corpus.Format, error) {
	format, err := w.FormatFor(input)
	if e, ok := errors.AsType[*corpus.RoomError](err); ok {
		var fits []string
		for _, f := range e.Fits {
			fits = append(fits, f.String())
		}
		err = flags.Usagef("%v output has no room for --%s; use --to %s", e.Format, e.Option, strings.Join(fits, " or "))
	}
	return format, err
}

// outputFormatOf also knows the extensions that are too vague to read by.
func outputFormatOf(path string) corpus.Format {
	switch filepath.Ext(strings.TrimSuffix(path, ".gz")) {
	case ".json":
		return corpus.JSONL
	case ".conll":
		return corpus.CoNLLU
	}
	return corpus.FormatOf(path)
}

// stem drops the extension that names a file's format. It keeps any other, which
// may be all that tells part.001 from part.002.
func stem(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	if corpus.FormatOf(name) == corpus.Detect {
		return name
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}
