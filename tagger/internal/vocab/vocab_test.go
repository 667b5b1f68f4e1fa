package vocab_test

import (
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

func TestLookUp(t *testing.T) {
	c := fixture.Count(fixture.Parse("Fish/NOUN can/AUX fish/VERB for/ADP fish/NOUN"))
	c.List("eel", corpus.Tags{UPOS: "NOUN"})
	v := vocab.New(c)
	fish, eel := v.Find([]byte("fish")), v.Find([]byte("eel"))
	if entries, total := v.Entries(fish); len(entries) != 2 || total != 3 || entries[0].Count != 2 || len(v.Shapes(fish, 0)) != 2 {
		t.Errorf("fish has entries %v", entries)
	}
	if v.Seen(eel) || v.Classes[v.Class(eel)][0].UPOS != "NOUN" || v.Class(fish) != 0 || v.Find([]byte("fis")) != vocab.Unknown {
		t.Error("a listed word is mixed up with seen or unknown ones")
	}
	if !v.Valid(len(c.Labels.List), 1) || v.Valid(2, 1) {
		t.Error("Valid misjudges the states")
	}
}
