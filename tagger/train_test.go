package tagger_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

func TestGoingOnEqualsTrainingAtOnce(t *testing.T) {
	all := farm(t)
	saved := must(train(t, tagger.TrainOptions{}, all[:5]).MarshalBinary())(t)
	twice := train(t, tagger.TrainOptions{Base: must(tagger.Decode(saved))(t)}, all[5:]).NewTagger(tagger.Options{})
	slices.Reverse(all)
	once := train(t, tagger.TrainOptions{}, all).NewTagger(tagger.Options{})
	for _, s := range append(all, parse("Unseen goats graze")...) {
		if a, b := once.LogLikelihood(&s), twice.LogLikelihood(&s); a != b {
			t.Errorf("%v scores %v and %v", s.Tokens, a, b)
		}
	}
}

func TestOddCorporaTrain(t *testing.T) {
	url := "http://example.org/" + strings.Repeat("a", 500)
	long := parse(strings.Repeat("a/DET cat/NOUN ", 10_000))
	wantTags(t, train(t, tagger.TrainOptions{}, parse("dogs/NOUN bark/VERB ./PUNCT")), corpus.UPOS, "dogs bark.", "NOUN VERB PUNCT")
	wantTags(t, train(t, tagger.TrainOptions{}, parse("x/X")), corpus.UPOS, "any words", "X X")
	wantTags(t, train(t, tagger.TrainOptions{}, long), corpus.UPOS, "a cat", "DET NOUN")
	long[0].Tokens[0] = corpus.Token{Text: url, Tags: corpus.Tags{UPOS: "X"}}
	wantTags(t, train(t, tagger.TrainOptions{}, long), corpus.UPOS, url+" cat", "X NOUN")

	_, err := trainerOf(t, tagger.TrainOptions{}, parse("no tags")).Model()
	wantError(t, err, "no tagged words")
}

func TestMostLabels(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a large model")
	}
	var lines []string
	for i := range tagger.MaxLabels {
		word := func(i int) string {
			return fmt.Sprintf("%c%c//T%d ", 0x4e00+i%tagger.MaxLabels/64, 0x4e00+i%64, i%tagger.MaxLabels)
		}
		lines = append(lines, word(i)+word(i*7)+word(i+1))
	}
	trainer := trainerOf(t, tagger.TrainOptions{}, parse(lines...))
	m := must(trainer.Model())(t)
	if s := parse(lines[9])[0]; m.TagWords([]string{s.Tokens[0].Text, s.Tokens[1].Text, s.Tokens[2].Text})[1].XPOS != "T63" {
		t.Error("a word of the corpus has lost its tag")
	}
	if size := len(must(m.MarshalBinary())(t)); size > 6*tagger.MaxLabels*tagger.MaxLabels {
		t.Errorf("the model takes %d bytes", size)
	}
	wantError(t, trainer.Add(&parse("one//more")[0]), "more than 4096")
}

func TestOneTagsetIsCompletedFromTheOther(t *testing.T) {
	m := train(t, tagger.TrainOptions{}, parse(
		"the/DET cats/NOUN sleep/VERB",
		"the/DET/DT dogs/NOUN/NNS bark/VERB/VBP", "the//DT hens//NNS peck//VBP"))
	if got := m.Labels(); len(got) != 3 {
		t.Errorf("labels are %v", got)
	}
	for _, word := range []string{"cats", "hens"} {
		if got := m.Lookup(word); len(got) != 1 || got[0] != (tagger.LabelCount{Tags: corpus.Tags{UPOS: "NOUN", XPOS: "NNS"}, Count: 1}) {
			t.Errorf("%s was counted as %v", word, got)
		}
	}
	_, err := trainerOf(t, tagger.TrainOptions{Base: m}, parse("the//at dog//nn")).Model()
	wantError(t, err, "different tagsets")
}

// The words of the base would have no tag in a tagset that came later.
func TestBaseGainsNoTagset(t *testing.T) {
	on := func(base, added string) (*tagger.Model, error) {
		return trainerOf(t, tagger.TrainOptions{Base: train(t, tagger.TrainOptions{}, parse(base))}, parse(added)).Model()
	}
	m := must(on("dogs/NOUN bark/VERB", "hens/NOUN/NNS peck/VERB/VBP"))(t)
	if got := m.Labels(); !slices.Equal(got, []corpus.Tags{{UPOS: "NOUN"}, {UPOS: "VERB"}}) {
		t.Errorf("labels are %v", got)
	}
	m = must(on("dogs//NOUN and//CONJ cats//NOUN", "hens/NOUN"))(t)
	if got := m.Labels(); !slices.Equal(got, []corpus.Tags{{XPOS: "NOUN"}, {XPOS: "CONJ"}}) {
		t.Errorf("labels are %v", got)
	}
	for _, added := range []string{"hens/NOUN", "hens/NOUN/NNS"} {
		_, err := on("dogs//NNS bark//VBP", added)
		wantError(t, err, "different tagsets")
	}
}

