package label

import (
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func TestNarrow(t *testing.T) {
	nn, nns, vb := corpus.Tags{UPOS: "NOUN", XPOS: "NN"}, corpus.Tags{UPOS: "NOUN", XPOS: "NNS"}, corpus.Tags{UPOS: "VERB", XPOS: "VB"}
	set, listed := Set{{}, nn, nns, vb}, []corpus.Tags{{XPOS: "NNS"}}
	for given, want := range map[corpus.Tags][]corpus.Tags{
		{}:                            listed,
		{UPOS: "NOUN"}:                {nns},
		{UPOS: "VERB"}:                {{UPOS: "VERB"}},
		{UPOS: "VERB", XPOS: "STRAY"}: {{UPOS: "VERB"}},
		{UPOS: "STRAY"}:               listed,
	} {
		if got := set.Narrow(listed, given); !slices.Equal(got, want) {
			t.Errorf("given %v: got %v, want %v", given, got, want)
		}
	}
}

func TestRespell(t *testing.T) {
	noun := corpus.Tags{UPOS: "NOUN"}
	if own, ud := (Set{{}, {XPOS: "NOUN"}}).Respell(noun), (Set{{}, noun}).Respell(noun); own != (corpus.Tags{XPOS: "NOUN"}) || ud != noun {
		t.Errorf("got %v and %v", own, ud)
	}
}
