package tagcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
)

func runTag(c *cli.Context) error {
	paceCollector()
	var s settings
	if err := s.parseFlags(c); err != nil {
		return err
	}
	var err error
	if s.models, err = chooseModels(c, s.read); err != nil {
		return err
	}
	if s.read.Tokenizer != nil && len(s.models.lexicon) > 0 { // a model's own tokenizer knows the lexicon already
		words := make([]string, len(s.models.lexicon))
		for i, entry := range s.models.lexicon {
			words[i] = entry.Word
		}
		s.read.Tokenizer = tokenize.KeepWhole(s.read.Tokenizer, words)
	}
	inputs, err := input.List(c.Args().Slice())
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(c.Args().First(), " ") {
		return fmt.Errorf("%w; to tag text that is not in a file, pipe it in", err)
	}
	if err != nil {
		return err
	}
	tasks, err := s.plan(c, inputs)
	defer func() {
		for i := range tasks { // no copies: after an interrupt, a worker may still be changing a task
			if out := tasks[i].output; out != nil {
				out.Abort() // unless it is committed
			}
		}
	}()
	if err != nil {
		return err
	}
	if s.tagging.KeepTags && !slices.ContainsFunc(tasks, func(t task) bool { return !t.format.Raw() }) {
		console.Notef("raw text has no tags to keep; if the input has some, name its format with --from")
	}

	r := run{settings: &s, tasks: tasks}
	typed := slices.ContainsFunc(inputs, func(in input.File) bool { return in.Path == "-" }) && console.IsTerminal(os.Stdin)
	if typed {
		console.Notef("reading text from the terminal; end a paragraph with an empty line, and the input with %s", endOfInputKey())
	} else if tasks[0].output.Path != "" || !console.IsTerminal(os.Stdout) {
		r.bar = console.NewByteProgress("tagging", input.TotalSize(inputs))
		defer r.bar.Finish()
	}
	return tagger.TagStreams(c.Context, r.next, s.tagging, s.workers)
}

// paceCollector suits the garbage collector to tagging, which keeps caches and makes
// little garbage. The heap may reach 12 MB, not 4, before the first collection, so
// that a short book needs none. After that it grows by a fifth between two.
func paceCollector() {
	debug.SetGCPercent(300)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, 20)
}

func endOfInputKey() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

// A run hands the tasks to the tagger, one by one.
type run struct {
	*settings
	tasks   []task
	started int
	bar     *console.Progress
}

func (s *settings) open(t *task, bar *console.Progress) (*input.Reader, error) {
	o := s.models.named.ReadOptions(s.read, s.tagging)
	if s.models.byRecord {
		o.TokenizerFor = tagger.ByRecord(s.models.forRecord)
	}
	o.Format = t.format
	return t.Open(o, bar)
}

// next opens the next input, or returns nil after the last.
func (r *run) next() (*tagger.Stream, error) {
	i := r.started
	if i == len(r.tasks) {
		return nil, nil
	}
	r.started++
	t := &r.tasks[i]
	in, err := r.open(t, r.bar)
	if err != nil {
		return nil, err
	}
	stream := &tagger.Stream{In: in.Reader, Out: t.output, Follows: i > 0 && r.tasks[i-1].output == t.output}
	if stream.Follows {
		t.write.Format = r.tasks[i-1].write.Format
	}
	if err := r.settle(stream, t, in); err != nil {
		in.Close()
		return nil, err
	}
	stream.Done = func(err error) error {
		if in.Close(); err != nil {
			return in.Advise(err)
		}
		if i+1 == len(r.tasks) || r.tasks[i+1].output != t.output {
			return t.output.Commit()
		}
		return nil
	}
	return stream, nil
}

// settle gives a stream the model and the format that its input calls for.
func (r *run) settle(stream *tagger.Stream, t *task, in *input.Reader) (err error) {
	first := r.started == 1 // one warning is enough for a folder
	opening := in.Opening(models.OpeningSize, func() bool { return r.models.byDocument && in.More() })
	if first && r.read.Format == corpus.Detect && in.Detected == corpus.Text {
		if f := corpus.Resembles(opening); f != corpus.Text {
			console.Notef("%s is read as raw text, but looks like %v; if it is, use --from %[2]v", t.Name, f)
		}
	}
	if first && opening == "" && t.IsRegular() {
		r.models.hint(t.Name)
	}
	if stream.Model, err = r.models.forDocument(t.Name, opening); err != nil {
		return err
	}
	in.SetTokenizer(cmp.Or(r.read.Tokenizer, stream.Model.Tokenizer()))
	if t.write.Format, err = formatFor(t.write, in.Detected); err != nil {
		return err
	}
	stream.Write = t.write
	return r.show(&stream.Write, stream.Model)
}
