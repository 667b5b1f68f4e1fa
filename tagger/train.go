package tagger

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
)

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
	options TrainOptions
	store   store
	habits  tokenize.Learner
	err     error // from reading the base
}

// NewTrainer returns a Trainer with no sentences.
func NewTrainer(o TrainOptions) *Trainer {
	t := &Trainer{options: o, store: store{base: o.Base}}
	if like := cmp.Or(o.Base, o.CutLike); like != nil && t.habits.UnmarshalBinary(like.habits) != nil {
		t.err = errDamaged
	}
	if o.Base != nil {
		if t.options.Feats = o.Base.has[corpus.Feats]; o.Feats && !t.options.Feats {
			t.err = errors.New("the base model has no morphological features to go on from")
		}
	}
	return t
}

var errTooManyLabels = fmt.Errorf("more than %d different labels; are words and tags the right way round?", MaxLabels)

// Add adds a tagged sentence, and keeps no reference to it. Some of its words
// may lack some or all of their tags.
func (t *Trainer) Add(s *corpus.Sentence) error {
	if t.err != nil || len(s.Tokens) == 0 {
		return t.err
	}
	t.store.add(s, t.options.Feats)
	t.habits.Add(s)
	labels := len(t.store.labels.list)
	for _, oneColumn := range []bool{false, true} {
		if _, ok := t.store.labels.of[storedLabel{oneColumn: oneColumn}]; ok {
			labels-- // to have no tags is not a label
		}
	}
	if labels > MaxLabels {
		t.err = errTooManyLabels
	}
	return t.err
}

// Model returns the model that the sentences so far give, by counting alone.
func (t *Trainer) Model() (*Model, error) {
	c, err := t.count(everySentence)
	if err != nil {
		return nil, err
	}
	return t.finish(build(c), c)
}

// finish adds what a built model needs to cut text and to be saved.
func (t *Trainer) finish(m *Model, c *counts) (*Model, error) {
	m.head.About, m.head.Tagged = t.options.About, t.store.tagged
	if base := t.options.Base; base != nil {
		m.head.About = strings.TrimSpace(m.head.About + "\n\n" + base.head.About)
		m.head.Tagged += base.head.Tagged
		m.head.Untagged += base.head.Untagged
	}
	m.tokenizer, m.counts = t.habits.Tokenizer(), c.tallies.encode()
	var err error
	m.habits, err = t.habits.MarshalBinary()
	return m, err
}

// start returns the counts of the base and the lexicon.
func (t *Trainer) start() (c *counts, err error) {
	if t.err != nil {
		return nil, t.err
	}
	c = newCounts()
	if t.options.Base != nil {
		if c, err = t.options.Base.recoverCounts(); err != nil {
			return nil, err
		}
	}
	for _, e := range t.options.Lexicon {
		c.list(string(fold(nil, e.Word)), e.Tags)
	}
	return c, nil
}

func everySentence(int) bool { return true }

// count returns the starting counts together with those of the chosen sentences.
//
// A word may have only part of a label, as when a corpus with UPOS alone is added
// to one with both tagsets. A model of the rest is then asked for the other part.
func (t *Trainer) count(chosen func(sentence int) bool) (*counts, error) {
	c, err := t.start()
	if err != nil {
		return nil, err
	}
	partial, err := t.partialLabels(c.labels.list)
	if err != nil {
		return nil, err
	}
	counter := counter{counts: c}
	for n, s := range t.store.all() {
		if chosen(n) {
			counter.add(s, partial)
		}
	}
	if len(partial) > 0 && len(c.labels.list) > 1 {
		tagger := build(c.sorted()).NewTagger(Options{KeepTags: true})
		if counter.counts, err = t.start(); err != nil {
			return nil, err
		}
		for n, s := range t.store.all() {
			if chosen(n) {
				complete(tagger, s, partial)
				counter.add(s, nil)
			}
		}
	}
	c = counter.sorted()
	if len(c.labels.list) == 1 {
		return nil, errors.New("no tagged words to learn from")
	} else if len(c.labels.list) > MaxLabels+1 {
		return nil, errTooManyLabels
	}
	return c, nil
}
