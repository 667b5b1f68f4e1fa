package trellis

import (
	"slices"
	"strconv"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
)

func farm(t *testing.T) *tables.Tables {
	return tables.Build(fixture.Farm(t), tables.DefaultSettings())
}

// The first two words are packed into keys that differ only in their top bits.
func TestKeysDiffer(t *testing.T) {
	c, keys := newCache(), map[key]corpus.Entry{}
	for _, word := range []string{"test", "testtesp", "", "\x00", "a", "aa", "aaa", "aaaa", "aaaaa", "fifteen letters", "sixteen letters!", "sixteen letters?"} {
		for _, tags := range []corpus.Tags{{}, {UPOS: "X"}, {XPOS: "X"}, {Feats: "X"}, {UPOS: "X", XPOS: "X"}, {UPOS: "XX"}} {
			k, e := c.keyOf(word), corpus.Entry{Word: word, Tags: tags}
			if tags != (corpus.Tags{}) {
				k = c.taggedKey(word, tags)
			}
			if other, ok := keys[k]; ok {
				t.Errorf("%v has the key of %v", e, other)
			}
			keys[k] = e
		}
	}
}

func TestSentenceLargerThanTheCache(t *testing.T) {
	var s corpus.Sentence
	for i := range maxCandidates {
		s.Tokens = append(s.Tokens, corpus.Token{Text: "w" + strconv.Itoa(i)})
	}
	end := []corpus.Token{{Text: "the"}, {Text: "dog"}}
	s.Tokens = append(s.Tokens, end...)
	long, short := New(farm(t), Options{}), New(farm(t), Options{})
	long.Load(&s)
	short.Load(&corpus.Sentence{Tokens: end})
	if n := len(long.cache.candidates); !long.cache.full() || n > 2*maxCandidates+emission.MaxCandidates {
		t.Errorf("the cache holds %d candidates", n)
	}
	for i := range end {
		if got, want := long.Column(maxCandidates+i), short.Column(i); !slices.Equal(got, want) {
			t.Errorf("%s has candidates %v, want %v", end[i].Text, got, want)
		}
	}
}

// The oracle is Viterbi on the whole trellis, with no shortcut and no beam.
func TestShortcutKeepsTheBestPath(t *testing.T) {
	tr := New(farm(t), Options{KeepTags: true})
	for _, s := range fixture.Parse(
		"They/PRON can fish in/ADP the/DET old/ADJ river/NOUN and/CCONJ plant walks ./PUNCT",
		"The/DET dog/NOUN", "fish", "A/DET green/ADJ plant/NOUN can") {
		tr.Load(&s)
		if want, _, err := new(hmm.Decoder).Viterbi(tr); err != nil || !slices.Equal(tr.Viterbi(), want) {
			t.Errorf("got %v, want %v", tr.Viterbi(), want)
		}
	}
}
