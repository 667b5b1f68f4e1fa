package tagger

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/store"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
)

// MaxLabels is the most labels that a model can have.
const MaxLabels = label.Max

// TrainOptions say what a [Trainer] starts from. The zero value starts from nothing.
type TrainOptions struct {
	// Base is a model to go on from. Its counts, its tokenizer and the lexicon
	// that it was trained with are kept. It cannot gain a tagset: XPOS tags are
	// ignored if it has none, and UPOS tags are an error if it has none.
	Base *Model
	// Lexicon lists words with their possible tags, in any tagset. It informs the
	// guesser, or, if there is no tagged text at all, is what tags are learned from.
	Lexicon []corpus.Entry
	// CutLike, where there is no base, is a model whose way of cutting raw text
	// is the start for this one's. Only tagged text can teach that.
	CutLike *Model
	// Feats makes morphological features part of the labels.
	Feats bool
	// About is kept in the model, to say where it came from.
	About string
}

// A Trainer makes a model from the sentences that are added to it.
type Trainer struct {
	options  TrainOptions
	settings tables.Settings
	store    store.Store
	learner  tokenize.Learner
	err      error // the first, which every later call returns
}

// NewTrainer returns a Trainer with no sentences.
func NewTrainer(o TrainOptions) *Trainer {
	t := &Trainer{options: o, settings: tables.DefaultSettings(), store: store.Store{Feats: o.Feats}}
	if like := cmp.Or(o.Base, o.CutLike); like != nil {
		t.err = like.file.Get(learnerPart(&t.learner))
	}
	t.learner.AddLexicon(o.Lexicon)
	if o.Base != nil {
		t.settings.Smoothing, t.store.Base = o.Base.header.Smoothing, o.Base.tables.Labels
		if t.store.Feats = t.store.Base.Has(corpus.Feats); o.Feats && !t.store.Feats {
			t.err = errors.New("the base model has no morphological features to go on from")
		}
	}
	return t
}

// Add adds a tagged sentence, and keeps no reference to it. Some of its words
// may lack some or all of their tags.
func (t *Trainer) Add(s *corpus.Sentence) error {
	if t.err == nil && len(s.Tokens) > 0 {
		t.err = t.store.Add(s)
		t.learner.Add(s)
	}
	return t.err
}

// Model returns the model that the sentences so far give, by counting alone.
func (t *Trainer) Model() (*Model, error) {
	c, err := t.count(everySentence)
	if err != nil {
		return nil, err
	}
	return t.finish(tables.Build(c, t.settings), c, 0)
}

// finish returns the model with the given tables, which were built from c.
func (t *Trainer) finish(built *tables.Tables, c *counts.Counts, untagged int) (*Model, error) {
	h := header{About: t.options.About, Tagged: t.store.Tagged(), Untagged: untagged}
	if base := t.options.Base; base != nil {
		h.About = strings.TrimSpace(h.About + "\n\n" + base.header.About)
		h.Tagged += base.header.Tagged
		h.Untagged += base.header.Untagged
	}
	return newModel(h, sources{c, &t.learner}, built)
}

// startingCounts returns the counts of the base and the lexicon.
func (t *Trainer) startingCounts() (c *counts.Counts, err error) {
	c, err = counts.New(), t.err
	if err == nil && t.options.Base != nil {
		c, err = readCounts(t.options.Base.file)
	}
	if err != nil {
		return nil, err
	}
	for _, e := range t.options.Lexicon {
		c.List(e.Word, e.Tags)
	}
	return c, nil
}

func everySentence(int) bool { return true }

// count returns the starting counts together with those of the chosen sentences.
//
// A word may have only part of a label, as when a corpus with UPOS alone is added
// to one with both tagsets. Such words are first left out. A model of the rest
// then supplies their missing parts, and everything is counted again.
func (t *Trainer) count(chosen func(sentence int) bool) (*counts.Counts, error) {
	partial, err := t.store.PartialLabels()
	if err != nil {
		return nil, cmp.Or(t.err, err)
	}
	// countWith counts the sentences, with the partial labels replaced.
	countWith := func(replacements func(s *corpus.Sentence) []corpus.Token) (*counts.Counts, error) {
		c, err := t.startingCounts()
		if err != nil {
			return nil, err
		}
		isPartial := func(w corpus.Token) bool { return partial[w.Tags] }
		for n, s := range t.store.All() {
			if !chosen(n) {
				continue
			}
			if len(partial) > 0 && slices.ContainsFunc(s.Tokens, isPartial) {
				for i, w := range replacements(s) {
					if isPartial(s.Tokens[i]) {
						s.Tokens[i].Tags = w.Tags
					}
				}
			}
			c.Add(s)
		}
		if c = c.Sorted(); len(c.Labels.List) == 1 {
			return nil, errors.New("no tagged words to learn from")
		} else if len(c.Labels.List) > MaxLabels+1 {
			return nil, label.ErrTooMany
		}
		return c, nil
	}
	c, err := countWith(func(s *corpus.Sentence) []corpus.Token { return make([]corpus.Token, len(s.Tokens)) })
	if err != nil || len(partial) == 0 {
		return c, err
	}
	tagger := taggerOf(tables.Build(c, t.settings), Options{KeepTags: true})
	return countWith(func(s *corpus.Sentence) []corpus.Token {
		completed := s.Clone()
		tagger.Tag(&completed)
		return completed.Tokens
	})
}

// taggerOf returns a Tagger for tables that are not yet part of a model.
func taggerOf(t *tables.Tables, o Options) *Tagger { return (&Model{tables: t}).NewTagger(o) }
