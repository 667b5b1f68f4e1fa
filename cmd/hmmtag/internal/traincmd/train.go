// Package traincmd is the command "hmmtag train".
package traincmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

// Command returns the train command.
func Command() *cli.Command {
	return &cli.Command{
		Name:      "train",
		Usage:     "make a model from tagged corpora, untagged text, or both",
		ArgsUsage: "-o MODEL FILE|DIR|-...",
		Description: `Tagged files are counted. Untagged files then refine the model by Baum-Welch.
With untagged text alone, it adapts the built-in model of its language, unless
--base, --lexicon or --states gives it another start.

Examples:
  hmmtag train -o french.model fr_sequoia-ud-train.conllu
  hmmtag train -o clinic.model --base en tagged.conllu notes/
  hmmtag train -o classes.model --states 17 novel.txt`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write the model to `FILE`"},
			&cli.StringFlag{Name: "base", Usage: "go on from `MODEL`: a file, or a built-in one such as en or zh"},
			&cli.StringFlag{Name: "lexicon", Usage: "learn from the words and tags in `FILE` too"},
			&cli.BoolFlag{Name: "feats", Hidden: true},
			&cli.IntFlag{Name: "states", Usage: "find `N` word classes in untagged text", DefaultText: "off"},
			&cli.StringFlag{Name: "dev", Usage: "keep the iteration that does best on the tagged `FILE`", DefaultText: "part of the tagged input"},
			&cli.IntFlag{Name: "iterations", Usage: "go over untagged text `N` times", DefaultText: "as suits the start"},
			&cli.StringFlag{Name: "about", Usage: "keep `TEXT`, such as a credit, in the model for info to show"},
			output.ForceFlag(),
		}, input.Flags()),
		Action: runTrain,
	}
}

// A training is one run of the train command.
type training struct {
	ctx     context.Context
	read    corpus.ReadOptions
	options tagger.TrainOptions
	method  tagger.MethodOptions
	trainer *tagger.Trainer
	survey
}

func runTrain(c *cli.Context) error {
	t := training{ctx: c.Context}
	if err := t.parseFlags(c); err != nil {
		return err
	}
	inputs, err := input.List(c.Args().Slice())
	if err != nil {
		return err
	}
	path := c.String("output")
	out, err := output.NewGuard(c, inputs, c.String("base"), c.String("lexicon"), c.String("dev")).File(path, output.Model)
	if err != nil {
		return err
	}
	defer out.Abort()
	// A place that cannot be written should fail now, not after the work.
	if err := out.Open(); err != nil {
		return err
	}
	remove, err := input.Spool(c.Context, inputs)
	defer remove()
	if err != nil {
		return err
	}
	if err := t.loadStart(c); err != nil {
		return err
	}
	if err := t.readInputs(inputs); err != nil {
		return err
	}
	m, err := t.train()
	if err != nil {
		return err
	}
	data, err := m.MarshalBinary()
	if err := cmp.Or(err, c.Err()); err != nil {
		return err
	}
	if err := out.Fill(func(w io.Writer) error { _, err := w.Write(data); return err }); err != nil {
		return err
	}
	console.Notef("wrote %s: %s, %s", path, console.CountOf(len(m.Labels()), "label"), console.CountOf(m.Info().Known, "known word"))
	return nil
}

func (t *training) parseFlags(c *cli.Context) (err error) {
	t.method.Classes, t.method.Iterations = c.Int("states"), c.Int("iterations")
	t.options = tagger.TrainOptions{About: c.String("about")}
	_, builtin := models.Find(c.String("output"))
	switch {
	case c.String("output") == "" || c.String("output") == "-":
		return flags.Usagef("name the model file to write with -o")
	case builtin:
		return flags.Usagef("%q is the name of a built-in model; use another, such as %[1]s.model", c.String("output"))
	case c.NArg() == 0:
		return flags.Usagef(`name the files to train on, or "-" for standard input`)
	case c.IsSet("states") && (t.method.Classes < 2 || t.method.Classes > tagger.MaxClasses):
		return flags.Usagef("--states must be from 2 to %d", tagger.MaxClasses)
	case c.IsSet("states") && (c.IsSet("base") || c.IsSet("lexicon")):
		return flags.Usagef("--states starts from nothing, so it goes with neither --base nor --lexicon")
	case c.IsSet("iterations") && t.method.Iterations < 1:
		return flags.Usagef("--iterations must be at least 1")
	}
	t.read, err = input.Options(c)
	return err
}

// loadStart reads the files that the flags name.
func (t *training) loadStart(c *cli.Context) (err error) {
	if c.IsSet("base") {
		if t.options.Base, err = models.Load(c.String("base")); err != nil {
			return err
		}
	}
	if c.IsSet("lexicon") {
		if t.options.Lexicon, err = input.ReadLexicon(c.String("lexicon"), t.read); err != nil {
			return err
		}
	}
	if !c.IsSet("dev") {
		return nil
	}
	inputs, err := input.List([]string{c.String("dev")})
	if err != nil {
		return err
	}
	options := t.read
	if options.Format.Raw() || options.Format == corpus.Tokens {
		options.Format = corpus.Detect // --from cannot have meant this file
	}
	if t.method.Dev, err = input.ReadSentences(t.ctx, inputs, options); err != nil {
		return err
	}
	if !slices.ContainsFunc(t.method.Dev, func(s corpus.Sentence) bool { return taggedWords(&s) > 0 }) {
		return fmt.Errorf("%s: the --dev file has no tags", c.String("dev"))
	}
	return nil
}

// train learns by the method that the inputs allow, and says how it goes.
func (t *training) train() (*tagger.Model, error) {
	o := t.method
	switch {
	case t.tagged == 0 && t.untagged == 0:
		return nil, errors.New("the input has no words")
	case t.tagged > 0 && o.Classes > 0:
		return nil, flags.Usagef("--states is for untagged text, and the input has tags")
	case t.untagged == 0:
		if o.Dev != nil || o.Iterations > 0 {
			console.Notef("--dev and --iterations have no effect, since every word has a tag")
		}
		defer console.NewProgress("training", 0).Finish()
	}
	var text tagger.Text
	if len(t.raw) > 0 {
		text = t.text
	}
	builtin, _ := models.Find(models.Detect(string(t.opening)))
	o.Fallback = builtin.Model()
	o.Chosen = func(method tagger.Method) {
		if method == tagger.Adapting {
			console.Notef("the input has no tags, so this adapts the %s model to it", builtin.Language)
		}
	}
	kept := 0
	o.Progress = func(it tagger.Iteration) {
		if noteIteration(it); it.Best {
			kept = it.N
		}
	}
	m, err := t.trainer.Train(t.ctx, text, o)
	if errors.Is(err, tagger.ErrNoStart) {
		err = fmt.Errorf("%w; name a model with --base, give a word list with --lexicon, or find word classes with --states", err)
	} else if err == nil && t.untagged > 0 {
		console.Notef("keeping iteration %d", kept)
	}
	return m, err
}

func noteIteration(it tagger.Iteration) {
	line := "the start"
	if it.N > 0 {
		line = fmt.Sprintf("log-likelihood %.0f (%.4f a word)", it.LogLikelihood, it.LogLikelihood/float64(it.Words))
	}
	if it.HeldOut > 0 {
		line += fmt.Sprintf(", held-out accuracy %.2f%%", 100*it.Accuracy)
	} else if it.N == 0 {
		line += "; there are no held-out tags to judge by (see --dev)"
	}
	console.Notef("iteration %d: %s", it.N, line)
}
