package tagger

import (
	"maps"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/morph"
	"github.com/hmmtag/hmmtag/tagger/internal/store"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/training"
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
	// Feats has no effect: features are learned whenever the corpus has them.
	Feats bool
	// About is kept in the model, to say where it came from.
	About string
}

// A Trainer makes a model from the sentences that are added to it.
type Trainer struct {
	options TrainOptions
	start   sources // of the base and the lexicon. Add changes only the tokenizer's learner
	store   store.Store
	err     error // the first, which every later call returns
}

// NewTrainer returns a Trainer with no sentences.
func NewTrainer(o TrainOptions) *Trainer {
	t := &Trainer{options: o, start: sources{counts.New(), morph.Counts{}, new(tokenize.Learner)}}
	if o.Base != nil {
		t.store.Base = o.Base.tables.Labels
		if t.start, t.err = readSources(o.Base.file); t.err != nil {
			return t
		}
	} else if o.CutLike != nil {
		t.err = o.CutLike.file.Get(learnerPart(t.start.learner))
	}
	t.start.learner.AddLexicon(o.Lexicon)
	for _, e := range o.Lexicon {
		if e.Tags != (corpus.Tags{}) {
			t.start.counts.List(e.Word, e.Tags)
		}
		t.start.morph.List(e)
	}
	return t
}

// Add adds a tagged sentence, and keeps no reference to it. Some of its words
// may lack some or all of their tags. Lemmas and features are learned from the
// words that have them.
func (t *Trainer) Add(s *corpus.Sentence) error {
	if t.err == nil && len(s.Tokens) > 0 {
		t.err = t.store.Add(s, false)
		t.start.learner.Add(s)
	}
	return t.err
}

// AddPredicted adds a sentence that another tagger has labelled, of which there
// may be millions. Its tags and features are learned, but for the rarest. So are its
// cuts, if the sentences added so far are in a script without spaces.
func (t *Trainer) AddPredicted(s *corpus.Sentence) error {
	if t.err == nil && len(s.Tokens) > 0 {
		t.err = t.store.Add(s, true)
		t.start.learner.AddPredicted(s)
	}
	return t.err
}

// DroppedXPOS reports whether the sentences have so many XPOS tags, past
// [MaxLabels], that the model will have UPOS tags alone.
func (t *Trainer) DroppedXPOS() bool { return t.store.DroppedXPOS }

// Model returns the model that the sentences so far give.
func (t *Trainer) Model() (*Model, error) {
	return t.build(func(func() *tokenize.Tokenizer) (trained, error) { return t.count(nil) })
}

// count learns tags from the stored sentences, but for those with the given numbers.
func (t *Trainer) count(skip map[int]bool) (result trained, err error) {
	j := t.job()
	j.Skip = skip
	result.tables, result.counts, err = j.Run()
	return result, err
}

func (t *Trainer) job() *training.Job {
	j := &training.Job{Store: &t.store, Start: t.start.counts, NewLexicon: len(t.options.Lexicon) > 0, Settings: tables.DefaultSettings()}
	if base := t.options.Base; base != nil {
		j.Base, j.BaseWords, j.Settings.Smoothing = base.tables, base.header.Tagged, base.header.Smoothing
	}
	return j
}

// trained holds the part of a model that gives tags.
type trained struct {
	tables   *tables.Tables
	counts   *counts.Counts // that they were built from
	untagged int            // the words that Baum-Welch learned from
}

// build returns a model whose tags are learned by trainTags. The tokenizer, lemmas
// and features are learned meanwhile.
func (t *Trainer) build(trainTags func(tokenizer func() *tokenize.Tokenizer) (trained, error)) (*Model, error) {
	if t.err != nil {
		return nil, t.err
	}
	job := t.job()
	if err := job.CompleteLabels(); err != nil {
		return nil, err
	}
	m := Model{header: header{About: t.options.About, Tagged: t.store.Tagged()}, morph: new(morph.Model)}
	if base := t.options.Base; base != nil {
		m.header.About = strings.TrimSpace(m.header.About + "\n\n" + base.header.About)
		m.header.Tagged, m.header.Untagged, m.morph = m.header.Tagged+base.header.Tagged, base.header.Untagged, base.morph
	}
	s := sources{morph: maps.Clone(t.start.morph), learner: t.start.learner}
	tokenizer := sync.OnceValue(s.learner.Tokenizer)
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() { m.tokenizer = tokenizer() })
	meanwhile.Go(func() {
		s.morph.AddPredicted(t.store.ModelLabelled())
		m.morph = morph.Train(m.morph, s.morph, t.store.Annotated(), job.IsCorrection())
	})
	tags, err := trainTags(tokenizer)
	if meanwhile.Wait(); err != nil {
		return nil, err
	}
	m.tables, s.counts = tags.tables, tags.counts
	m.header.Untagged += tags.untagged
	return m.assemble(s)
}
