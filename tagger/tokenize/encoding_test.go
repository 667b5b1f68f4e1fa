package tokenize_test

import (
	"os"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/tokenize"
	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/cuttest"
)

// Models of format 1 get their tokenizer from the saved learner. The floors are
// what the release of that format scored.
func TestReleasedLearnersOpen(t *testing.T) {
	for _, c := range []struct {
		treebank, text, want string
		words, sentences     float64
	}{
		{"en_gum_open", "Dr. Lee cannot pay. We didn't.", "Dr.·Lee·can·not·pay·. | We·did·n't·.", 99.89, 96.77},
		{"es_open", "Vino del norte. Fue al mar.", "Vino·de·el·norte·. | Fue·a·el·mar·.", 99.48, 98.99},
		{"zh_open", "他们喜欢音乐。我们研究历史。", "他们·喜欢·音乐·。 | 我们·研究·历史·。", 92.07, 99.09},
	} {
		t.Run(c.treebank, func(t *testing.T) {
			data, err := os.ReadFile("testdata/" + c.treebank + ".learner")
			if err != nil {
				t.Fatal(err)
			}
			var l tokenize.Learner
			if err := l.UnmarshalBinary(data); err != nil {
				t.Fatal(err)
			}
			tokenizer := l.Tokenizer()
			if got := cuttest.Show(tokenizer, c.text); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			cuttest.CheckAccuracy(t, tokenizer, cuttest.Treebank(t, c.treebank, "dev"), c.words, c.sentences)
		})
	}
}
