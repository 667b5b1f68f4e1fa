package main

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/render"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

func explainCommand() *cli.Command {
	return &cli.Command{
		Name:      "explain",
		Usage:     "show why a sentence gets its tags",
		ArgsUsage: "SENTENCE",
		Description: `For each word, explain lists the candidate tags with their weights, and marks
the best path, beside which it gives the lemma and features. The weights are
those that follow the best path so far.

Example:
  hmmtag explain --svg trellis.svg "Time flies like an arrow"`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "model", Aliases: []string{"m"}, DefaultText: "by language", Usage: "use `MODEL`: a file, or a built-in one such as en or zh"},
			&cli.StringFlag{Name: "svg", Usage: "also draw the trellis in `FILE`"},
			output.ForceFlag(),
		},
		Action: runExplain,
	}
}

func runExplain(c *cli.Context) error {
	text := strings.Join(c.Args().Slice(), " ")
	if !utf8.ValidString(text) {
		return flags.Usagef("the sentence is not UTF-8")
	}
	name := c.String("model")
	if name == "" {
		if name = models.Detect(text); name != flags.English {
			console.Notef("the sentence is explained with -m %s, for its language", name)
		}
	}
	m, err := models.Load(name)
	if err != nil {
		return err
	}
	// The text is cut as tag would cut it, so that these are the tags it gives.
	var trellises [][]tagger.Column
	sentences, t := m.Tag(text), m.NewTagger(tagger.Options{})
	for i := range sentences {
		trellises = append(trellises, t.Explain(&sentences[i]))
	}
	if len(trellises) == 0 {
		return flags.Usagef(`explain needs a sentence, as in: hmmtag explain "Time flies"`)
	}
	if path := c.String("svg"); path != "" {
		picture, err := output.NewGuard(c, nil, name).File(path, output.Trellis)
		if err != nil {
			return err
		}
		if err := picture.Fill(func(w io.Writer) error { return render.SVG(w, trellises) }); err != nil || picture.Path == "" {
			return err
		}
	}
	return render.Trellis(c.App.Writer, trellises, sentences)
}
