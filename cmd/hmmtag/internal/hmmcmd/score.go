package hmmcmd

import (
	"bufio"
	"fmt"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/hmm"
)

func scoreCommand() *cli.Command {
	return &cli.Command{
		Name:      "score",
		Usage:     "print the log-likelihood of each sequence",
		UsageText: "hmmtag hmm score -m MODEL.json [-m MODEL.json]... [OPTIONS] [FILE]...",
		Description: `Prints a natural log on each line, or -Inf for an impossible sequence. With
several models, a line has the one that fits best and then the score under each.

Examples:
  echo "dry damp soggy" | hmmtag hmm score -m weather.json --trellis
  echo "dry damp soggy" | hmmtag hmm score -m summer.json -m winter.json`,
		Flags: []cli.Flag{
			&cli.StringSliceFlag{
				Name: "model", Aliases: []string{"m"}, Required: true, TakesFile: true,
				Usage: "a model, as a JSON `FILE`; repeat it to compare models",
			},
			&cli.BoolFlag{Name: "probability", Usage: "print the probability itself, not its log"},
			&cli.BoolFlag{Name: "trellis", Usage: "print the forward and backward variables as a table"},
		},
		Action: printing(runScore),
	}
}

func runScore(c *cli.Context, out *bufio.Writer) error {
	paths := c.StringSlice("model")
	if c.Bool("trellis") && len(paths) > 1 {
		return flags.Usagef("--trellis shows one model at a time")
	}
	models, scorers := make([]model, len(paths)), make([]*hmm.Scorer, len(paths))
	for k, path := range paths {
		m, err := readModel(path)
		if err != nil {
			return err
		}
		models[k], scorers[k] = m, m.NewScorer()
	}

	if c.Bool("trellis") {
		gap := ""
		return readSequences(c, out, models[0], func(_ place, symbols []int32) error {
			out.WriteString(gap)
			gap = "\n"
			return printTrellis(out, models[0], symbols, hmm.Path{}, forwardBackwardRows)
		})
	}
	format := formatLog
	if c.Bool("probability") {
		format = formatExp
	}

	// A line can be any length, so it is scored a piece at a time.
	const pieceSize = 4096
	pieces, scores := make([][]int32, len(models)), make([]float64, len(models))
	pass := func(k int) error {
		piece := pieces[k]
		pieces[k] = piece[:0]
		return scorers[k].Add(piece...)
	}
	word := func(name []byte) error {
		for k, m := range models {
			symbol, err := m.symbol(name)
			if pieces[k] = append(pieces[k], symbol); err == nil && len(pieces[k]) == pieceSize {
				err = pass(k)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return readWords(c, out, word, func(place) error {
		for k, s := range scorers {
			if err := pass(k); err != nil {
				return err
			}
			scores[k] = s.LogLikelihood()
			s.Reset()
		}
		return printScores(out, paths, scores, format)
	})
}

func printScores(out *bufio.Writer, models []string, scores []float64, format func(float64) string) error {
	line := format(scores[0])
	if len(scores) > 1 {
		line = "none"
		if best := slices.Max(scores); !math.IsInf(best, -1) {
			line = models[slices.Index(scores, best)]
		}
		for _, score := range scores {
			line += "\t" + format(score)
		}
	}
	_, err := fmt.Fprintln(out, line)
	return err
}
