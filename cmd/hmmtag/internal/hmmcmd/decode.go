package hmmcmd

import (
	"bufio"
	"math"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/hmm"
)

func decodeCommand() *cli.Command {
	return &cli.Command{
		Name:      "decode",
		Usage:     "print the likeliest states for each sequence",
		UsageText: "hmmtag hmm decode -m MODEL.json [OPTIONS] [FILE]...",
		Description: `Prints the Viterbi path of each sequence, and stops at one that has no path.

Example:
  echo "dry damp soggy" | hmmtag hmm decode -m weather.json --trellis`,
		Flags: []cli.Flag{
			modelFlag(),
			&cli.BoolFlag{Name: "posterior", Usage: "take the likeliest state at each position, even if the path is impossible"},
			&cli.IntFlag{Name: "nbest", DefaultText: "off", Usage: "print the `N` best paths with their scores"},
			&cli.BoolFlag{Name: "scores", Usage: "follow each path with a tab and its log-probability"},
			&cli.BoolFlag{Name: "trellis", Usage: "print the working as a table"},
		},
		Action: printing(runDecode),
	}
}

// A pathPrinter decodes sequences as the flags ask.
type pathPrinter struct {
	model                      model
	out                        *bufio.Writer
	nBest                      int
	posterior, scores, trellis bool
	started                    bool // a sequence has been printed
}

func runDecode(c *cli.Context, out *bufio.Writer) (err error) {
	p := pathPrinter{out: out, nBest: c.Int("nbest"), posterior: c.Bool("posterior"), trellis: c.Bool("trellis")}
	p.scores = c.Bool("scores") || p.nBest > 0
	if err := notBelow(c, 1, "nbest"); err != nil {
		return err
	}
	if p.nBest > 0 && (p.posterior || p.trellis) {
		return flags.Usagef("--nbest cannot go with --posterior or --trellis")
	}
	if p.model, err = readModel(c.String("model")); err != nil {
		return err
	}
	return readSequences(c, out, p.model, p.decode)
}

func (p *pathPrinter) decode(at place, symbols []int32) error {
	if p.started && (p.nBest > 0 || p.trellis) {
		p.out.WriteByte('\n')
	}
	p.started = true
	if p.nBest > 0 {
		paths, err := p.model.NBest(symbols, p.nBest)
		if err != nil {
			return err
		}
		for _, path := range paths {
			p.print(path)
		}
		return nil
	}

	find, tabulate := p.model.Viterbi, viterbiRows
	if p.posterior {
		find, tabulate = p.model.PosteriorPath, forwardBackwardRows
	}
	path, err := find(symbols)
	if err != nil {
		return err
	}
	if math.IsInf(path.LogWeight, -1) {
		console.Notef("%v: the likeliest states make a path that the model cannot take", at)
	}
	if p.trellis {
		return printTrellis(p.out, p.model, symbols, path, tabulate)
	}
	p.print(path)
	return nil
}

func (p *pathPrinter) print(path hmm.Path) {
	for i, state := range path.States {
		if i > 0 {
			p.out.WriteByte(' ')
		}
		p.out.WriteString(p.model.StateNames.Name(state))
	}
	if p.scores {
		p.out.WriteString("\t" + formatLog(path.LogWeight))
	}
	p.out.WriteByte('\n')
}
