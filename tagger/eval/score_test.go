package eval

import (
	"flag"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func pairOf(t *testing.T, gold, system []corpus.Sentence) *Alignment {
	t.Helper()
	a, err := Pair(gold, system)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func equal[T any](t *testing.T, name string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", name, got, want)
	}
}

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

func TestScore(t *testing.T) {
	gold := parse("the/D dog/N barks/V | the/D cat/N naps/V | a/D yak/N")
	system := parse("the/D dog/N barks/N | the/D cat/N naps/V a/D yak/A")
	// Of the labels of barks the commonest is V, but the commonest tag is N.
	training := parse("the/D dog/N barks/N barks/N | a/D cat/N dog/N barks/N barks/N | barks/V barks/V barks/V")
	for i := range training[1].Tokens {
		training[0].Tokens[i%4].XPOS, training[1].Tokens[i].XPOS, training[2].Tokens[i%3].XPOS = "1", "2", "3"
	}
	m, err := train(t.Context(), training)
	if err != nil {
		t.Fatal(err)
	}
	report := Score(pairOf(t, gold, system), m, corpus.UPOS)
	r := report.UPOS

	equal(t, "report", *report, Report{Words: 8, Sentences: 3, UPOS: r})
	equal(t, "accuracy, F1, sentences", []float64{r.Accuracy, r.F1, r.Sentence}, []float64{0.75, 0.75, 1. / 3})
	equal(t, "known", *r.Known, Share{6, 5, 5. / 6})
	equal(t, "unknown", *r.Unknown, Share{2, 1, 0.5})
	equal(t, "ambiguous", *r.Ambiguous, Share{1, 0, 0})
	equal(t, "baseline", *r.Baseline, Share{8, 6, 0.75}) // wrong on barks and naps
	equal(t, "calibration", r.Calibration, nil)
	equal(t, "tags", r.Tags, []TagScore{
		{"D", 3, 3, 1, 1, 1},
		{"N", 3, 3, 2. / 3, 2. / 3, 2. / 3},
		{"V", 2, 1, 1, 0.5, 2. / 3},
		{"A", 0, 1, 0, 0, 0},
	})
	equal(t, "confusions", r.Confusions, []Confusion{
		{"N", "A", 1, []string{"yak"}},
		{"V", "N", 1, []string{"barks"}},
	})
	equal(t, "mistake", r.Mistakes[1], Mistake{Position{2, 1}, "sentence 3, word 2", "a", "yak", "", "N", "A"})
}

func TestScoreRaw(t *testing.T) {
	a, err := Align(parse("du=de/A+le/D pain/N | ici/R"), parse("du/D pain/N ici/N"))
	if err != nil {
		t.Fatal(err)
	}
	r := Score(a, nil, corpus.UPOS)
	equal(t, "segmentation", *r.Segmentation, Segmentation{1, 4. / 7, 0})
	equal(t, "accuracy and F1", []float64{r.UPOS.Accuracy, r.UPOS.F1}, []float64{0.5, 2. / 7})
	equal(t, "mistakes and confusions", []int{len(r.UPOS.Mistakes), len(r.UPOS.Confusions)}, []int{3, 1})
}

func TestFeaturesAreASet(t *testing.T) {
	gold, system := parse("a b c d"), parse("a b c d")
	gold[0].Tokens[0].Feats, system[0].Tokens[0].Feats = "Case=Nom|Number=Sing", "Number=Sing|Case=Nom"
	system[0].Tokens[1].Feats = "Case=Nom"
	equal(t, "counts", pairOf(t, gold, system).Tags(corpus.Feats), Counts{4, 4, 3})
}

func TestCalibration(t *testing.T) {
	// Eight words at 0.95 are all right; of two at 0.65 and 0.61, the second is wrong.
	gold, system := parse(strings.Repeat("w/X ", 9)+"w/Y"), parse(strings.Repeat("w/X ", 10))
	for _, p := range []float64{.95, .95, .95, .95, .95, .95, .95, .95, .65, .61} {
		system[0].Estimates = append(system[0].Estimates, corpus.Estimate{
			Choices: []corpus.Choice{{Tags: corpus.Tags{UPOS: "X"}, Probability: p}},
		})
	}
	c := Score(pairOf(t, gold, system), nil, corpus.UPOS).UPOS.Calibration
	near(t, "error", c.Error, 0.8*0.05+0.2*0.13, 1e-12)
	equal(t, "top 90%", c.Top90, 1)
	equal(t, "bins", len(c.Bins), 2)
}

// oneWordSentences returns a sentence for each letter, which is its word's tag.
func oneWordSentences(tags string) []corpus.Sentence {
	return parse("w/" + strings.Join(strings.Split(tags, ""), " | w/"))
}

func TestIntervalAgreesWithNormalApproximation(t *testing.T) {
	for _, n := range []int{1000, 20_000} {
		gold, system := oneWordSentences(strings.Repeat("X", n)), oneWordSentences(strings.Repeat("XXXXY", n/5))
		interval := Score(pairOf(t, gold, system), nil, corpus.UPOS).UPOS.Interval
		margin := 1.96 * math.Sqrt(0.8*0.2/float64(n))
		near(t, "low end", interval[0], 0.8-margin, margin/8)
		near(t, "high end", interval[1], 0.8+margin, margin/8)
	}
}

func TestCompareAgreesWithSignTest(t *testing.T) {
	gold := oneWordSentences("XXXXXXXXXXXX")
	result := func(gold []corpus.Sentence, tags string) *Result {
		return Score(pairOf(t, gold, oneWordSentences(tags)), nil, corpus.UPOS).UPOS
	}
	first := result(gold, "XXXXXXXXYYXY")
	d, _ := Compare(first, result(gold, "YYYYYYYYXXXY"))
	near(t, "difference", d.Value, 0.5, 1e-12)
	near(t, "p for 8 wins to 2", d.P, 2*(1+10+45)/1024., 0.01)
	d, _ = Compare(first, first)
	equal(t, "a system against itself", d, Difference{P: 1})
	for _, other := range []*Result{result(gold[:2], "XY"), nil} {
		if _, err := Compare(first, other); err == nil {
			t.Error("results on different gold sentences are compared")
		}
	}
}

func TestSpread(t *testing.T) {
	equal(t, "spread", *spread([]float64{1, 0.5, 0}), Spread{0.5, 0.5, []float64{1, 0.5, 0}})
}

func TestLemmas(t *testing.T) {
	gold, system := parse("Dogs/N were/V goes/X barking/V"), parse("Dogs/N were/V goes/X barking/V")
	for i, lemmas := range [][2]string{{"dog", "Dog"}, {"be", "be"}, {"", "go"}, {"bark", ""}} {
		gold[0].Tokens[i].Lemma, system[0].Tokens[i].Lemma = lemmas[0], lemmas[1]
	}
	equal(t, "accuracy, with case counted and no gold lemma always right", Score(pairOf(t, gold, system), nil).Lemma.Accuracy, 0.5)
}
