package emission_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

func TestCandidates(t *testing.T) {
	m := tables.Build(fixture.Farm(t), tables.DefaultSettings())
	candidates := func(text string, shape word.Shape, allowed ...corpus.Tags) (tags []string) {
		for _, c := range m.NewScorer().Candidates([]byte(text), m.Vocab.Find([]byte(text)), shape, allowed) {
			tags = append(tags, m.Labels[c.State].UPOS)
		}
		return tags
	}
	if got := candidates("can", word.Inside); !slices.Contains(got[:2], "AUX") || !slices.Contains(got[:2], "NOUN") {
		t.Errorf("can may be %v", got)
	}
	if got := candidates("can", word.Inside, corpus.Tags{UPOS: "CCONJ"}); !slices.Equal(got, []string{"CCONJ"}) {
		t.Errorf("held to CCONJ, can may be %v", got)
	}
	for _, mark := range []string{"?!", ";", "(", "«"} {
		if got := candidates(mark, word.Shapeless); !slices.Equal(got, []string{"PUNCT"}) {
			t.Errorf("the unknown mark %s may be %v", mark, got)
		}
	}
	if lower, capital := candidates("zork", word.Inside), candidates("zork", word.Inside+word.Capitalised); slices.Index(capital, "PROPN") >= slices.Index(append(lower, "PROPN"), "PROPN") {
		t.Errorf("zork may be %v, and Zork %v", lower, capital)
	}
}

func TestRepeatedEntriesAreOne(t *testing.T) {
	noun := corpus.Tags{UPOS: "NOUN"}
	l, err := emission.Lexicon{}.With(slices.Repeat([]corpus.Entry{{Word: "dog", Tags: noun}}, 100), []corpus.Tags{{}, noun})
	if got := l.Allowed("Dog", word.Initial+word.Capitalised); err != nil || len(got) != 1 {
		t.Errorf("got %v and error %v", got, err)
	}
}

func TestHeldGuessesChangeNothing(t *testing.T) {
	holding := tables.Build(fixture.Farm(t), tables.DefaultSettings()).Model
	guessing := holding
	none := modelfile.File{{Name: "guesses", Version: 1, Body: make([]byte, 4)}}
	if err := none.Get(guessing.GuessesPart()); err != nil || reflect.DeepEqual(holding, guessing) {
		t.Fatalf("the model holds no guesses to lose: %v", err)
	}
	for w := range holding.Vocab.Len() {
		text := holding.Vocab.Spelling(w)
		if got, want := holding.NewScorer().SmoothedCounts(text, w), guessing.NewScorer().SmoothedCounts(text, w); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", text, got, want)
		}
	}
}
