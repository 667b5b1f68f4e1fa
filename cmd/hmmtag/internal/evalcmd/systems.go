package evalcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/render"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// An evaluation is the gold standard, and the way that systems are tried on it.
type evaluation struct {
	ctx     context.Context
	flags   *cli.Context
	read    corpus.ReadOptions
	options eval.Options
	gold    []input.File
	name    string // of the gold files
}

func newEvaluation(c *cli.Context) (e *evaluation, err error) {
	e = &evaluation{ctx: c.Context, flags: c, name: c.Args().First()}
	if c.NArg() > 1 {
		e.name += fmt.Sprintf(" and %d more", c.NArg()-1)
	}
	e.options = eval.Options{Raw: c.Bool("raw"), ManyToOne: c.Bool("many-to-one"), Mistakes: c.IsSet("html") || c.IsSet("errors")}
	if c.IsSet("tagset") {
		for name := range strings.SplitSeq(c.String("tagset"), ",") {
			field, err := flags.Parse("tagset", name, eval.Fields()...)
			if err != nil {
				return nil, err
			}
			e.options.Fields = append(e.options.Fields, field)
		}
	}
	if e.read, err = input.Options(c); err != nil {
		return nil, err
	}
	if e.options.Tokenizer, err = input.ChooseTokenizer(c, nil); err != nil {
		return nil, err
	}
	e.gold, err = input.List(c.Args().Slice())
	return e, err
}

// errStopped ends the reading of a file when no more of it is wanted.
var errStopped = errors.New("stopped")

// corpusOf returns the sentences of files, which are read afresh each time.
func (e *evaluation) corpusOf(name string, files []input.File, o corpus.ReadOptions, bar *console.Progress) eval.Corpus {
	return eval.Corpus{Name: name, Sentences: func(yield func(*corpus.Sentence, error) bool) {
		for _, in := range files {
			_, err := in.EachSentence(e.ctx, o, bar, func(s *corpus.Sentence) error {
				if !yield(s, nil) {
					return errStopped
				}
				return nil
			})
			if errors.Is(err, errStopped) || err != nil && !yield(nil, err) {
				return
			}
		}
	}}
}

// score runs or reads each system, models first.
func (e *evaluation) score() ([]render.System, error) {
	if k := e.flags.Int("folds"); k > 0 {
		bar := console.NewProgress("folds", int64(k))
		defer bar.Finish()
		report, err := eval.CrossValidate(e.ctx, e.corpusOf(e.name, e.gold, e.read, nil), k, e.options, func() { bar.Add(1) })
		return []render.System{{Name: fmt.Sprintf("%d-fold cross-validation", k), Report: report}}, err
	}
	names, files := e.flags.StringSlice("model"), e.flags.StringSlice("predicted")
	if len(names)+len(files) == 0 {
		names = []string{flags.English}
	}
	bar := console.NewByteProgress("scoring", input.TotalSize(e.gold)*int64(len(names)+len(files)))
	defer bar.Finish()
	gold := e.corpusOf(e.name, e.gold, e.read, bar)
	var systems []render.System
	for i, name := range slices.Concat(names, files) {
		scoreOne := e.scoreModel
		if i >= len(names) {
			scoreOne = e.scoreFile
		}
		report, err := scoreOne(gold, name)
		if errors.Is(err, eval.ErrTagsets) {
			err = fmt.Errorf("%w (induced classes need --many-to-one)", err)
		}
		if err != nil {
			return nil, err
		}
		systems = append(systems, render.System{Name: name, Report: report})
	}
	return systems, nil
}

func (e *evaluation) scoreModel(gold eval.Corpus, name string) (*eval.Report, error) {
	m, err := models.Load(name)
	if err != nil {
		return nil, err
	}
	e.options.Name = name
	report, err := eval.Model(e.ctx, gold, m, e.options)
	if err == nil && !e.flags.IsSet("tagset") {
		// A model that was trained without features or lemmas is not held to them.
		report.Skipped = slices.DeleteFunc(report.Skipped, func(s eval.Skipped) bool { return !s.Field.IsPartOfSpeech() })
	}
	return report, err
}

func (e *evaluation) scoreFile(gold eval.Corpus, path string) (*eval.Report, error) {
	o, err := e.predictedOptions(path)
	if err != nil {
		return nil, err
	}
	files, err := input.List([]string{path})
	if err != nil {
		return nil, err
	}
	remove, err := input.Spool(e.ctx, files)
	defer remove()
	if err != nil {
		return nil, err
	}
	predicted := e.corpusOf(path, files, o, nil)
	report, err := eval.Predicted(e.ctx, gold, predicted, e.options)
	if mismatch, ok := errors.AsType[*eval.MismatchError](err); ok && mismatch.System == "the start" {
		return nil, fmt.Errorf("%s has no words", path)
	} else if ok && !e.options.Raw {
		if _, rawErr := eval.Predicted(e.ctx, gold, predicted, eval.Options{Raw: true}); rawErr == nil {
			err = fmt.Errorf("%w; the text is only cut differently, which --raw can score", err)
		}
	}
	return report, err
}

// predictedOptions returns how to read a file of predictions: as the gold files,
// unless its name or --predicted-from gives another format.
func (e *evaluation) predictedOptions(path string) (o corpus.ReadOptions, err error) {
	o = e.read
	if e.flags.IsSet("predicted-from") {
		o.WordColumn, o.TagColumn = 0, 0
		o.Format, err = flags.Choose(e.flags, "predicted-from", corpus.CoNLLU, corpus.Vertical, corpus.CSV, corpus.Slash, corpus.Penn, corpus.JSONL)
	} else if named := corpus.FormatOf(path); named != corpus.Text && named != corpus.Detect && o.Format != corpus.Detect {
		o.Format = named
	}
	return o, err
}
