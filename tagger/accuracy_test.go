package tagger_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// treebank reads the train, dev or test file of a folder in $HMMTAG_CORPORA.
func treebank(tb testing.TB, folder, part string) []corpus.Sentence {
	tb.Helper()
	dir := os.Getenv("HMMTAG_CORPORA")
	if dir == "" || testing.Short() {
		tb.Skip("needs the treebanks in HMMTAG_CORPORA, and no -short")
	}
	paths := must(filepath.Glob(filepath.Join(dir, folder, "*-"+part+".conllu")))(tb)
	if len(paths) != 1 {
		tb.Fatalf("%s has %d %s files", folder, len(paths), part)
	}
	return must(corpus.ReadFile(paths[0]))(tb)
}

// score tags the gold words, changed by respell if that is set.
func score(tb testing.TB, m *tagger.Model, gold []corpus.Sentence, respell func(string) string) *eval.Report {
	t := m.NewTagger(tagger.Options{Confidence: true})
	tagged := make([]corpus.Sentence, len(gold))
	for i := range gold {
		s := gold[i].Clone()
		for k := 0; respell != nil && k < len(s.Tokens); k++ {
			s.Tokens[k].Text = respell(s.Tokens[k].Text)
		}
		t.Tag(&s)
		for k := range s.Tokens {
			s.Tokens[k].Text = gold[i].Tokens[k].Text
		}
		tagged[i] = s
	}
	return eval.Score(must(eval.Pair(gold, tagged))(tb), nil, corpus.UPOS, corpus.XPOS)
}

func scoreRaw(tb testing.TB, m *tagger.Model, gold []corpus.Sentence) *eval.Report {
	return eval.Score(must(eval.Align(gold, m.Tag(eval.RawText(gold))))(tb), nil, corpus.UPOS, corpus.XPOS)
}

func atLeast(t *testing.T, what string, fraction, percent float64) {
	t.Helper()
	if t.Logf("%s: %.2f", what, 100*fraction); 100*fraction < percent {
		t.Errorf("%s is below %v", what, percent)
	}
}

func TestAccuracyOnEWT(t *testing.T) {
	t.Parallel()
	m, test := train(t, tagger.TrainOptions{}, treebank(t, "en_ewt", "train")), treebank(t, "en_ewt", "test")
	r := score(t, m, test, nil)
	atLeast(t, "UPOS", r.UPOS.Accuracy, 95.6)
	atLeast(t, "XPOS", r.XPOS.Accuracy, 95.0)
	atLeast(t, "change in lower case", score(t, m, test, strings.ToLower).UPOS.Accuracy-r.UPOS.Accuracy, -1.5)
	atLeast(t, "change in capitals", score(t, m, test, strings.ToUpper).UPOS.Accuracy-r.UPOS.Accuracy, -1.5)
}

func TestAccuracyOfEnglish(t *testing.T) {
	t.Parallel()
	ewt := scoreRaw(t, models.English(), treebank(t, "en_ewt", "test"))
	atLeast(t, "EWT UPOS", ewt.UPOS.F1, 94.3)
	atLeast(t, "EWT XPOS", ewt.XPOS.F1, 94.0)
	atLeast(t, "GUM XPOS", scoreRaw(t, models.English(), treebank(t, "en_gum_open", "test")).XPOS.F1, 96.2)
}

func TestAccuracyInOtherLanguages(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		folder    string
		gold, raw float64
	}{{"af_afribooms", 96.7, 96.5}, {"fr_sequoia", 97.6, 96.5}, {"wo_wtb", 93.3, 92.5}} {
		m, test := train(t, tagger.TrainOptions{}, treebank(t, c.folder, "train")), treebank(t, c.folder, "test")
		atLeast(t, c.folder, score(t, m, test, nil).UPOS.Accuracy, c.gold)
		atLeast(t, c.folder+" from raw text", scoreRaw(t, m, test).UPOS.F1, c.raw)
	}
}

func TestAccuracyFromUntaggedText(t *testing.T) {
	t.Parallel()
	ewt, dev, gum := treebank(t, "en_ewt", "train"), treebank(t, "en_ewt", "dev"), treebank(t, "en_gum_open", "dev")
	upos := func(m *tagger.Model, gold []corpus.Sentence) float64 { return score(t, m, gold, nil).UPOS.Accuracy }
	text := textOf(eval.RawText(ewt[400:]))

	few := trainerOf(t, tagger.TrainOptions{}, ewt[:400])
	before, after := must(few.Model())(t), must(few.Refine(t.Context(), text, tagger.RefineOptions{}))(t)
	atLeast(t, "gain over 400 sentences", (upos(after, dev)+upos(after, gum)-upos(before, dev)-upos(before, gum))/2, 1)

	adapted := must(tagger.NewTrainer(tagger.TrainOptions{Base: models.English()}).Refine(t.Context(), text, tagger.RefineOptions{}))(t)
	for _, gold := range [][]corpus.Sentence{dev, gum} {
		atLeast(t, "change by adapting English", upos(adapted, gold)-upos(models.English(), gold), -0.1)
	}

	options := tagger.TrainOptions{CutLike: models.English()}
	var manyToOne float64
	must(tagger.NewTrainer(options).Induce(t.Context(), text, 17, tagger.RefineOptions{
		Dev: dev, Iterations: 1, Progress: func(it tagger.Iteration) { manyToOne = it.Accuracy },
	}))(t)
	atLeast(t, "17 classes", manyToOne, 66)

	for _, s := range ewt {
		for _, w := range s.Tokens {
			options.Lexicon = append(options.Lexicon, corpus.Entry{Word: w.Text, Tags: corpus.Tags{UPOS: w.UPOS}})
		}
	}
	atLeast(t, "from a lexicon", upos(must(tagger.NewTrainer(options).Refine(t.Context(), text, tagger.RefineOptions{}))(t), dev), 85)
}

// BenchmarkTag times words that the model was not trained on, with a cold cache.
func BenchmarkTag(b *testing.B) {
	sentences := slices.Concat(treebank(b, "en_ewt", "dev"), treebank(b, "en_gum_open", "dev"))
	words := 0
	for b.Loop() {
		t := models.English().NewTagger(tagger.Options{})
		for i := range sentences {
			t.Tag(&sentences[i])
			words += len(sentences[i].Tokens)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(words), "ns/word")
}

// BenchmarkRefine times one iteration of Baum-Welch over a million words, with
// all that comes before and after it.
func BenchmarkRefine(b *testing.B) {
	text := textOf(strings.Repeat(eval.RawText(slices.Concat(treebank(b, "en_ewt", "train"), treebank(b, "en_gum_open", "train")))+"\n\n", 3))
	for b.Loop() {
		must(tagger.NewTrainer(tagger.TrainOptions{Base: models.English()}).Refine(b.Context(), text, tagger.RefineOptions{Iterations: 1}))(b)
	}
}

// BenchmarkRepeatedLexicon times a list that gives one word one tag many times over.
func BenchmarkRepeatedLexicon(b *testing.B) {
	for _, n := range []int{2_000, 20_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			entries := slices.Repeat([]corpus.Entry{{Word: "dog", Tags: corpus.Tags{UPOS: "NOUN"}}}, n)
			for b.Loop() {
				must(models.English().WithLexicon(entries))(b).Tag("The dog barks.")
			}
		})
	}
}
