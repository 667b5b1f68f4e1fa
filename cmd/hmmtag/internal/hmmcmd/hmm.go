// Package hmmcmd is the command "hmmtag hmm".
package hmmcmd

import (
	"bufio"
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
)

// Command returns the hmm command.
func Command() *cli.Command {
	return &cli.Command{
		Name:      "hmm",
		Usage:     "score, decode, fit and sample with any discrete hidden Markov model",
		UsageText: "hmmtag hmm score|decode|fit|sample [OPTIONS] [FILE]...",
		Description: `A model is a JSON file:

  {"states": ["fair", "loaded"], "symbols": ["heads", "tails"],
   "initial": [0.5, 0.5],
   "transition": [[0.9, 0.1], [0.2, 0.8]],
   "emission": [[0.5, 0.5], [0.8, 0.2]]}

A sequence is a line of symbols with spaces between them.`,
		Subcommands: []*cli.Command{scoreCommand(), decodeCommand(), fitCommand(), sampleCommand()},
	}
}

func modelFlag() cli.Flag {
	return &cli.StringFlag{Name: "model", Aliases: []string{"m"}, Required: true, TakesFile: true, Usage: "the model, a JSON `FILE`"}
}

func seedFlag() cli.Flag {
	return &cli.Uint64Flag{Name: "seed", Value: 1, Usage: "seed the random numbers with `N`"}
}

func seeded(c *cli.Context) *rand.Rand { return rand.New(rand.NewPCG(c.Uint64("seed"), 0)) }

// notBelow returns a usage error if any of the named flags is set to less than least.
func notBelow(c *cli.Context, least float64, names ...string) error {
	for _, name := range names {
		if value := c.Float64(name); c.IsSet(name) && (value < least || math.IsNaN(value)) {
			return flags.Usagef("%s must be at least %v", flags.Dashed(name), least)
		}
	}
	return nil
}

// printing makes an action of f, which prints its results to out.
func printing(f func(c *cli.Context, out *bufio.Writer) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		out := bufio.NewWriterSize(os.Stdout, 64<<10)
		err := f(c, out)
		return cmp.Or(out.Flush(), err)
	}
}

// formatLog leaves off the last digits, which depend on the processor.
func formatLog(logP float64) string { return strconv.FormatFloat(logP, 'g', 12, 64) }

func sampleCommand() *cli.Command {
	return &cli.Command{
		Name:      "sample",
		Usage:     "draw sequences from a model",
		UsageText: "hmmtag hmm sample -m MODEL.json [OPTIONS]",
		Description: `Example:
  hmmtag hmm sample -m weather.json --count 100 --length 30 --labelled`,
		Flags: []cli.Flag{
			modelFlag(),
			&cli.IntFlag{Name: "count", Aliases: []string{"n"}, Value: 1, Usage: "draw `N` sequences"},
			&cli.IntFlag{Name: "length", Value: 10, Usage: "draw `N` symbols for each"},
			&cli.BoolFlag{Name: "labelled", Aliases: []string{"labeled"}, Usage: "print symbol/state"},
			seedFlag(),
		},
		Action: printing(runSample),
	}
}

func runSample(c *cli.Context, out *bufio.Writer) error {
	if c.Args().Present() {
		return flags.Usagef("hmm sample reads no sequences, but was given %q", c.Args().First())
	}
	if err := cmp.Or(notBelow(c, 0, "count"), notBelow(c, 1, "length")); err != nil {
		return err
	}
	m, err := readModel(c.String("model"))
	if err != nil {
		return err
	}
	r, length, labelled := seeded(c), c.Int("length"), c.Bool("labelled")
	for range c.Int("count") {
		gap := ""
		for state, symbol := range m.Walk(r, length) {
			if _, err := out.WriteString(gap); err != nil || c.Err() != nil {
				return cmp.Or(err, c.Err())
			}
			out.WriteString(m.SymbolNames.Name(symbol))
			if labelled {
				out.WriteByte(labelMark)
				out.WriteString(m.StateNames.Name(state))
			}
			gap = " "
		}
		out.WriteByte('\n')
	}
	return nil
}
