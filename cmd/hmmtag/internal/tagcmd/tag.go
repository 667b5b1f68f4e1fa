// Package tagcmd is the command "hmmtag tag".
package tagcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

const (
	maxWorkers = 1024
	maxNBest   = 1000
)

// Command returns the tag command.
func Command() *cli.Command {
	return &cli.Command{
		Name:      "tag",
		Usage:     "tag text, or tag a corpus afresh",
		ArgsUsage: "[FILE|DIR|-]...",
		Description: `With no file, it reads standard input. Standard input and .txt files are raw
text unless --from says otherwise. Without --to, the output takes its format
from the name of -o, or else from the input, or else is word/TAG.

Examples:
  echo "The dog barks." | hmmtag tag
  hmmtag tag novel.txt -o novel.conllu
  hmmtag tag letters/ --out-dir tagged --to jsonl --confidence
  hmmtag tag reviews.csv --field review -o words.csv
  hmmtag tag page.html --columns word,xpos,lemma`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "model", Aliases: []string{"m"}, Usage: "tag with `MODEL`: a file, a built-in one such as en or zh, or auto to judge each record's language too", DefaultText: "by each document's language, or en"},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`", DefaultText: "standard output"},
			&cli.StringFlag{Name: "out-dir", Usage: "write one file for each input in `DIR`"},
			output.ForceFlag(),
			&cli.StringFlag{Name: "to", Usage: "write `FORMAT`: slash, vertical, vrt, csv, conllu, jsonl or arrays"},
			&cli.StringFlag{Name: "columns", Usage: "write the `FIELDS`, with commas between them: word, tag, upos, xpos, lemma, feats, number, start, end, multiword, sentence, line, file"},
			&cli.StringFlag{Name: "separator", Usage: "in slash output, join word and tag with `CHAR`: / or _", DefaultText: "/"},
			&cli.StringFlag{Name: "tagset", Usage: "where there is room for one tag, show `SET`: upos or xpos", DefaultText: "upos, if the model has it"},
		}, input.Flags(), []cli.Flag{
			input.TokenizerFlag(),
			&cli.StringFlag{Name: "lexicon", Usage: "add the words and allowed tags in `FILE` to the model's"},
			&cli.BoolFlag{Name: "keep-tags", Usage: "keep the tags that the input has, and tag the other words around them"},
			&cli.BoolFlag{Name: "confidence", Usage: "add each tag's probability, the runners-up, and whether the word is unknown"},
			&cli.IntFlag{Name: "nbest", Usage: "give the `N` best tag sequences of each sentence", DefaultText: "off"},
			&cli.StringFlag{Name: "decode", Value: "viterbi", Usage: "choose tags by `METHOD`: viterbi (the best sequence) or posterior (the best tag for each word)"},
			&cli.BoolFlag{Name: "tree", Usage: "give CoNLL-U a placeholder tree, which the UD validator and scorer need"},
			&cli.IntFlag{Name: "workers", Usage: "tag on `N` cores", DefaultText: "all"},
		}),
		Action: runTag,
	}
}

// settings is what the flags say.
type settings struct {
	read      corpus.ReadOptions
	write     corpus.WriteOptions
	tagging   tagger.Options
	workers   int
	tagset    corpus.Tagset // the one to show first, if hasTagset
	hasTagset bool
	models    *modelChoice
}

func (s *settings) parseFlags(c *cli.Context) (err error) {
	s.workers = c.Int("workers")
	nbest := c.Int("nbest")
	switch {
	case c.IsSet("workers") && (s.workers < 1 || s.workers > maxWorkers):
		return flags.Usagef("--workers must be from 1 to %d", maxWorkers)
	case c.IsSet("nbest") && (nbest < 1 || nbest > maxNBest):
		return flags.Usagef("--nbest must be from 1 to %d", maxNBest)
	case c.IsSet("output") && c.IsSet("out-dir"):
		return flags.Usagef("use either -o or --out-dir")
	case c.IsSet("nbest") && c.IsSet("columns"):
		return flags.Usagef("use either --nbest or --columns")
	}

	s.tagging = tagger.Options{KeepTags: c.Bool("keep-tags"), Confidence: c.Bool("confidence"), NBest: nbest}
	method, err := flags.Choose[flags.Word](c, "decode", "viterbi", "posterior")
	if err != nil {
		return err
	}
	if method == "posterior" {
		s.tagging.Decoding = tagger.Posterior
	}
	if s.read, err = input.Options(c); err != nil {
		return err
	}
	if s.read.Tokenizer, err = input.ChooseTokenizer(c, nil); err != nil {
		return err
	}
	return s.parseOutputFlags(c)
}

func (s *settings) parseOutputFlags(c *cli.Context) (err error) {
	s.write = corpus.WriteOptions{Tree: c.Bool("tree"), Confidence: s.tagging.Confidence, NBest: s.tagging.NBest}
	if s.hasTagset = c.IsSet("tagset"); s.hasTagset {
		if s.tagset, err = flags.Choose(c, "tagset", corpus.UPOS, corpus.XPOS); err != nil {
			return err
		}
	}
	if c.IsSet("separator") {
		separator, err := flags.Choose[flags.Word](c, "separator", "/", "_")
		if err != nil {
			return err
		}
		s.write.Separator = separator[0]
	}
	if c.IsSet("columns") {
		for name := range strings.SplitSeq(c.String("columns"), ",") {
			column, err := corpus.ParseColumn(name)
			if err != nil {
				return flags.Usagef("--columns: %w", err)
			}
			s.write.Columns = append(s.write.Columns, column)
		}
	}
	if c.IsSet("to") {
		s.write.Format, err = flags.Choose(c, "to", corpus.Slash, corpus.Vertical, corpus.VRT, corpus.CSV, corpus.CoNLLU, corpus.JSONL, corpus.Arrays)
		if err != nil {
			return err
		}
	}
	_, err = formatFor(s.write, corpus.Text)
	return err
}

// show completes w with what a model gives. It fails if the flags ask for more.
func (s *settings) show(w *corpus.WriteOptions, m *tagger.Model) error {
	w.Tagsets, w.Lemmas = slices.Clone(m.Tagsets()), m.HasLemmas()
	if s.hasTagset {
		i := slices.Index(w.Tagsets, s.tagset)
		if i < 0 {
			return fmt.Errorf("the model has no %v tags, only %v", s.tagset, w.Tagsets[0])
		}
		w.Tagsets[0], w.Tagsets[i] = s.tagset, w.Tagsets[0]
	}
	lacks := map[corpus.Column]bool{
		corpus.ColumnUPOS: !slices.Contains(w.Tagsets, corpus.UPOS), corpus.ColumnXPOS: !slices.Contains(w.Tagsets, corpus.XPOS),
		corpus.ColumnFeats: !slices.Contains(w.Tagsets, corpus.Feats), corpus.ColumnLemma: !w.Lemmas,
	}
	if i := slices.IndexFunc(w.Columns, func(c corpus.Column) bool { return lacks[c] }); i >= 0 {
		return fmt.Errorf("the model gives no %v for --columns", w.Columns[i])
	}
	return nil
}
