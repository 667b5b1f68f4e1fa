package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

func scoreCommand() *cli.Command {
	return &cli.Command{
		Name:      "score",
		Usage:     "say how likely each file is under each model",
		ArgsUsage: "[FILE|DIR|-]...",
		Description: `It prints the natural log of each file's probability, and the perplexity of a
word. With several models, it marks the one that fits each file best.

Example:
  hmmtag score -m en -m french.model letters/`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "model", Aliases: []string{"m"}, Usage: "score with `MODEL`: a file, or a built-in one such as en or zh; may be repeated", DefaultText: flags.English},
		}, input.Flags()),
		Action: runScore,
	}
}

// A scorer is a model, and its score for the latest file.
type scorer struct {
	name          string
	tokenizer     corpus.Tokenizer
	tagger        *tagger.Tagger
	words         int
	logLikelihood float64
}

func runScore(c *cli.Context) error {
	options, err := input.Options(c)
	if err != nil {
		return err
	}
	options.Tags = corpus.NoTags
	names := c.StringSlice("model")
	if len(names) == 0 {
		names = []string{flags.English}
	}
	var scorers []*scorer
	for _, name := range names {
		m, err := models.Load(name)
		if err != nil {
			return err
		}
		scorers = append(scorers, &scorer{name: name, tokenizer: m.Tokenizer(), tagger: m.NewTagger(tagger.Options{})})
	}
	inputs, err := input.List(c.Args().Slice())
	if err != nil {
		return err
	}
	remove, err := input.Spool(c.Context, inputs)
	defer remove()
	if err != nil {
		return err
	}

	bar := console.NewByteProgress("scoring", input.TotalSize(inputs)*int64(len(scorers)))
	defer bar.Finish()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "file\tmodel\twords\tlog-likelihood\tperplexity")
	for _, in := range inputs {
		best := scorers[0]
		for _, s := range scorers {
			if err := s.score(c.Context, in, options, bar); err != nil {
				return err
			}
			if s.logLikelihood > best.logLikelihood {
				best = s
			}
		}
		for _, s := range scorers {
			fmt.Fprintf(table, "%s\t%s\t%d\t%.1f\t%.1f", console.Printable(in.Name), console.Printable(s.name), s.words, s.logLikelihood, math.Exp(-s.logLikelihood/float64(max(s.words, 1))))
			if s == best && len(scorers) > 1 && s.words > 0 {
				fmt.Fprint(table, "\tbest")
			}
			fmt.Fprintln(table)
		}
	}
	bar.Finish()
	return table.Flush()
}

func (s *scorer) score(ctx context.Context, in input.File, o corpus.ReadOptions, bar *console.Progress) error {
	o.Tokenizer, s.logLikelihood = s.tokenizer, 0
	read, err := in.EachSentence(ctx, o, bar, func(sentence *corpus.Sentence) error {
		s.logLikelihood += s.tagger.LogLikelihood(sentence)
		return nil
	})
	s.words = read.Words
	return err
}
