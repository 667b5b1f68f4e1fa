package tagger_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

func TestEnglish(t *testing.T) {
	for text, want := range map[string]string{
		"The snorfles ate the bread.":   "DT NNS VBD DT NN .",
		"The Falcon900 landed.":         "DT NNP VBD .",
		"We're sure it won't.":          "PRP VBP JJ PRP MD RB .",
		"We’re sure it won’t.":          "PRP VBP JJ PRP MD RB .",
		"The caf\u00e9 is open.":        "DT NN VBZ JJ .",
		"The cafe\u0301 is open.":       "DT NN VBZ JJ .",
		"I think that SHE took it.":     "PRP VBP IN PRP VBD PRP .",
		"It rained; we stayed inside.":  "PRP VBD : PRP VBD RB .",
		`He said "come here" and left.`: "PRP VBD `` VB RB '' CC VBD .",
	} {
		wantTags(t, models.English(), corpus.XPOS, text, want)
	}
}

func TestLetterCase(t *testing.T) {
	const text = "The committee has approved a new plan for the city."
	want := tagsOf(corpus.UPOS, models.English().Tag(text)...)
	for _, changed := range []string{
		strings.ToLower(text), strings.ToUpper(text),
		"The Committee Has Approved A New Plan For The City.",
		"The Committee Has Approved a New Plan for the City.",
	} {
		wantTags(t, models.English(), corpus.UPOS, changed, want)
	}
}

func TestPennSpellingsMatchRealMarks(t *testing.T) {
	m := train(t, tagger.TrainOptions{}, parse(
		"He//PRP said//VBD ``//`` go//VB ''//'' -LRB-//-LRB- twice//RB -RRB-//-RRB- .//.",
		"She//PRP ran//VBD .//."))
	wantTags(t, m, corpus.XPOS, `He said "go" (twice).`, "PRP VBD `` VB '' -LRB- RB -RRB- .")
	wantTags(t, m, corpus.XPOS, `He said “go” (twice).`, "PRP VBD `` VB '' -LRB- RB -RRB- .")
}

func TestAnyWordsGetTags(t *testing.T) {
	m := models.English()
	every := m.NewTagger(tagger.Options{Confidence: true})
	word := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "\xff", "the", "can", strings.Repeat("é", 300), "\u00ad"}))
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 0, 8).Draw(t, "words")
		s := corpus.Sentence{Tokens: m.TagWords(words)}
		want := tagsOf(corpus.XPOS, s)
		every.Tag(&s)
		for i, w := range s.Tokens {
			total := 0.0
			for _, c := range s.Estimates[i].Choices {
				total += c.Probability
			}
			if w.Text != words[i] || w.UPOS == "" || math.Abs(total-1) > 1e-9 {
				t.Fatalf("word %d is %+v, and its choices sum to %v", i, w, total)
			}
		}
		if got := tagsOf(corpus.XPOS, s); got != want {
			t.Fatalf("asking for confidence changed the tags from %s to %s", want, got)
		}
	})
}

// The readings of a short sentence can all be listed, and must then add up to
// the posteriors, give or take the beam.
func TestReadingsAgreeWithEstimates(t *testing.T) {
	s := parse("Time flies like that")[0]
	models.English().NewTagger(tagger.Options{Confidence: true, NBest: 5000}).Tag(&s)
	for i, w := range s.Tokens {
		sum := 0.0
		for _, r := range s.Readings {
			if r.Tags[i].XPOS == w.XPOS {
				sum += r.Probability
			}
		}
		if p := s.Estimates[i].Probability(corpus.XPOS, w.XPOS); math.Abs(sum-p) > 0.02 || s.Readings[0].Tags[i].XPOS != w.XPOS {
			t.Errorf("%s/%s has probability %v, but %v by its readings, the best of which has %v", w.Text, w.XPOS, p, sum, s.Readings[0].Tags[i])
		}
	}
}

func TestExplainFollowsTheTags(t *testing.T) {
	m := models.English()
	s := m.Tag("The snorfles can fish.")[0]
	for i, column := range m.NewTagger(tagger.Options{}).Explain(&s) {
		best := column.Candidates[column.Best]
		if best.XPOS != s.Tokens[i].XPOS || column.Unknown != (i == 1) || best.Emission <= 0 || best.Transition <= 0 {
			t.Errorf("%+v explains %+v", column, s.Tokens[i])
		}
	}
}

