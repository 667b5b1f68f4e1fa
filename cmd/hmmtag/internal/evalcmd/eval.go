// Package evalcmd is the command "hmmtag eval".
package evalcmd

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/render"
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
			&cli.BoolFlag{Name: "feats", Hidden: true},
			&cli.BoolFlag{Name: "raw", Usage: "start from the gold files' text, and score the cuts as well as the tags"},
			&cli.StringFlag{Name: "tagset", Usage: "score only the fields in `LIST`, from upos,xpos,feats,lemma", DefaultText: "all that both sides have"},
			&cli.BoolFlag{Name: "many-to-one", Usage: "score induced classes, each as the gold tag that its words most often have"},
			input.TokenizerFlag(),
			&cli.BoolFlag{Name: "per-tag", Usage: "show precision, recall and F1 for each tag"},
			&cli.IntFlag{Name: "confusions", Usage: "show the `N` commonest confusions in each field", DefaultText: "what fits the screen"},
			&cli.BoolFlag{Name: "json", Usage: "print every figure as JSON"},
			&cli.StringFlag{Name: "html", Usage: "write a report with charts and examples to `FILE`"},
			&cli.StringFlag{Name: "errors", Usage: "list every mistake, with its line and context, in `FILE`"},
			output.ForceFlag(),
			&cli.Float64Flag{Name: "min-accuracy", Usage: "fail if any tagset, or the lemma, scores under `X`, such as 0.95 or 95", DefaultText: "none"},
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
	case c.IsSet("folds") && c.Bool("many-to-one"):
		return flags.Usagef("--folds trains on the gold tags, so it takes no --many-to-one")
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
	run, err := newEvaluation(c)
	if err != nil {
		return err
	}
	guard := output.NewGuard(c, run.gold, slices.Concat(c.StringSlice("model"), c.StringSlice("predicted"))...)
	html, htmlErr := flagged(guard, c.String("html"), output.Report)
	mistakes, mistakesErr := flagged(guard, c.String("errors"), output.Mistakes)
	if err := cmp.Or(htmlErr, mistakesErr); err != nil {
		return err
	}
	remove, err := input.Spool(c.Context, run.gold)
	defer remove()
	if err != nil {
		return err
	}
	systems, err := run.score()
	if err != nil {
		return err
	}
	noted := map[string]bool{}
	for _, s := range systems {
		for _, note := range s.Notes {
			if !noted[note] {
				noted[note] = true
				console.Notef("%s", note)
			}
		}
	}
	belowFloor := checkFloor(c, systems)
	e, err := render.NewEvaluation(run.name, systems)
	if err != nil {
		return err
	}
	failures := []error{
		fill(html, func(w io.Writer) error { return render.HTML(w, e) }),
		fill(mistakes, func(w io.Writer) error { return render.Mistakes(w, e) }),
		printEvaluation(c, e),
		belowFloor,
	}
	// A closed pipe is no failure, so it must not hide one.
	return errors.Join(slices.DeleteFunc(failures, console.IsClosedPipe)...)
}

// flagged returns the file that a flag names, or nil if it names none.
func flagged(guard *output.Guard, path string, kind output.Kind) (*output.File, error) {
	if path == "" {
		return nil, nil
	}
	return guard.File(path, kind)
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

// checkFloor fails if a system is under --min-accuracy in any field, or was not
// scored in one.
func checkFloor(c *cli.Context, systems []render.System) error {
	floor := c.Float64("min-accuracy")
	if floor > 1 {
		floor /= 100
	}
	const rounding = 1e-12
	for _, s := range systems {
		for _, r := range s.Results() {
			if r.F1 < floor-rounding {
				return fmt.Errorf("%s scores %.5g%% on %s, under the --min-accuracy of %.5g%%", s.Name, 100*r.F1, r.Field.Title(), 100*floor)
			}
		}
		if len(s.Skipped) > 0 && floor > 0 {
			return fmt.Errorf("--min-accuracy cannot be checked: %s; --tagset picks what to score", s.Skipped[0].Reason)
		}
	}
	return nil
}