func TestFeaturesAndLemmas(t *testing.T) {
	m := train(t, tagger.TrainOptions{}, parse(
		"The/DET//the cats/NOUN//cat/Number=Plur purr/VERB//purr", "Hens/NOUN//hen/Number=Plur sleep/VERB//sleep",
		"Rome/PROPN//Rome sleeps/VERB//sleep", "The/DET//the cow/NOUN//cow/Number=Sing"))
	m = train(t, tagger.TrainOptions{Base: must(tagger.Decode(must(m.MarshalBinary())(t)))(t)}, parse("The/DET cow/NOUN"))
	for _, c := range []struct {
		options     tagger.Options
		given, want string
	}{
		{tagger.Options{}, "The///gold/Gold=Yes goats purr", "the/ goat/Number=Plur purr/"},
		{tagger.Options{}, "The cow", "the/ cow/Number=Sing"},
		{tagger.Options{KeepTags: true}, "The/DET//gold/Gold=Yes goats", "gold/Gold=Yes goat/Number=Plur"},
		{tagger.Options{TagsOnly: true}, "The goats", "/ /"},
	} {
		s := parse(c.given)[0]
		m.NewTagger(c.options).Tag(&s)
		var got []string
		for _, w := range s.Tokens {
			got = append(got, w.Lemma+"/"+w.Feats)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s with %+v gives %v, want %s", c.given, c.options, got, c.want)
		}
	}
	if m := train(t, tagger.TrainOptions{}, farm(t)); m.HasLemmas() || len(m.Tagsets()) != 1 {
		t.Errorf("a corpus of tags alone gave lemmas, or the tagsets %v", m.Tagsets())
	}
}

func TestALargeBaseTakesALexiconAndPredictedText(t *testing.T) {
	sentences := slices.Repeat(farm(t), 20)
	entry := func(word, upos string) corpus.Entry { return corpus.Entry{Word: word, Tags: corpus.Tags{UPOS: upos}} }
	old, added := []corpus.Entry{entry("dog", "NOUN"), entry("hens", "NOUN"), entry("gate", "NOUN"), entry("yak", "NOUN")}, []corpus.Entry{entry("aaa", "ADV")}
	base, s := train(t, tagger.TrainOptions{Lexicon: old}, sentences), parse("yak")[0]
	trainer := tagger.NewTrainer(tagger.TrainOptions{Base: base, Lexicon: added})
	if err := trainer.AddPredicted(&parse("zzz/NOUN")[0]); err != nil {
		t.Fatal(err)
	}
	guess := func(m *tagger.Model) float64 {
		return m.NewTagger(tagger.Options{}).Explain(&s)[0].Candidates[0].Emission
	}
	if got, want := guess(must(trainer.Model())(t)), guess(train(t, tagger.TrainOptions{Lexicon: append(old, added...)}, sentences)); got != want {
		t.Errorf("a listed word weighs %v, and %v when all is trained at once", got, want)
	}
}

func TestPredictedFeaturesAreLearned(t *testing.T) {
	trainer := trainerOf(t, tagger.TrainOptions{}, parse("la/DET///Gender=Fem casa/NOUN///Gender=Fem", "el/DET///Gender=Masc libro/NOUN///Gender=Masc"))
	for _, s := range parse("mano/NOUN///Gender=Fem", "mano/NOUN///Gender=Fem", "metro/NOUN///Gender=Fem") {
		if err := trainer.AddPredicted(&s); err != nil {
			t.Fatal(err)
		}
	}
	m := must(trainer.Model())(t)
	wantTags(t, m, corpus.Feats, "la mano", "Gender=Fem Gender=Fem")
	wantTags(t, m, corpus.Feats, "el metro", "Gender=Masc Gender=Masc") // one sighting is not trusted
}

func TestTooManyXPOSTags(t *testing.T) {
	var lines []string
	for i := range tagger.MaxLabels {
		lines = append(lines, fmt.Sprintf("the/DET/art dog/NOUN/n%d", i))
	}
	trainer := trainerOf(t, tagger.TrainOptions{}, parse(lines...))
	if got := must(trainer.Model())(t).Labels(); !trainer.DroppedXPOS() || !slices.Equal(got, []corpus.Tags{{UPOS: "DET"}, {UPOS: "NOUN"}}) {
		t.Errorf("labels are %v", got)
	}
}

