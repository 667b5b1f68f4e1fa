package main

import (
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func TestAdverbsToAdjectives(t *testing.T) {
	adjective := corpus.Token{Text: "starke", Lemma: "stark", Tags: corpus.Tags{UPOS: "ADJ", XPOS: "ADJA"}}
	change := adverbsToAdjectives([]corpus.Sentence{{Tokens: []corpus.Token{adjective}}})
	for text, want := range map[string]string{"Stark": "ADJ", "deutlich": "ADJ", "nämlich": "ADV", "gestern": "ADV"} {
		w := corpus.Token{Text: text, Tags: corpus.Tags{UPOS: "ADV", XPOS: "ADV"}}
		if change(&w); w.UPOS != want {
			t.Errorf("%s is %s", text, w.UPOS)
		}
	}
}
