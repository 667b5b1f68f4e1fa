package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func TestConformFollowsTheMainTreebank(t *testing.T) {
	sentence := func(words string) (s corpus.Sentence) {
		for word := range strings.FieldsSeq(words) {
			f := strings.Split(word, "/")
			s.Tokens = append(s.Tokens, corpus.Token{Text: f[0], Tags: corpus.Tags{UPOS: f[1], XPOS: f[2]}})
		}
		return s
	}
	main := slices.Repeat([]corpus.Sentence{sentence("Er/PRON/PPER kam/VERB/VVFIN später/ADJ/ADJD")}, tellingCount)
	others := []corpus.Sentence{sentence("Sie/PRON/PRP ging/VERB/VBC später/ADV/RB")}
	if err := conform(others, main, tagsAndFeatures); err != nil {
		t.Fatal(err)
	}
	if want := sentence("Sie/PRON/PPER ging/VERB/VVFIN später/ADJ/ADJD"); !slices.Equal(others[0].Tokens, want.Tokens) {
		t.Errorf("got %v", others[0].Tokens)
	}
}

func TestFeaturesArePredictedOnlyWhereUsageDiffers(t *testing.T) {
	verbs := func(features string) usage {
		return usageOf([]corpus.Sentence{{Tokens: []corpus.Token{{Tags: corpus.Tags{UPOS: "VERB", Feats: features}}}}})
	}
	main, other := verbs("Tense=Past|VerbForm=Fin"), verbs("Aspect=Imp|Tense=Past")
	if got := mergeFeatures("VERB", "Aspect=Imp|Tense=Pres", "Tense=Past|VerbForm=Fin", main, other); got != "Tense=Pres|VerbForm=Fin" {
		t.Errorf("got %s", got)
	}
}
