package tagger_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// must returns a function that ends the test on an error.
func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func farm(tb testing.TB) []corpus.Sentence {
	return must(corpus.ReadFile("../docs/samples/farm.slash"))(tb)
}

func farmText(tb testing.TB) tagger.Text {
	return textOf(string(must(os.ReadFile("../docs/samples/farm.txt"))(tb)))
}

func textOf(text string) tagger.Text {
	return func(t corpus.Tokenizer, visit func(*corpus.Sentence) error) error {
		for _, s := range new(corpus.Cutter).Cut(t, text) {
			if err := visit(&s); err != nil {
				return err
			}
		}
		return nil
	}
}

var parse = fixture.Parse

func trainerOf(tb testing.TB, o tagger.TrainOptions, sentences []corpus.Sentence) *tagger.Trainer {
	tb.Helper()
	trainer := tagger.NewTrainer(o)
	for i := range sentences {
		if err := trainer.Add(&sentences[i]); err != nil {
			tb.Fatal(err)
		}
	}
	return trainer
}

func train(tb testing.TB, o tagger.TrainOptions, sentences []corpus.Sentence) *tagger.Model {
	tb.Helper()
	return must(trainerOf(tb, o, sentences).Model())(tb)
}

func tagsOf(set corpus.Tagset, sentences ...corpus.Sentence) string {
	var tags []string
	for _, s := range sentences {
		for _, w := range s.Tokens {
			tags = append(tags, w.In(set))
		}
	}
	return strings.Join(tags, " ")
}

func wantTags(tb testing.TB, m *tagger.Model, set corpus.Tagset, text, want string) {
	tb.Helper()
	if got := tagsOf(set, m.Tag(text)...); got != want {
		tb.Errorf("%q is tagged %s, want %s", text, got, want)
	}
}

func wantError(tb testing.TB, err error, part string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		tb.Errorf("got error %v, want one that says %q", err, part)
	}
}
