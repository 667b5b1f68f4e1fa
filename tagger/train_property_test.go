package tagger_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

var oddSentence = rapid.Custom(func(t *rapid.T) (s corpus.Sentence) {
	words := rapid.SampledFrom([]string{"", " ", "a b", "\xff", "a", "A", "dogs", "dog", ".", "-", "n't", "中文", "12", "\u00ad", "“"})
	tags := rapid.SampledFrom([]corpus.Tags{
		{}, {UPOS: "NOUN"}, {UPOS: "VERB"}, {XPOS: "NN"}, {Feats: "Number=Plur"},
		{UPOS: "NOUN", XPOS: "NN"}, {UPOS: "VERB", XPOS: "VB"}, {UPOS: "NOUN", XPOS: "NNS", Feats: "Number=Plur"},
	})
	for _, word := range rapid.SliceOfN(words, 0, 5).Draw(t, "words") {
		s.Tokens = append(s.Tokens, corpus.Token{Text: word, Tags: tags.Draw(t, "tags"), Lemma: words.Draw(t, "lemma")})
	}
	return s
})

// trainAnyhow trains in one of the three ways, on a little of everything.
func trainAnyhow(t *rapid.T, base *tagger.Model) (*tagger.Model, error) {
	o, some := tagger.TrainOptions{Base: base}, rapid.SliceOfN(oddSentence, 0, 3)
	raw := some.Draw(t, "text")
	text := func(_ corpus.Tokenizer, visit func(*corpus.Sentence) error) error {
		for i := range raw {
			if err := visit(&raw[i]); err != nil {
				return err
			}
		}
		return nil
	}
	if base == nil && rapid.Bool().Draw(t, "induce") {
		return tagger.NewTrainer(o).Induce(t.Context(), text, 3, tagger.RefineOptions{})
	}
	for _, w := range oddSentence.Draw(t, "lexicon").Tokens {
		o.Lexicon = append(o.Lexicon, corpus.Entry{Word: w.Text, Tags: w.Tags, Lemma: w.Lemma})
	}
	trainer := tagger.NewTrainer(o)
	for _, s := range some.Draw(t, "corpus") {
		if err := trainer.Add(&s); err != nil {
			return nil, err
		}
	}
	if rapid.Bool().Draw(t, "refine") {
		return trainer.Refine(t.Context(), text, tagger.RefineOptions{})
	}
	return trainer.Model()
}

// Training may refuse odd input. If it does not, the model must be sound, come
// back the same from its file, and serve as the base of the next.
func TestAnyTrainingGivesASoundModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var loaded *tagger.Model
		for range 3 {
			m, err := trainAnyhow(t, loaded)
			if err != nil {
				continue
			}
			data, err := m.MarshalBinary()
			if err != nil {
				t.Fatal(err)
			}
			if loaded, err = tagger.Decode(data); err != nil {
				t.Fatal(err)
			}
			if _, err := tagger.NewTrainer(tagger.TrainOptions{Base: loaded}).Model(); err != nil {
				t.Fatal(err)
			}
			s, keep := oddSentence.Draw(t, "sentence"), tagger.Options{KeepTags: true}
			before, after := m.NewTagger(keep).LogLikelihood(&s), loaded.NewTagger(keep).LogLikelihood(&s)
			reloaded := s.Clone()
			m.NewTagger(keep).Tag(&s)
			if loaded.NewTagger(keep).Tag(&reloaded); !slices.Equal(s.Tokens, reloaded.Tokens) {
				t.Fatalf("the words are %v, and %v after loading", s.Tokens, reloaded.Tokens)
			}
			if before != after || before > 0 || math.IsInf(before, -1) {
				t.Fatalf("the log-likelihood is %v, and %v after loading", before, after)
			}
		}
	})
}
