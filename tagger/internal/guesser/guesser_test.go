package guesser

import (
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

func TestGuessesFromEndingsAndRelatives(t *testing.T) {
	var lines []string
	for stem := range strings.FieldsSeq("bake smile chase grade trace blame glide shave quote prove") {
		lines = append(lines, stem+"/VERB "+stem[:len(stem)-1]+"ing/PARTICIPLE "+stem+"rs/NOUN")
	}
	c := fixture.Count(fixture.Parse(lines...))
	v := vocab.New(c)
	m := Train(v, len(c.Labels.List), 1.8)
	if got := m.inflections; got.Tails[0] != "e" || got.Endings[0] != "rs" {
		t.Errorf("the inflections are %+v", got)
	}
	for text, want := range map[string]string{"snorfing": "PARTICIPLE", "snorfers": "NOUN", "snorfe": "VERB"} {
		guesses := m.New(v).Guess([]byte(text), vocab.Unknown, 1)
		if got := c.Labels.List[m.Open[guesses[0].Place]].UPOS; got != want {
			t.Errorf("%s is guessed to be %s", text, got)
		}
	}
}