// So many different words pass through that the cache is emptied on the way.
func TestHistoryAndGoroutinesChangeNothing(t *testing.T) {
	const text = "Still, the “old” man can't book flights to Reading - or so they say."
	m := models.English()
	want := tagsOf(corpus.XPOS, m.Tag(text)...)
	var wg sync.WaitGroup
	for g := range 3 {
		wg.Go(func() {
			own := m.NewTagger(tagger.Options{})
			for n := range 300 {
				other := parse("Book STILL reading man can -")[0]
				for k := range 250 * (1 - min(g, 1)) {
					other.Tokens = append(other.Tokens, corpus.Token{Text: fmt.Sprint("w", n, "x", k)})
				}
				own.Tag(&other)
				s := m.Tag(text)[0]
				own.Tag(&s)
				if got := tagsOf(corpus.XPOS, s); got != want {
					t.Errorf("after %d sentences: %s, want %s", n, got, want)
					return
				}
			}
		})
	}
	wg.Wait()
}

func TestEndlessSentence(t *testing.T) {
	words := slices.Repeat([]string{"the", "dog", "saw", "a", "cat", "and"}, 50_000/6)
	for i, w := range models.English().TagWords(words)[:len(words)-1] {
		if want := []string{"DT", "NN", "VBD", "DT", "NN", "CC"}[i%6]; w.XPOS != want {
			t.Fatalf("word %d is %s, want %s", i, w.XPOS, want)
		}
	}
}

func TestKnownWordsAllocateNothing(t *testing.T) {
	s := models.English().Tag("The snorfles ate the bread, and “nobody” saw them.")[0]
	own := models.English().NewTagger(tagger.Options{})
	if n := testing.AllocsPerRun(10, func() { own.Tag(&s) }); n != 0 {
		t.Errorf("%v allocations for a sentence", n)
	}
}

func TestKeepTags(t *testing.T) {
	keeper := models.English().NewTagger(tagger.Options{KeepTags: true})
	for given, want := range map[string]string{
		"They can fish":         "PRON AUX VERB",
		"They can/VERB fish":    "PRON VERB NOUN",
		"They can//VBP fish":    "PRON VERB NOUN",
		"They can/NOUN/MD fish": "PRON NOUN NOUN",
		"They can/STRANGE fish": "PRON STRANGE VERB",
		"the/VERB the/VERB .":   "VERB VERB PUNCT",
	} {
		s := parse(given)[0]
		if keeper.Tag(&s); tagsOf(corpus.UPOS, s) != want {
			t.Errorf("%s gives %s, want %s", given, tagsOf(corpus.UPOS, s), want)
		}
	}
}

func TestWithLexicon(t *testing.T) {
	entry := func(word, upos string) corpus.Entry { return corpus.Entry{Word: word, Tags: corpus.Tags{UPOS: upos}} }
	m := must(models.English().WithLexicon([]corpus.Entry{entry("ping", "VERB"), entry("ping", "NOUN"), entry("Table", "PROPN")}))(t)
	wantTags(t, m, corpus.UPOS, "We will ping the server.", "PRON AUX VERB DET NOUN PUNCT")
	wantTags(t, m, corpus.UPOS, "The ping was slow.", "DET NOUN AUX ADJ PUNCT")
	wantTags(t, m, corpus.UPOS, "Ping the server.", "VERB DET NOUN PUNCT")
	wantTags(t, m, corpus.UPOS, "We saw the Table.", "PRON VERB DET PROPN PUNCT")
	wantTags(t, m, corpus.UPOS, "We saw the table.", "PRON VERB DET NOUN PUNCT")
	wantTags(t, m, corpus.UPOS, "we saw the table", "PRON VERB DET NOUN")

	_, err := m.WithLexicon([]corpus.Entry{{Word: "ping", Tags: corpus.Tags{XPOS: "NOPE"}}})
	wantError(t, err, `no tag "NOPE"`)
}

func TestKeepTagsWithLexicon(t *testing.T) {
	m := must(models.English().WithLexicon([]corpus.Entry{{Word: "kine", Tags: corpus.Tags{XPOS: "NNS"}}}))(t)
	keeper := m.NewTagger(tagger.Options{KeepTags: true})
	for given, want := range map[string]string{
		"a kine/NOUN is":  "DT NNS VBZ",
		"a kine//NN is":   "DT NN VBZ",
		"to kine/VERB it": "TO VB PRP",
	} {
		s := parse(given)[0]
		if keeper.Tag(&s); tagsOf(corpus.XPOS, s) != want {
			t.Errorf("%s gives %s, want %s", given, tagsOf(corpus.XPOS, s), want)
		}
	}
}