// Each sentence goes against what the English model has counted, some of it
// thousands of times.
func TestAHandfulOfSentencesTeachesALargeModel(t *testing.T) {
	if testing.Short() {
		t.Skip("rebuilds a large model")
	}
	lessons := parse(
		"We/PRON/PRP use/VERB/VBP go/PROPN/NNP/Go at/ADP/IN work/NOUN/NN ./PUNCT/.",
		"The/DET/DT people/PROPN/NNP table/NOUN/NN is/AUX/VBZ empty/ADJ/JJ ./PUNCT/.",
		"The/DET/DT data/NOUN/NNS/datum are/AUX/VBP ready/ADJ/JJ ./PUNCT/.",
		"They/PRON/PRP will/AUX/MD water/X/FW it/PRON/PRP ./PUNCT/.",
		"Then/ADV/RB we/PRON/PRP can/VERB/VBP fish/NOUN/NN ./PUNCT/.")
	m := train(t, tagger.TrainOptions{Base: models.English()}, lessons)
	for _, want := range lessons {
		got := want.Clone()
		m.NewTagger(tagger.Options{}).Tag(&got)
		for i, w := range want.Tokens {
			if g := got.Tokens[i]; g.UPOS != w.UPOS || g.XPOS != w.XPOS || w.Lemma != "" && g.Lemma != w.Lemma {
				t.Errorf("got %+v, want %+v", g, w)
			}
		}
	}
	wantTags(t, m, corpus.UPOS, "You can go and give the people some water.", "PRON AUX VERB CCONJ VERB DET NOUN DET NOUN PUNCT")
}

func TestRefineLearnsWordsAndIsRepeatable(t *testing.T) {
	refine := func() *tagger.Model {
		return must(trainerOf(t, tagger.TrainOptions{}, farm(t)).Refine(t.Context(), farmText(t), tagger.RefineOptions{}))(t)
	}
	m := refine()
	if got := m.Lookup("goat"); len(got) == 0 || got[0].UPOS != "NOUN" {
		t.Errorf("goat was learned as %v", got)
	}
	data := must(m.MarshalBinary())(t)
	if !bytes.Equal(data, must(refine().MarshalBinary())(t)) {
		t.Error("two runs gave different models")
	}
	again := train(t, tagger.TrainOptions{Base: must(tagger.Decode(data))(t)}, nil)
	if a, b := m.Lookup("goat"), again.Lookup("goat"); !slices.Equal(a, b) {
		t.Errorf("going on from the model changed %v to %v", a, b)
	}
}

// The text pulls "blick" towards NOUN, which the dev file says is wrong.
func TestRefineKeepsTheStartIfItIsBest(t *testing.T) {
	dev := parse("They/PRON can/AUX blick/VERB ./PUNCT")
	var best []int
	m := must(trainerOf(t, tagger.TrainOptions{}, farm(t)).Refine(t.Context(), textOf(strings.Repeat("She feeds the blick. ", 2000)),
		tagger.RefineOptions{Dev: dev, Progress: func(it tagger.Iteration) {
			if it.Best {
				best = append(best, it.N)
			}
		}}))(t)
	if !slices.Equal(best, []int{0}) || len(m.Lookup("blick")) != 0 {
		t.Errorf("iterations %v were best, and blick is %v", best, m.Lookup("blick"))
	}
}

func TestGivenTagsConstrainRefining(t *testing.T) {
	for _, given := range []string{"AUX", "DET"} {
		sentences := append(farm(t), parse(slices.Repeat([]string{"they zo/" + given + " blick"}, 5)...)...)
		sentences = append(sentences, parse("they/PRON zo/AUX sleep/VERB", "feeds/VERB zo/DET hens/NOUN")...)
		m := must(trainerOf(t, tagger.TrainOptions{}, sentences).Refine(t.Context(), nil, tagger.RefineOptions{}))(t)
		if got, want := m.Lookup("blick"), map[string]string{"AUX": "VERB", "DET": "NOUN"}[given]; len(got) == 0 || got[0].UPOS != want {
			t.Errorf("after %s, blick is %v, want %s", given, got, want)
		}
	}
}

// Wherever its gaps and its tags lie, a corpus that is large enough to have
// sentences held out must leave something on both sides.
func TestHoldingOutSuitsAnyGaps(t *testing.T) {
	whole := slices.Repeat([]string{"the/DET dog/NOUN barks/VERB"}, 900)
	corpora := map[string][]string{
		"few tags":            append(whole[:4:4], slices.Repeat([]string{"the dog barks"}, 900)...),
		"every fifth is bare": slices.Repeat(append(whole[:4:4], "the dog barks"), 250),
	}
	for at := range 5 {
		corpora[fmt.Sprint("one gap in sentence ", at)] = slices.Insert(slices.Clone(whole), at, "the/DET cat barks/VERB")
	}
	for name, lines := range corpora {
		heldOut := 0
		_, err := trainerOf(t, tagger.TrainOptions{}, parse(lines...)).Refine(t.Context(), nil,
			tagger.RefineOptions{Progress: func(it tagger.Iteration) { heldOut = it.HeldOut }})
		if err != nil || (heldOut > 0) != (name != "few tags") {
			t.Errorf("%s: %d tags held out, and error %v", name, heldOut, err)
		}
	}
}

