package training

import (
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/store"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/trellis"
)

// The tag of the last word hangs on a verb that no trigram can see.
func TestWideContextIsLearned(t *testing.T) {
	line := func(verb, tag string) string { return verb + "/VERB " + strings.Repeat("very/ADV ", 4) + "fine/" + tag }
	sentences, st := fixture.Parse(line("is", "ADJ"), line("works", "ADV")), new(store.Store)
	for n := range 2000 {
		if err := st.Add(&sentences[n%2], false); err != nil {
			t.Fatal(err)
		}
	}
	m, _, err := (&Job{Store: st, Start: counts.New(), Settings: tables.DefaultSettings()}).Run()
	if err != nil {
		t.Fatal(err)
	}
	wrong := func() (n int) {
		for _, s := range sentences {
			n += len(mistakes(trellis.New(m, trellis.Options{}), &s))
		}
		return n
	}
	with := wrong()
	if m.Wide = nil; with != 0 || wrong() != 1 {
		t.Errorf("%d mistakes with wide context, and %d without", with, wrong())
	}
}
