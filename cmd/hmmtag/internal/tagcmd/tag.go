// Package tagcmd is the command "hmmtag tag".
package tagcmd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

const (
	maxWorkers = 1024
	maxNBest   = 1000

	// Labels join two tagsets, so several of the best sequences of labels may
	// look the same in one. This many are sought for each that is asked for.
	nbestSurplus = 8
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
  hmmtag tag letters/ --out-dir tagged --to jsonl --confidence`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "model", Aliases: []string{"m"}, Value: "en", Usage: "tag with `MODEL`: a file, or en"},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`", DefaultText: "standard output"},
			&cli.StringFlag{Name: "out-dir", Usage: "write one file for each input in `DIR`"},
			&cli.StringFlag{Name: "to", Usage: "write `FORMAT`: slash, vertical, csv, conllu or jsonl"},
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

// tagSettings is what the flags of the tag command say.
type tagSettings struct {
	read    corpus.ReadOptions
	tagging tagger.Options
	style   outputStyle
	workers int
	model   *tagger.Model
	lexicon []corpus.Entry
}

func runTag(c *cli.Context) error {
	var s tagSettings
	if err := s.parseFlags(c); err != nil {
		return err
	}
	if err := s.loadModel(c); err != nil {
		return err
	}
	inputs, err := input.List(c.Args().Slice())
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(c.Args().First(), " ") {
		return fmt.Errorf("%w; to tag text that is not in a file, pipe it in", err)
	}
	if err != nil {
		return err
	}

	p := newPlan(inputs, s.read, s.style, c.String("model"), c.String("lexicon"))
	defer p.abort()
	if c.IsSet("out-dir") {
		err = p.toFolder(c.String("out-dir"))
	} else {
		err = p.toFile(c.String("output"))
	}
	if err != nil {
		return err
	}
	if n := s.tagging.NBest; len(s.style.Tagsets) > 1 && p.tasks[0].output.style.Format != corpus.JSONL {
		s.tagging.NBest = min(n*nbestSurplus, n+maxNBest)
	}
	if s.tagging.KeepTags && !slices.ContainsFunc(p.tasks, func(t task) bool { return !t.options.Format.Raw() }) {
		console.Notef("raw text has no tags to keep; if the input has some, name its format with --from")
	}

	if slices.ContainsFunc(p.tasks, func(t task) bool { return t.options.Format.Raw() || t.options.Format == corpus.JSONL }) {
		input.NoteCutWords(s.lexicon, s.read.Tokenizer)
	}

	typed := slices.ContainsFunc(inputs, func(in input.File) bool { return in.Path == "-" }) && console.IsTerminal(os.Stdin)
	if typed {
		console.Notef("reading text from the terminal; end a paragraph with an empty line, and the input with %s", endOfInputKey())
	}
	var bar *console.Progress
	if !typed && (p.tasks[0].output.Path != "" || !console.IsTerminal(os.Stdout)) {
		bar = console.NewByteProgress("tagging", input.TotalSize(inputs))
		defer bar.Finish()
	}
	return runPipeline(c.Context, p.tasks, s.workers, bar, s.newTagger)
}

func (s *tagSettings) newTagger() tagFunc {
	t := s.model.NewTagger(s.tagging)
	known := map[string]bool{"": true}
	if s.tagging.KeepTags {
		for _, label := range s.model.Labels() {
			known[label.UPOS], known[label.XPOS] = true, true
		}
	}
	// A sentence is written before the next is tagged, which reuses its memory.
	var estimates []corpus.Estimate
	var readings []corpus.Reading
	return func(sentence *corpus.Sentence) error {
		if s.tagging.KeepTags && sentence.OneColumn {
			// A tag of neither tagset has no place in the output.
			if i := slices.IndexFunc(sentence.Tokens, func(w corpus.Token) bool { return !known[w.XPOS] }); i >= 0 {
				w := sentence.Tokens[i]
				return fmt.Errorf("%s:%d: cannot keep the tag %q of %.40q: the model has no such tag", sentence.File, sentence.LineOf(i), w.XPOS, w.Text)
			}
		}
		sentence.Estimates, sentence.Readings = estimates, readings
		t.Tag(sentence)
		estimates, readings = sentence.Estimates, sentence.Readings
		return nil
	}
}

func endOfInputKey() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

func (s *tagSettings) parseFlags(c *cli.Context) (err error) {
	s.workers = runtime.GOMAXPROCS(0)
	if c.IsSet("workers") {
		s.workers = c.Int("workers")
	}
	nbest := c.Int("nbest")
	switch {
	case s.workers < 1 || s.workers > maxWorkers:
		return flags.Usagef("--workers must be from 1 to %d", maxWorkers)
	case c.IsSet("nbest") && (nbest < 1 || nbest > maxNBest):
		return flags.Usagef("--nbest must be from 1 to %d", maxNBest)
	case c.IsSet("output") && c.IsSet("out-dir"):
		return flags.Usagef("use either -o or --out-dir")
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
	if s.read.Tags = corpus.NoTags; s.tagging.KeepTags {
		s.read.Tags = corpus.SomeTags
	}

	s.style = outputStyle{corpus.WriteOptions{Tree: c.Bool("tree"), NBest: nbest, Records: true}, s.tagging.Confidence}
	if !c.IsSet("to") {
		return nil
	}
	if s.style.Format, err = flags.Choose(c, "to", corpus.Slash, corpus.Vertical, corpus.CSV, corpus.CoNLLU, corpus.JSONL); err != nil {
		return err
	}
	return s.style.check(s.style.Format)
}

// loadModel loads the model and settles what depends on it.
func (s *tagSettings) loadModel(c *cli.Context) (err error) {
	if s.model, err = flags.LoadModel(c.String("model")); err != nil {
		return err
	}
	if path := c.String("lexicon"); path != "" {
		if s.lexicon, err = input.ReadLexicon(path, s.read); err != nil {
			return err
		}
		if s.model, err = s.model.WithLexicon(s.lexicon); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if s.read.Tokenizer, err = input.ChooseTokenizer(c, s.model.Tokenizer()); err != nil {
		return err
	}

	s.style.Tagsets = slices.Clone(s.model.Tagsets())
	if !c.IsSet("tagset") {
		return nil
	}
	shown, err := flags.Choose(c, "tagset", corpus.UPOS, corpus.XPOS)
	if err != nil {
		return err
	}
	i := slices.Index(s.style.Tagsets, shown)
	if i < 0 {
		return fmt.Errorf("%s: the model has no %v tags, only %v", c.String("model"), shown, s.style.Tagsets[0])
	}
	s.style.Tagsets[0], s.style.Tagsets[i] = shown, s.style.Tagsets[0]
	return nil
}