func TestTextThatCannotBeReadAgain(t *testing.T) {
	once := func() tagger.Text {
		text := farmText(t)
		return func(tokenizer corpus.Tokenizer, visit func(*corpus.Sentence) error) error {
			defer func() { text = textOf("") }()
			return text(tokenizer, visit)
		}
	}
	_, err := tagger.NewTrainer(tagger.TrainOptions{}).Induce(t.Context(), once(), 3, tagger.RefineOptions{})
	wantError(t, err, "the same each time")
	_, err = trainerOf(t, tagger.TrainOptions{}, farm(t)).Refine(t.Context(), once(), tagger.RefineOptions{Iterations: 2})
	wantError(t, err, "the same each time")
}

func TestRefineFromLexicon(t *testing.T) {
	var lexicon []corpus.Entry
	var text strings.Builder
	for _, s := range farm(t) {
		for _, w := range s.Tokens {
			lexicon = append(lexicon, corpus.Entry{Word: w.Text, Tags: w.Tags})
			text.WriteString(w.Text + " ")
		}
		text.WriteString("\n\n")
	}
	last := math.Inf(-1)
	m := must(tagger.NewTrainer(tagger.TrainOptions{Lexicon: lexicon}).Refine(t.Context(), textOf(text.String()),
		tagger.RefineOptions{Iterations: 2, Progress: func(it tagger.Iteration) {
			if it.N > 0 {
				if it.LogLikelihood <= last {
					t.Errorf("iteration %d lowered the log-likelihood", it.N)
				}
				last = it.LogLikelihood
			}
		}}))(t)
	wantTags(t, m, corpus.UPOS, "The fish walks to the plant.", "DET NOUN VERB ADP DET NOUN PUNCT")
}

func TestOddLexicons(t *testing.T) {
	learn := func(lexicon ...corpus.Entry) (*tagger.Model, error) {
		return tagger.NewTrainer(tagger.TrainOptions{Lexicon: lexicon}).Refine(t.Context(), farmText(t), tagger.RefineOptions{})
	}
	_, err := learn(corpus.Entry{Word: "the"}, corpus.Entry{Word: "hens", Tags: corpus.Tags{Feats: "Number=Plur"}})
	wantError(t, err, "no UPOS or XPOS tags")

	// No tag has enough of the only word for the guesser to learn from it.
	var spread []corpus.Entry
	for tag := range strings.SplitSeq("ABCDEFGHIJKL", "") {
		spread = append(spread, corpus.Entry{Word: "the", Tags: corpus.Tags{XPOS: tag}})
	}
	m := must(tagger.Decode(must(must(learn(spread...))(t).MarshalBinary())(t)))(t)
	wantTags(t, m, corpus.XPOS, "unseen words", "A A")
}

func TestInduce(t *testing.T) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintln(&text, []string{"the", "a"}[i%2], []string{"dog", "cat", "hen"}[i%3], []string{"runs", "eats", "sits", "naps", "digs"}[i%5]+"\n")
	}
	var accuracy float64
	m := must(tagger.NewTrainer(tagger.TrainOptions{}).Induce(t.Context(), textOf(text.String()), 3, tagger.RefineOptions{
		Dev:      parse("the/DET dog/NOUN runs/VERB", "a/DET cat/NOUN eats/VERB", "a/DET hen/NOUN digs/VERB"),
		Progress: func(it tagger.Iteration) { accuracy = it.Accuracy },
	}))(t)
	if words := m.TypicalWords(corpus.XPOS, 9); accuracy != 1 || len(words) != 3 {
		t.Errorf("accuracy %v, with classes %v", accuracy, words)
	}
}

func TestRefineErrors(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := trainerOf(t, tagger.TrainOptions{}, farm(t)).Refine(cancelled, farmText(t), tagger.RefineOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
	_, err := tagger.NewTrainer(tagger.TrainOptions{}).Refine(t.Context(), farmText(t), tagger.RefineOptions{})
	wantError(t, err, "nothing to start from")
	_, err = trainerOf(t, tagger.TrainOptions{}, farm(t)).Refine(t.Context(), textOf(""), tagger.RefineOptions{})
	wantError(t, err, "no untagged words")
	_, err = tagger.NewTrainer(tagger.TrainOptions{Base: models.English()}).Induce(t.Context(), farmText(t), 5, tagger.RefineOptions{})
	wantError(t, err, "untagged text alone")
}
