package evalcmd

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sort"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/render"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// An evalRun is a gold standard, and the way that systems are tried on it.
type evalRun struct {
	name  string
	gold  []corpus.Sentence
	sets  []corpus.Tagset // that the gold standard has and the user wants
	folds []int           // their bounds, in cross-validation

	html, mistakes *output.File

	read      corpus.ReadOptions
	raw       bool
	tokenizer corpus.Tokenizer // nil for the model's own
}

// A system is one source of tags, lined up with the gold standard.
type system struct {
	name      string
	sentences []corpus.Sentence
	alignment *eval.Alignment
	labels    []corpus.Tags // of its model, if it is one
	lexicon   eval.Lexicon  // nil for a file
	mapped    bool          // its tags were classes, and are now gold tags
}

func (s *system) score(sets []corpus.Tagset) render.System {
	return render.System{Name: s.name, Report: eval.Score(s.alignment, s.lexicon, sets...)}
}

func newEvalRun(c *cli.Context) (*evalRun, error) {
	r := &evalRun{name: c.Args().First(), raw: c.Bool("raw"), sets: []corpus.Tagset{corpus.UPOS, corpus.XPOS, corpus.Feats}}
	if c.NArg() > 1 {
		r.name += fmt.Sprintf(" and %d more", c.NArg()-1)
	}
	var err error
	if c.IsSet("tagset") {
		set, err := flags.Choose(c, "tagset", r.sets...)
		if err != nil {
			return nil, err
		}
		r.sets = []corpus.Tagset{set}
	}
	if r.read, err = input.Options(c); err != nil {
		return nil, err
	}
	if r.tokenizer, err = input.ChooseTokenizer(c, nil); err != nil {
		return nil, err
	}
	inputs, err := input.List(c.Args().Slice())
	if err != nil {
		return nil, err
	}
	guard := output.NewGuard(c, inputs, slices.Concat(c.StringSlice("model"), c.StringSlice("predicted"))...)
	if path := c.String("html"); path != "" {
		if r.html, err = guard.File(path, output.Report); err != nil {
			return nil, err
		}
	}
	if path := c.String("errors"); path != "" {
		if r.mistakes, err = guard.File(path, output.Mistakes); err != nil {
			return nil, err
		}
	}
	if r.gold, err = input.ReadSentences(c.Context, inputs, r.read); err != nil {
		return nil, err
	}
	if r.raw && !slices.ContainsFunc(r.gold, func(s corpus.Sentence) bool { return s.Text != "" }) {
		console.Notef("%s has no \"# text\" lines, so its text is its words with spaces between them", r.name)
	}
	return r, r.keepGoldTagsets()
}

// systems runs or reads each system, models first.
func (r *evalRun) systems(c *cli.Context) ([]*system, error) {
	if c.IsSet("folds") {
		s, err := r.crossValidate(c.Context, c.Int("folds"), tagger.TrainOptions{Feats: c.Bool("feats")})
		return []*system{s}, err
	}
	models, files := c.StringSlice("model"), c.StringSlice("predicted")
	if len(models)+len(files) == 0 {
		models = []string{flags.English}
	}
	var systems []*system
	for _, name := range models {
		s, err := r.runModel(c.Context, name)
		if err != nil {
			return nil, err
		}
		systems = append(systems, s)
	}
	for _, path := range files {
		s, err := r.readPredicted(c, path)
		if err != nil {
			return nil, err
		}
		systems = append(systems, s)
	}
	return systems, nil
}

func (r *evalRun) runModel(ctx context.Context, name string) (*system, error) {
	m, err := flags.LoadModel(name)
	if err != nil {
		return nil, err
	}
	s := &system{name: name, labels: m.Labels()}
	if s.sentences, err = r.predict(ctx, m, r.gold, runtime.GOMAXPROCS(0)); err != nil {
		return nil, err
	}
	seen := lookUp(m, s.sentences)
	s.lexicon = func(_ int, word string) []eval.LabelCount { return seen[word] }
	return s, r.alignOwn(s)
}

// predict tags a copy of gold that has no tags, or else gold's raw text.
func (r *evalRun) predict(ctx context.Context, m *tagger.Model, gold []corpus.Sentence, workers int) ([]corpus.Sentence, error) {
	var sentences []corpus.Sentence
	if r.raw {
		o := corpus.ReadOptions{Format: corpus.Text, Tokenizer: r.tokenizer}
		if o.Tokenizer == nil {
			o.Tokenizer = m.Tokenizer()
		}
		var err error
		if sentences, err = corpus.NewReader(strings.NewReader(eval.RawText(gold)), o).ReadAll(); err != nil {
			return nil, err
		}
	} else {
		for i := range gold {
			s := gold[i].Clone()
			for j := range s.Tokens {
				s.Tokens[j].Tags = corpus.Tags{}
			}
			sentences = append(sentences, s)
		}
	}
	var group errgroup.Group
	for part := range slices.Chunk(sentences, len(sentences)/workers+1) {
		group.Go(func() error {
			t := m.NewTagger(tagger.Options{Confidence: true})
			for i := 0; i < len(part) && ctx.Err() == nil; i++ {
				t.Tag(&part[i])
			}
			return ctx.Err()
		})
	}
	return sentences, group.Wait()
}

