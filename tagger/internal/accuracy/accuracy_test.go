package accuracy

import (
	"maps"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func sentence(tags string) *corpus.Sentence {
	var s corpus.Sentence
	for tag := range strings.FieldsSeq(tags) {
		s.Tokens = append(s.Tokens, corpus.Token{Tags: corpus.Tags{XPOS: strings.Trim(tag, "_")}})
	}
	return &s
}

func TestMatrix(t *testing.T) {
	m := Matrix{}
	m.Add(sentence("a b b c d _"), corpus.XPOS, sentence("a a a x x a"), corpus.XPOS)
	if share, words := m.Accuracy(); share != 0.2 || words != 5 {
		t.Errorf("accuracy is %v of %d words, want 0.2 of 5", share, words)
	}
	if share, _ := m.ManyToOne(); share != 0.6 {
		t.Errorf("many-to-one is %v, want 0.6", share)
	}
	if got := m.Mapping(); !maps.Equal(got, map[string]string{"a": "b", "x": "c"}) {
		t.Errorf("the mapping is %v", got)
	}
}
