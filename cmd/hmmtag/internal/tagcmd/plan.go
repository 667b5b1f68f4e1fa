package tagcmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/corpus"
)

// A plan pairs the inputs of the tag command with their outputs.
type plan struct {
	tasks []task
	style outputStyle
	reads output.Protected
}

func newPlan(inputs []input.File, o corpus.ReadOptions, style outputStyle, others ...string) *plan {
	p := &plan{style: style, reads: output.Protect(inputs, others)}
	for i, in := range inputs {
		t := task{File: in, options: o}
		if o.Format == corpus.Detect {
			t.options.Format = assumedFormat(in, o)
			t.doubt = t.options.Format == corpus.Text && i == 0 // one note is enough for a folder
		}
		p.tasks = append(p.tasks, t)
	}
	return p
}

// assumedFormat is Text for what people mean as raw text, however it looks.
// Detection would also keep a pipe waiting for its first answer.
func assumedFormat(in input.File, o corpus.ReadOptions) corpus.Format {
	named := corpus.FormatOf(in.Name)
	switch {
	case in.IsRegular() && named != corpus.Text:
		return corpus.Detect
	case named != corpus.Text && named != corpus.Detect:
		return named
	case o.Field != "":
		return corpus.JSONL
	case o.WordColumn > 0 || o.TagColumn > 0:
		return corpus.Vertical
	}
	return corpus.Text
}

// toFile sends everything to one file, or to standard output.
func (p *plan) toFile(path string) error {
	out := &sink{File: &output.File{Path: path}, style: p.style}
	out.style.FileNames = len(p.tasks) > 1
	name, stat := path, func() (os.FileInfo, error) { return os.Stat(path) }
	if path == "" || path == "-" || path == "/dev/stdout" {
		out.Path, name, stat = "", "standard output", os.Stdout.Stat
	} else if f := outputFormatOf(path); out.style.Format == corpus.Detect && f.Writable() {
		out.style.Format = f
	}
	for i := range p.tasks {
		p.tasks[i].output, p.tasks[i].last = out, i == len(p.tasks)-1
	}
	info, _ := stat() // a file that is not there cannot be overwritten
	if err := p.reads.Check(name, info); err != nil {
		return err
	}
	return out.Open()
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

// toFolder gives each input a file of its own in folder. It creates nothing
// until it knows that no output takes the place of another, or of an input.
func (p *plan) toFolder(folder string) error {
	sources := map[string]string{}
	for i := range p.tasks {
		t := &p.tasks[i]
		format, err := p.outputFormat(t)
		if err != nil {
			return err
		}
		path := filepath.Join(folder, stem(t.Relative)+"."+format.String())
		if other, taken := sources[path]; taken {
			return fmt.Errorf("%s and %s would both be written to %s", other, t.Name, path)
		}
		info, _ := os.Stat(path) // a file that is not there cannot be overwritten
		if err := p.reads.Check(path, info); err != nil {
			return err
		}
		sources[path] = t.Name
		t.output, t.last = &sink{File: &output.File{Path: path}, style: p.style}, true
	}
	for _, t := range p.tasks {
		if err := os.MkdirAll(filepath.Dir(t.output.Path), 0o777); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) outputFormat(t *task) (corpus.Format, error) {
	format := t.options.Format
	if format == corpus.Detect && p.style.Format == corpus.Detect {
		r, err := t.Open(t.options, nil)
		if err != nil {
			return format, err
		}
		r.Close()
		format = r.Detected
	}
	return p.style.formatFor(format)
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

// abort discards the outputs that are not finished.
func (p *plan) abort() {
	for _, t := range p.tasks {
		if t.output != nil {
			t.output.Abort()
		}
	}
}