// lookUp returns what a model knows of the words, so that it can be let go.
func lookUp(m *tagger.Model, sentences []corpus.Sentence) map[string][]eval.LabelCount {
	seen := map[string][]eval.LabelCount{}
	for i := range sentences {
		for _, t := range sentences[i].Tokens {
			if _, ok := seen[t.Text]; ok {
				continue
			}
			seen[t.Text] = nil
			for _, label := range m.Lookup(t.Text) {
				seen[t.Text] = append(seen[t.Text], eval.LabelCount(label))
			}
		}
	}
	return seen
}

// crossValidate tags each fold with a model that is trained on the others.
func (r *evalRun) crossValidate(ctx context.Context, k int, o tagger.TrainOptions) (*system, error) {
	if k > len(r.gold) {
		return nil, fmt.Errorf("%s has %s, too few for %d folds", r.name, console.CountOf(len(r.gold), "sentence"), k)
	}
	r.folds = eval.Folds(len(r.gold), k)
	tagged, seen := make([][]corpus.Sentence, k), make([]map[string][]eval.LabelCount, k)
	bar := console.NewProgress("folds", int64(k))
	defer bar.Finish()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for fold := range k {
		group.Go(func() error {
			defer bar.Add(1)
			from, to := r.folds[fold], r.folds[fold+1]
			m, err := trainOn(ctx, o, r.gold[:from], r.gold[to:])
			if err != nil {
				return err
			}
			tagged[fold], err = r.predict(ctx, m, r.gold[from:to], 1)
			seen[fold] = lookUp(m, tagged[fold])
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	s := &system{name: fmt.Sprintf("%d-fold cross-validation", k), sentences: slices.Concat(tagged...)}
	s.lexicon = func(sentence int, word string) []eval.LabelCount {
		return seen[sort.SearchInts(r.folds, sentence+1)-1][word]
	}
	return s, r.alignOwn(s)
}

func trainOn(ctx context.Context, o tagger.TrainOptions, parts ...[]corpus.Sentence) (*tagger.Model, error) {
	trainer := tagger.NewTrainer(o)
	for _, part := range parts {
		for i := range part {
			if err := errors.Join(ctx.Err(), trainer.Add(&part[i])); err != nil {
				return nil, err
			}
		}
	}
	return trainer.Model()
}

// alignOwn lines up sentences that predict made.
func (r *evalRun) alignOwn(s *system) error {
	err := r.align(s)
	if mismatch, ok := errors.AsType[*eval.MismatchError](err); ok {
		return fmt.Errorf("%s: the words and the \"# text\" line differ: %.40q against %.40q",
			mismatch.Gold, mismatch.GoldWord, mismatch.SystemWord)
	}
	return err
}

func (r *evalRun) align(s *system) (err error) {
	if r.raw {
		s.alignment, err = eval.Align(r.gold, s.sentences)
	} else {
		s.alignment, err = eval.Pair(r.gold, s.sentences)
	}
	return err
}

func (r *evalRun) readPredicted(c *cli.Context, path string) (*system, error) {
	o := r.read
	format := corpus.FormatOf(path)
	if c.IsSet("predicted-from") {
		var err error
		format, err = flags.Choose(c, "predicted-from", corpus.CoNLLU, corpus.Vertical, corpus.CSV, corpus.Slash, corpus.Penn, corpus.JSONL)
		if err != nil {
			return nil, err
		}
		o.WordColumn, o.TagColumn = 0, 0
	}
	if format != corpus.Text && format != corpus.Detect && (o.Format != corpus.Detect || c.IsSet("predicted-from")) {
		o.Format = format
	}
	inputs, err := input.List([]string{path})
	if err != nil {
		return nil, err
	}
	s := &system{name: path}
	if s.sentences, err = input.ReadSentences(c.Context, inputs, o); err != nil {
		return nil, err
	}
	if len(s.sentences) == 0 {
		return nil, fmt.Errorf("%s has no words", path)
	}
	promoteUPOS(s.sentences)
	err = r.align(s)
	if err != nil && !r.raw {
		if _, rawErr := eval.Align(r.gold, s.sentences); rawErr == nil {
			return nil, fmt.Errorf("%w; the text is only cut differently, which --raw can score", err)
		}
	}
	return s, err
}