func TestLogLikelihoodChargesUnknownWords(t *testing.T) {
	own := models.English().NewTagger(tagger.Options{})
	last := 0.0
	for _, s := range parse("the dog barks", "the dogg barks", "the doggzqxjkv barks") {
		got := own.LogLikelihood(&s)
		if got >= last {
			t.Errorf("%q scores %v, not below %v", s.Tokens[1].Text, got, last)
		}
		last = got
	}
}

// Lemmas are as in the English Web Treebank. The tags are given, so that only
// the lemmas are tested.
func TestEnglishLemmas(t *testing.T) {
	keeper := models.English().NewTagger(tagger.Options{KeepTags: true})
	for given, want := range map[string]string{
		"She hated//VBD the noise but kept//VBD hoping//VBG .":       "she hate the noise but keep hope .",
		"The fire was dying//VBG while we were singing//VBG .":       "the fire be die while we be sing .",
		"Both lenses//NNS are scratched//VBN .":                      "both lens be scratch .",
		"The vet gave two doses//NNS .":                              "the vet give two dose .",
		"A hotter//JJR oven gives a better//JJR crust":               "a hot oven give a good crust",
		"It bakes//VBZ better//RBR .":                                "it bake well .",
		"I wo//MD n't and I ca//MD n't .":                            "I will not and I can not .",
		"Let 's//PRP go : it 's//VBZ late and Kim 's//POS bus is in": "let we go : it be late and Kim 's bus be in",
		"Goats//NNS were devouring//VBG the hedge .":                 "goat be devour the hedge .",
		"The trick amazed//VBD us .":                                 "the trick amaze we .",
		"An amazed//JJ crowd clapped//VBD .":                         "a amazed crowd clap .",
		"He 's//VBZ been here , and he 's//VBZ happy .":              "he have be here , and he be happy .",
		"I 'd//MD go if I 'd//VBD known .":                           "I would go if I have know .",
		"We saw//VBD the saw//NN .":                                  "we see the saw .",
	} {
		s := parse(given)[0]
		keeper.Tag(&s)
		var lemmas []string
		for _, w := range s.Tokens {
			lemmas = append(lemmas, w.Lemma)
		}
		if got := strings.Join(lemmas, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLexiconGivesLemmas(t *testing.T) {
	m := must(models.English().WithLexicon([]corpus.Entry{{Word: "kine", Tags: corpus.Tags{XPOS: "NNS"}, Lemma: "cow"}}))(t)
	if got := m.TagWords([]string{"Kine", "ate"}); got[0].Lemma != "cow" || got[1].Lemma != "eat" {
		t.Errorf("got %+v", got)
	}
}

func TestOptionsWorkOnThePooledCalls(t *testing.T) {
	s := models.English().WithOptions(tagger.Options{Confidence: true, NBest: 2}).Tag("Dogs bark.")[0]
	if len(s.Estimates) != 3 || len(s.Readings) != 2 || len(models.English().Tag("Dogs bark.")[0].Estimates) != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestResultsCannotChangeTheModel(t *testing.T) {
	m := models.English().WithOptions(tagger.Options{Confidence: true})
	m.Tag("The dog.")[0].Estimates[1].Choices[0].UPOS = "X"
	m.Labels()[0].UPOS = "X"
	wantTags(t, m, corpus.UPOS, "The dog is in the house.", "DET NOUN AUX ADP DET NOUN PUNCT")
}

func TestMentionsAndMarksAreToldByTheirCharacters(t *testing.T) {
	m := train(t, tagger.TrainOptions{}, farm(t))
	wantTags(t, m, corpus.UPOS, "« The dog barks » — ¡", "PUNCT DET NOUN VERB PUNCT PUNCT PUNCT")
	wantTags(t, m, corpus.UPOS, "She feeds the @hen_42.", "PRON VERB DET PROPN PUNCT")
	wantTags(t, models.English(), corpus.UPOS, "Thanks 👍🏽 to the 👨\u200d👩\u200d👧", "NOUN SYM ADP DET SYM")
}
