package tagger

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/store"
)

// A Method is a way to train.
type Method int

// The methods that [Trainer.Train] chooses among.
const (
	Counting Method = iota // as by [Trainer.Model]
	Refining               // as by [Trainer.Refine]
	Inducing               // as by [Trainer.Induce]
	Adapting               // refining, with [MethodOptions.Fallback] for a base
)

// MethodOptions control [Trainer.Train].
type MethodOptions struct {
	RefineOptions
	// Classes, if above 0, asks for so many word classes to be induced.
	Classes int
	// Fallback is used when there is no base and no tagged word, if the text is
	// in its language. It cuts the text, and is the base unless there are
	// Classes or a lexicon.
	Fallback *Model
	// Chosen, if set, is told the method before the work starts.
	Chosen func(Method)
}

// ErrNoStart says that untagged text came with nothing to learn its tags from.
var ErrNoStart = errors.New("the input has no tags")

// Train trains by the method that suits the sentences added so far and the
// untagged text, which may be nil.
func (t *Trainer) Train(ctx context.Context, text Text, o MethodOptions) (*Model, error) {
	gaps := 0
	for _, s := range t.store.All() {
		gaps += store.Gaps(s)
	}
	method := Refining
	switch {
	case t.err != nil:
		return nil, t.err
	case o.Classes > 0:
		method = Inducing
	case text == nil && gaps == 0:
		method = Counting
	}
	if text != nil && t.store.Words() == 0 && t.options.Base == nil && o.Fallback != nil {
		known, err := o.Fallback.knownShare(text)
		options, hasStart := t.options, method == Inducing || len(t.options.Lexicon) > 0
		switch {
		case err != nil:
			return nil, err
		case known >= minKnownShare && hasStart:
			options.CutLike = o.Fallback
		case known >= minKnownShare:
			options.Base, method = o.Fallback, Adapting
		case !hasStart:
			return nil, fmt.Errorf("%w, and the built-in model knows only %.0f%% of its words", ErrNoStart, 100*known)
		}
		t = NewTrainer(options)
	}
	if o.Chosen != nil {
		o.Chosen(method)
	}
	switch method {
	case Counting:
		return t.Model()
	case Inducing:
		return t.Induce(ctx, text, o.Classes, o.RefineOptions)
	}
	return t.Refine(ctx, text, o.RefineOptions)
}

const (
	sampleWords = 20_000
	// An English model knows nine words in ten of a technical text. It may have
	// met half of those of a French or Dutch one, but seldom.
	minKnownShare = 0.6
	minKnownRate  = 1e-6 // of the running words in training, for a word to count as known
)

// knownShare returns the share of the first words of a text that m knows.
func (m *Model) knownShare(text Text) (float64, error) {
	enough := errors.New("enough")
	var words, known float64
	err := text(m.tokenizer, func(s *corpus.Sentence) error {
		for _, w := range s.Tokens {
			if strings.ContainsFunc(w.Text, unicode.IsLetter) {
				words++
				if seen := m.Lookup(w.Text); len(seen) > 0 && seen[0].Count >= minKnownRate*float64(m.header.Tagged) {
					known++
				}
			}
		}
		if words >= sampleWords {
			return enough
		}
		return nil
	})
	if err != nil && !errors.Is(err, enough) {
		return 0, err
	}
	return known / max(words, 1), nil
}
