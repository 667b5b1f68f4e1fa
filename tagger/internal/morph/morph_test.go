package morph

import (
	"flag"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

func TestAnyRuleMakesItsLemma(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	text := rapid.StringOfN(rapid.RuneFrom([]rune("abAB İıßéÉ中1\x00")), 1, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		word, lemma := text.Draw(t, "word"), text.Draw(t, "lemma")
		if got, _ := parseRule(ruleFor(word, lemma).String()).apply(word); got != lemma {
			t.Fatalf("got %q", got)
		}
	})
}

func TestRulesCarryOver(t *testing.T) {
	for _, c := range [][4]string{
		{"cities", "city", "Ponies", "pony"},
		{"gemacht", "machen", "gesagt", "sagen"},
		{"Hunde", "Hund", "TISCHE", "Tisch"},
		{"iPods", "iPod", "eBooks", "eBook"},
		{"went", "go", "walked", ""},
	} {
		if got, _ := ruleFor(c[0], c[1]).apply(c[2]); got != c[3] {
			t.Errorf("as %s is to %s, %s is to %q, want %q", c[0], c[1], c[2], got, c[3])
		}
	}
}

// The case of the noun shows only in its article, and that of the article only
// in the preposition before it.
func TestFeaturesAgree(t *testing.T) {
	var lines []string
	for noun := range strings.FieldsSeq("Frau Stadt Hand Wand Bank Nacht") {
		lines = append(lines, "mit/ADP der/DET///Case=Dat "+noun+"/NOUN///Case=Dat", "wegen/ADP der/DET///Case=Gen "+noun+"/NOUN///Case=Gen")
	}
	m := Train(new(Model), Counts{}, fixture.Parse(slices.Repeat(lines, 10)...), false)
	a, reader := m.NewAnalyser(), trainer{labels: map[corpus.Tags]*corpus.Tags{}}
	for preposition, want := range map[string]string{"mit": "Case=Dat", "wegen": "Case=Gen"} {
		words := reader.wordsOf(&fixture.Parse(preposition + "/ADP der/DET Kunst/NOUN")[0])
		if a.Analyse(words); words[0].Feats != "" || words[1].Feats != want || words[2].Feats != want {
			t.Errorf("after %s come %q and %q", preposition, words[1].Feats, words[2].Feats)
		}
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	m := Train(new(Model), Counts{}, fixture.Parse("dogs/NOUN//dog cats/NOUN//cat"), false)
	a, reader := m.NewAnalyser(), trainer{labels: map[corpus.Tags]*corpus.Tags{}}
	for n := range 3 * maxCacheSize / 1000 {
		stem := strings.Repeat("x", 1000) + strconv.Itoa(n)
		words := reader.wordsOf(&fixture.Parse("cats/NOUN " + stem + "s/NOUN")[0])
		if a.Analyse(words); words[0].Lemma != "cat" || words[1].Lemma != stem {
			t.Fatalf("sentence %d has the lemmas %q and %q", n, words[0].Lemma, words[1].Lemma)
		}
	}
	if kept := len(slices.DeleteFunc(a.entries, func(e *entry) bool { return e == nil })); kept > maxCacheSize/1000 {
		t.Errorf("the cache holds %d words of 1,000 letters", kept)
	}
}

func TestCountsComeBack(t *testing.T) {
	want, got := Counts{}, Counts{}
	want.List(corpus.Entry{Word: "geese", Tags: corpus.Tags{XPOS: "NNS"}, Lemma: "goose"})
	want.add(&fixture.Parse("Dogs/NOUN/NNS/dog/Number=Plur bark/VERB///Tense=Pres")[0], 3)
	var f modelfile.File
	if f.Put(want.Part()) != nil || f.Get(got.Part()) != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
