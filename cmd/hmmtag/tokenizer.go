package main

import (
	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/tokenize/prose"
)

// A flagWord is a choice of a flag that stands for nothing but itself.
type flagWord string

func (w flagWord) String() string { return string(w) }

// tokenizerFlag returns the flag that chooseTokenizer reads.
func tokenizerFlag() cli.Flag {
	return &cli.StringFlag{Name: "tokenizer", Value: "model", Usage: "cut raw text with `NAME`: model (the model's own) or prose"}
}

// chooseTokenizer returns the tokenizer that --tokenizer names, given the model's.
func chooseTokenizer(c *cli.Context, own corpus.Tokenizer) (corpus.Tokenizer, error) {
	name, err := choose[flagWord](c, "tokenizer", "model", "prose")
	if name == "prose" {
		return prose.Tokenizer{}, nil
	}
	return own, err
}
