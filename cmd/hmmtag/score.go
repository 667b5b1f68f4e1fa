package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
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
			&cli.StringSliceFlag{Name: "model", Aliases: []string{"m"}, Usage: "score with `MODEL`: a file, or en; may be repeated", DefaultText: english},
		}, inputFlags()),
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
	options, err := readOptions(c)
	if err != nil {
		return err
	}
	options.Tags = corpus.NoTags
	names := c.StringSlice("model")
	if len(names) == 0 {
		names = []string{english}
	}
	var scorers []*scorer
	for _, name := range names {
		m, err := loadModel(name)
		if err != nil {
			return err
		}
		scorers = append(scorers, &scorer{name: name, tokenizer: m.Tokenizer(), tagger: m.NewTagger(tagger.Options{})})
	}
	inputs, err := listInputs(c.Args().Slice())
	if err != nil {
		return err
	}
	remove, err := spool(c.Context, inputs)
	defer remove()
	if err != nil {
		return err
	}

	bar := newByteProgress("scoring", totalSize(inputs)*int64(len(scorers)))
	defer bar.finish()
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
			fmt.Fprintf(table, "%s\t%s\t%d\t%.1f\t%.1f", in.name, s.name, s.words, s.logLikelihood, math.Exp(-s.logLikelihood/float64(max(s.words, 1))))
			if s == best && len(scorers) > 1 && s.words > 0 {
				fmt.Fprint(table, "\tbest")
			}
			fmt.Fprintln(table)
		}
	}
	bar.finish()
	return table.Flush()
}

func (s *scorer) score(ctx context.Context, in input, o corpus.ReadOptions, bar *progress) error {
	o.Tokenizer, s.logLikelihood = s.tokenizer, 0
	read, err := in.eachSentence(ctx, o, bar, func(sentence *corpus.Sentence) error {
		s.logLikelihood += s.tagger.LogLikelihood(sentence)
		return nil
	})
	s.words = read.Words
	return err
}
