package input

import (
	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/tokenize/prose"
)

// TokenizerFlag returns the flag that ChooseTokenizer reads.
func TokenizerFlag() cli.Flag {
	return &cli.StringFlag{Name: "tokenizer", Value: "model", Usage: "cut raw text with `NAME`: model (the model's own) or prose"}
}

// ChooseTokenizer returns the tokenizer that --tokenizer names, given the model's.
func ChooseTokenizer(c *cli.Context, own corpus.Tokenizer) (corpus.Tokenizer, error) {
	name, err := flags.Choose[flags.Word](c, "tokenizer", "model", "prose")
	if name == "prose" {
		return prose.Tokenizer{}, nil
	}
	return own, err
}
