package prose_test

import (
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/cuttest"
	"github.com/hmmtag/hmmtag/tagger/tokenize/prose"
)

func TestCuts(t *testing.T) {
	for text, want := range map[string]string{
		"Mr. Lee paid $5. She'll go.":   "Mr.·Lee·paid·$·5·. | She·'ll·go·.",
		"I don't.":                      "I·do·n't·.",
		"O'Sullivan left":               "O·'Sullivan·left",
		"“We’re here,” it&rsquo;s said": "“·We·’re·here·,·”·it·&rsquo;s·said",
		"ȺȺȺȺȺȺ's turn":                 "ȺȺȺȺȺȺ's·turn",
		"A heading\r\n\r\nThe\r\nbody.": "A·heading | The·body·.",
	} {
		if got := cuttest.Show(prose.Tokenizer{}, text); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestHostileTextIsCovered(t *testing.T) {
	var all strings.Builder
	for _, text := range cuttest.Hostile(5000) {
		all.WriteString(text + "\n\n")
	}
	cuttest.CheckCover(t, prose.Tokenizer{}, all.String(), true)
}

func TestAccuracy(t *testing.T) {
	cuttest.CheckAccuracy(t, prose.Tokenizer{}, cuttest.Treebank(t, "en_ewt", "dev"), 96, 80)
}

func FuzzNothingLost(f *testing.F) {
	for _, text := range cuttest.Seeds() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { cuttest.CheckCover(t, prose.Tokenizer{}, text, true) })
}

// FuzzWords does without the splitter, whose loading slows fuzzing a thousandfold.
func FuzzWords(f *testing.F) {
	for _, text := range cuttest.Seeds() {
		f.Add(text)
	}
	words := cuttest.OneSentence{Tokenizer: prose.Tokenizer{}}
	f.Fuzz(func(t *testing.T, text string) { cuttest.CheckCover(t, words, text, true) })
}

func BenchmarkHostile(b *testing.B) { cuttest.BenchmarkHostile(b, prose.Tokenizer{}) }
