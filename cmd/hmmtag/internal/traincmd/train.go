// Package traincmd is the command "hmmtag train".
package traincmd

import (
	"context"
	"errors"
	"fmt"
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
With untagged text alone, it adapts the English model, unless --base, --lexicon
or --states gives it another start.

Examples:
  hmmtag train -o french.model fr_sequoia-ud-train.conllu
  hmmtag train -o clinic.model --base en tagged.conllu notes/
  hmmtag train -o classes.model --states 17 novel.txt`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write the model to `FILE`"},
			&cli.StringFlag{Name: "base", Usage: "go on from `MODEL`: a file, or a built-in one such as en or zh"},
			&cli.StringFlag{Name: "lexicon", Usage: "learn from the words and tags in `FILE` too"},
			&cli.BoolFlag{Name: "feats", Usage: "learn the morphological features of CoNLL-U too"},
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
	refine  tagger.RefineOptions
	states  int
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
	if err := writeModel(c.Context, out, m); err != nil {
		return err
	}
	console.Notef("wrote %s: %s, %s", path, console.CountOf(len(m.Labels()), "label"), console.CountOf(m.Info().Known, "known word"))
	return nil
}

func writeModel(ctx context.Context, out *output.File, m *tagger.Model) error {
	data, err := m.MarshalBinary()
	if err != nil {
		return err
	}
	if _, err := out.Write(data); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return out.Commit()
}

func (t *training) parseFlags(c *cli.Context) (err error) {
	t.states, t.refine.Iterations = c.Int("states"), c.Int("iterations")
	t.options = tagger.TrainOptions{Feats: c.Bool("feats"), About: c.String("about")}
	_, builtin := models.Find(c.String("output"))
	switch {
	case c.String("output") == "" || c.String("output") == "-":
		return flags.Usagef("name the model file to write with -o")
	case builtin:
		return flags.Usagef("%q is the name of a built-in model; use another, such as %[1]s.model", c.String("output"))
	case c.NArg() == 0:
		return flags.Usagef(`name the files to train on, or "-" for standard input`)
	case c.IsSet("states") && (t.states < 2 || t.states > tagger.MaxClasses):
		return flags.Usagef("--states must be from 2 to %d", tagger.MaxClasses)
	case c.IsSet("states") && (c.IsSet("base") || c.IsSet("lexicon")):
		return flags.Usagef("--states starts from nothing, so it goes with neither --base nor --lexicon")
	case c.IsSet("iterations") && t.refine.Iterations < 1:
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
	if t.refine.Dev, err = input.ReadSentences(t.ctx, inputs, options); err != nil {
		return err
	}
	if !slices.ContainsFunc(t.refine.Dev, func(s corpus.Sentence) bool { return taggedWords(&s) > 0 }) {
		return fmt.Errorf("%s: the --dev file has no tags", c.String("dev"))
	}
	return nil
}

// train chooses the way of learning that the inputs allow.
func (t *training) train() (*tagger.Model, error) {
	switch {
	case t.tagged == 0 && t.untagged == 0:
		return nil, errors.New("the input has no words")
	case t.tagged > 0 && t.states > 0:
		return nil, flags.Usagef("--states is for untagged text, and the input has tags")
	case t.untagged == 0:
		if t.refine.Dev != nil || t.refine.Iterations > 0 {
			console.Notef("--dev and --iterations have no effect, since every word has a tag")
		}
		bar := console.NewProgress("training", 0)
		defer bar.Finish()
		return t.trainer.Model()
	case t.tagged == 0 && t.options.Base == nil:
		if err := t.chooseStart(); err != nil {
			return nil, err
		}
	}
	kept := 0
	t.refine.Progress = func(it tagger.Iteration) {
		if noteIteration(it); it.Best {
			kept = it.N
		}
	}
	var m *tagger.Model
	var err error
	if t.states > 0 {
		m, err = t.trainer.Induce(t.ctx, t.text, t.states, t.refine)
	} else {
		m, err = t.trainer.Refine(t.ctx, t.text, t.refine)
	}
	if err == nil {
		console.Notef("keeping iteration %d", kept)
	}
	return m, err
}

// chooseStart settles what untagged text alone is to start from.
func (t *training) chooseStart() error {
	switch {
	case t.states > 0 || t.options.Lexicon != nil:
		if t.looksEnglish() {
			t.options.CutLike = models.English()
		}
	case t.looksEnglish():
		console.Notef("the input has no tags, so this adapts the English model to it")
		t.options.Base = models.English()
	default:
		return fmt.Errorf("the input has no tags, and is not English (the English model knows %d%% of its words); "+
			"give a word list with --lexicon, or find word classes with --states", 100*t.english/max(t.sampled, 1))
	}
	t.trainer = tagger.NewTrainer(t.options)
	return nil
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
