package store_test

import (
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/store"
)

func TestLoneTagsAreUPOSOnlyIfAllAre(t *testing.T) {
	for text, want := range map[string]corpus.Tags{"a//NOUN b//VERB": {UPOS: "NOUN"}, "a//NOUN b//VB": {XPOS: "NOUN"}} {
		var st store.Store
		s := fixture.Parse(text)[0]
		s.OneColumn = true
		if err := st.Add(&s, false); err != nil {
			t.Fatal(err)
		}
		if got := st.Annotated()[0].Tokens[0].Tags; got != want {
			t.Errorf("in %s the first word has %+v", text, got)
		}
	}
}

func TestOnlyPeoplesLemmasAreKept(t *testing.T) {
	var st store.Store
	for i, s := range fixture.Parse("dogs/NOUN//dog/Number=Plur", "cats/NOUN//cat") {
		if err := st.Add(&s, i == 1); err != nil {
			t.Fatal(err)
		}
	}
	if got := st.Annotated(); len(got) != 1 || got[0].Tokens[0].Lemma != "dog" || got[0].Tokens[0].Feats != "Number=Plur" || st.Tagged() != 2 {
		t.Errorf("got %+v", got)
	}
}
