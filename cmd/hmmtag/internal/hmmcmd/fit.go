package hmmcmd

import (
	"bufio"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/hmm"
)

func fitCommand() *cli.Command {
	return &cli.Command{
		Name:      "fit",
		Usage:     "learn a model from sequences",
		UsageText: "hmmtag hmm fit (-m START.json | --states N | --labelled) [OPTIONS] [FILE]...",
		Description: `With -m or --states, runs Baum-Welch from that model or from a random one. With
--labelled alone, counts the states given, and runs Baum-Welch only if some are "?".

Examples:
  hmmtag hmm fit --states 3 --restarts 10 -o model.json sequences.txt
  echo "dry/sunny damp/cloudy soggy/rainy" | hmmtag hmm fit --labelled --smoothing add-k`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "model", Aliases: []string{"m"}, TakesFile: true, Usage: "start from the model in a JSON `FILE`"},
			&cli.IntFlag{Name: "states", DefaultText: "none", Usage: "start from a random model with `N` states"},
			&cli.BoolFlag{Name: "labelled", Aliases: []string{"labeled"}, Usage: "read symbol/state, or symbol/? for an unknown state"},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, TakesFile: true, Usage: "write the model to `FILE`, not to standard output"},
			output.ForceFlag(),
			&cli.StringFlag{
				Name: "smoothing", DefaultText: "none, or witten-bell if a state is unknown",
				Usage: "smooth counted labels by `METHOD`: none, add-k or witten-bell",
			},
			&cli.Float64Flag{Name: "k", Value: 1, Usage: "the count `K` that add-k adds"},
			&cli.IntFlag{Name: "iterations", Value: 100, Usage: "make at most `N` updates"},
			&cli.Float64Flag{Name: "tolerance", Value: 1e-4, Usage: "stop when an update gains less than `X`; 0 never stops early"},
			&cli.Float64Flag{Name: "pseudo-count", Usage: "add `X` to every expected count"},
			&cli.StringSliceFlag{Name: "freeze", Usage: "leave `PART` as it is: initial, transition or emission"},
			&cli.IntFlag{Name: "restarts", Usage: "also try `N` random starts, and keep the best result"},
			seedFlag(),
			&cli.IntFlag{Name: "workers", DefaultText: "all cores", Usage: "use `N` cores"},
			&cli.BoolFlag{Name: "verbose", Usage: "report the log-likelihood after each update"},
		},
		Action: printing(runFit),
	}
}

func runFit(c *cli.Context, out *bufio.Writer) error {
	options, err := fitOptions(c)
	if err != nil {
		return err
	}
	if strings.EqualFold(filepath.Ext(c.String("output")), ".gz") {
		return flags.Usagef("a model is plain JSON, so its name cannot end in .gz")
	}
	inputs, err := input.List(c.Args().Slice())
	if err != nil {
		return err
	}
	result, err := output.NewGuard(c, inputs, c.String("model")).File(c.String("output"), output.HMM)
	if err != nil {
		return err
	}
	defer result.Abort()
	if err := result.Open(); err != nil {
		return err
	}

	data := fitData{model: model{NamedModel: new(hmm.NamedModel)}}
	if err := data.read(c, out); err != nil {
		return err
	}
	if err := data.fit(c, options); err != nil {
		return err
	}
	return result.Fill(data.model.WriteJSON)
}

// fitOptions checks the flags of hmm fit, and returns those for Baum-Welch.
func fitOptions(c *cli.Context) (hmm.FitOptions, error) {
	o := hmm.FitOptions{
		Iterations: c.Int("iterations"), Tolerance: c.Float64("tolerance"), PseudoCount: c.Float64("pseudo-count"),
		Restarts: c.Int("restarts"), Seed: c.Uint64("seed"), Workers: c.Int("workers"),
	}
	given, random, labelled := c.IsSet("model"), c.IsSet("states"), c.Bool("labelled")
	switch {
	case !given && !random && !labelled:
		return o, flags.Usagef("hmm fit needs a start: -m, --states or --labelled")
	case random && (given || labelled):
		return o, flags.Usagef("--states cannot go with -m or --labelled, which name the states")
	case c.IsSet("smoothing") && (given || random):
		return o, flags.Usagef("--smoothing is for counting labels; for Baum-Welch use --pseudo-count")
	case c.IsSet("k") && !strings.EqualFold(c.String("smoothing"), string(addK)):
		return o, flags.Usagef("-k needs --smoothing add-k")
	}
	parts := []hmm.Part{hmm.Initial, hmm.Transition, hmm.Emission}
	for name := range strings.FieldsFuncSeq(strings.Join(c.StringSlice("freeze"), ","), func(r rune) bool { return r == ',' }) {
		k := slices.IndexFunc(parts, func(p hmm.Part) bool { return p.String() == name })
		if k < 0 {
			return o, flags.Usagef("--freeze cannot be %q; choose initial, transition or emission", name)
		}
		o.Frozen = append(o.Frozen, parts[k])
	}
	_, err := chooseSmoothing(c, false)
	return o, cmp.Or(err, notBelow(c, 1, "states", "workers"), notBelow(c, 0, "iterations", "restarts", "tolerance", "pseudo-count", "k"))
}

type smoothingName string

const (
	unsmoothed smoothingName = "none"
	addK       smoothingName = "add-k"
	wittenBell smoothingName = "witten-bell"
)

func (s smoothingName) String() string { return string(s) }

func chooseSmoothing(c *cli.Context, partlyLabelled bool) (s hmm.Smoothing, err error) {
	name := unsmoothed
	if c.IsSet("smoothing") {
		name, err = flags.Choose(c, "smoothing", unsmoothed, addK, wittenBell)
	} else if partlyLabelled {
		name = wittenBell // Baum-Welch could never lift a zero
	}
	switch name {
	case addK:
		s = hmm.AddK(c.Float64("k"))
	case wittenBell:
		s = hmm.WittenBell()
	}
	return s, err
}
