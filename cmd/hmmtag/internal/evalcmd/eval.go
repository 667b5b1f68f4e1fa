// Package evalcmd is the command "hmmtag eval".
package evalcmd

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/render"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// Command returns the eval command.
func Command() *cli.Command {
	return &cli.Command{
		Name:      "eval",
		Usage:     "score a model, or another tagger's output, against tagged files",
		ArgsUsage: "GOLD...",
		Description: `Given two systems (models or files), eval also tests whether they differ.

Examples:
  hmmtag eval test.conllu
  hmmtag eval -m my.model --raw --html report.html test.conllu
  hmmtag eval -m en --predicted other.conllu test.conllu
  hmmtag eval --folds 10 train.conllu`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "model", Aliases: []string{"m"}, Usage: "score `MODEL`; may be given twice", DefaultText: "en"},
			&cli.StringSliceFlag{Name: "predicted", Usage: "score the tags in `FILE`"},
			&cli.StringFlag{Name: "predicted-from", Usage: "read the predicted files as `FORMAT`", DefaultText: "by name, or as the gold files"},
			&cli.IntFlag{Name: "folds", Usage: "cross-validate: train and score `K` models on the gold files", DefaultText: "none"},
			&cli.BoolFlag{Name: "feats", Usage: "with --folds, learn and score morphological features too"},
			&cli.BoolFlag{Name: "raw", Usage: "start from the gold files' text, and score the cuts as well as the tags"},
			&cli.StringFlag{Name: "tagset", Usage: "score only `TAGSET`: upos, xpos or feats", DefaultText: "all that both sides have"},
			&cli.BoolFlag{Name: "many-to-one", Usage: "score induced classes, each as the gold tag that its words most often have"},
			input.TokenizerFlag(),
			&cli.BoolFlag{Name: "per-tag", Usage: "show precision, recall and F1 for each tag"},
			&cli.IntFlag{Name: "confusions", Usage: "show the `N` commonest confusions in each tagset", DefaultText: "what fits the screen"},
			&cli.BoolFlag{Name: "json", Usage: "print every figure as JSON"},
			&cli.StringFlag{Name: "html", Usage: "write a report with charts and examples to `FILE`"},
			&cli.StringFlag{Name: "errors", Usage: "list every mistake, with its line and context, in `FILE`"},
			output.ForceFlag(),
			&cli.Float64Flag{Name: "min-accuracy", Usage: "fail if any tagset scores under `X`, such as 0.95 or 95", DefaultText: "none"},
		}, input.Flags()),
		Action: runEval,
	}
}

func checkEvalUsage(c *cli.Context) error {
	systems := len(c.StringSlice("model")) + len(c.StringSlice("predicted"))
	floor := c.Float64("min-accuracy")
	switch {
	case c.NArg() == 0:
		return flags.Usagef("eval needs a tagged file to score against, or - for standard input")
	case systems > 2:
		return flags.Usagef("eval compares at most two systems, and was given %d", systems)
	case c.IsSet("folds") && systems > 0:
		return flags.Usagef("--folds trains its own models, so it takes no --model or --predicted")
	case c.IsSet("folds") && c.Int("folds") < 2:
		return flags.Usagef("--folds must be at least 2")
	case c.IsSet("feats") && !c.IsSet("folds"):
		return flags.Usagef("--feats is for --folds; a model that has features is scored on them unasked")
	case c.IsSet("tokenizer") && !c.Bool("raw"):
		return flags.Usagef("--tokenizer needs --raw; without it, the gold files give the words")
	case c.Int("confusions") < 0:
		return flags.Usagef("--confusions cannot be negative")
	case floor < 0 || floor > 100 || math.IsNaN(floor):
		return flags.Usagef("--min-accuracy is a fraction up to 1, or a percentage up to 100")
	case c.Bool("json") && takesStdout(c):
		return flags.Usagef("--json needs standard output for itself")
	case c.IsSet("html") && filepath.Clean(c.String("html")) == filepath.Clean(c.String("errors")):
		return flags.Usagef("--html and --errors name the same file")
	}
	return nil
}

func runEval(c *cli.Context) error {
	if err := checkEvalUsage(c); err != nil {
		return err
	}
	run, err := newEvalRun(c)
	if err != nil {
		return err
	}
	systems, err := run.systems(c)
	if err != nil {
		return err
	}
	if c.Bool("many-to-one") {
		for _, s := range systems {
			s.alignment.MapManyToOne()
			s.labels, s.lexicon, s.mapped = nil, nil, true
		}
	}
	sets, err := run.tagsetsToScore(systems)
	if err != nil {
		return err
	}
	e := run.evaluate(systems, sets)

	failures := []error{
		fill(run.html, func(w io.Writer) error { return render.HTML(w, e) }),
		fill(run.mistakes, func(w io.Writer) error { return render.Mistakes(w, e) }),
		printEvaluation(c, e),
		checkFloor(e, c.Float64("min-accuracy")),
	}
	// A closed pipe is no failure, so it must not hide one.
	return errors.Join(slices.DeleteFunc(failures, console.IsClosedPipe)...)
}

func (r *evalRun) evaluate(systems []*system, sets []corpus.Tagset) *render.Evaluation {
	e := &render.Evaluation{Gold: r.name, System: systems[0].score(sets)}
	if len(systems) == 2 {
		e.Second = new(systems[1].score(sets))
		e.Difference = map[string]eval.Difference{}
		for _, set := range sets {
			e.Difference[set.String()] = eval.Compare(systems[0].alignment, systems[1].alignment, set)
		}
	}
	if r.folds != nil {
		e.Folds = map[string]eval.Spread{}
		for _, set := range sets {
			e.Folds[set.String()] = systems[0].alignment.Spread(r.folds, set)
		}
	}
	return e
}

// fill writes a file, if one was asked for.
func fill(f *output.File, write func(io.Writer) error) error {
	if f == nil {
		return nil
	}
	return f.Fill(write)
}

// takesStdout reports whether a file is to stand in for the usual output.
func takesStdout(c *cli.Context) bool {
	return c.String("html") == "-" || c.String("errors") == "-"
}

func printEvaluation(c *cli.Context, e *render.Evaluation) error {
	if takesStdout(c) {
		return nil
	}
	if c.Bool("json") {
		out := json.NewEncoder(c.App.Writer)
		out.SetIndent("", "  ")
		return out.Encode(e)
	}
	o := render.TextOptions{Tags: c.Bool("per-tag"), Confusions: render.FitScreen}
	if c.IsSet("confusions") {
		o.Confusions = c.Int("confusions")
	}
	return render.Text(c.App.Writer, e, o)
}

func checkFloor(e *render.Evaluation, floor float64) error {
	if floor > 1 {
		floor /= 100
	}
	const rounding = 1e-12
	for _, s := range e.Systems() {
		for _, r := range s.Results() {
			if r.F1 < floor-rounding {
				return fmt.Errorf("%s scores %.5g%% on %s, under the --min-accuracy of %.5g%%", s.Name, 100*r.F1, upper(r.Tagset), 100*floor)
			}
		}
	}
	return nil
}

func upper(set corpus.Tagset) string {
	return strings.ToUpper(set.String())
}
