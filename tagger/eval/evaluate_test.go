package eval

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func read(t testing.TB, format corpus.Format, text string) []corpus.Sentence {
	t.Helper()
	sentences, err := corpus.NewReader(strings.NewReader(text), corpus.ReadOptions{Name: "gold", Format: format}).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return sentences
}

func modelOf(t *testing.T, sentences []corpus.Sentence) *tagger.Model {
	t.Helper()
	m, err := train(t.Context(), sentences)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// longGold has several parts, and ends some sentences where no tokenizer would.
func longGold(t *testing.T) []corpus.Sentence {
	random := rand.New(rand.NewPCG(1, 1))
	words := strings.Fields("The/DET dog/NOUN barks/VERB barks/NOUN well-worn/ADJ U.S./PROPN")
	var text strings.Builder
	for range 3 * partWords / 5 {
		for range 1 + random.IntN(8) {
			text.WriteString(words[random.IntN(len(words))] + " ")
		}
		text.WriteString([]string{"\n", "./PUNCT\n", "!/PUNCT\n"}[random.IntN(3)])
	}
	return read(t, corpus.Slash, text.String())
}

// The oracle tags and aligns the whole corpus at once.
func TestPartsScoreAsTheWhole(t *testing.T) {
	gold := longGold(t)
	m := modelOf(t, gold[:3])
	for _, raw := range []bool{false, true} {
		var tagged []corpus.Sentence
		for i := range gold {
			tagged = append(tagged, gold[i].Clone())
		}
		if raw {
			tagged = m.Tag(RawText(gold))
		}
		tagAll(system{model: m}.newTaggers(Options{}), tagged)
		a, err := align(layOut(gold, 0), layOut(tagged, 0), raw)
		if err != nil {
			t.Fatal(err)
		}
		want := Score(a, m, corpus.UPOS)
		got, err := Model(t.Context(), InMemory("gold", gold), m, Options{Raw: raw, Mistakes: true})
		if err != nil {
			t.Fatal(err)
		}
		if got.Notes = nil; !reflect.DeepEqual(got, want) || want.UPOS.F1 == 1 {
			t.Errorf("raw %v: the parts give F1 %v and %+v, the whole %v and %+v", raw, got.UPOS.F1, got.Segmentation, want.UPOS.F1, want.Segmentation)
		}
	}
}

func TestAnEarlyEndIsNoticed(t *testing.T) {
	all := oneWordSentences(strings.Repeat("X", partWords+1))
	long, short := InMemory("long", all), InMemory("short", all[:partWords])
	for _, o := range []Options{{}, {Raw: true}} {
		for _, sides := range [][2]Corpus{{long, short}, {short, long}} {
			_, err := Predicted(t.Context(), sides[0], sides[1], o)
			if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("sentence %d, word 1 is the end", partWords)) {
				t.Errorf("got %v", err)
			}
		}
	}
}

func TestGoldDoesNotLeak(t *testing.T) {
	m := modelOf(t, parse("dogs/NOUN"))
	gold := read(t, corpus.CoNLLU, "1\tdogs\tdog\tNOUN\tNNS\tNumber=Plur\t_\t_\t_\t_\n\n")
	r, err := Model(t.Context(), InMemory("gold", gold), m, Options{})
	if err != nil || len(r.Results()) != 1 || len(r.Skipped) != 3 {
		t.Errorf("a model of UPOS alone gives %+v, %v", r, err)
	}
}

func TestEitherTagIsRight(t *testing.T) {
	gold, predicted := read(t, corpus.Slash, "a/DT fun/JJ|NN day/JJ|NN"), read(t, corpus.Slash, "a/DT fun/NN day/VB")
	r, err := Predicted(t.Context(), InMemory("gold", gold), InMemory("other", predicted), Options{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "accuracy", r.XPOS.Accuracy, 2./3)
}
