package tagger

import (
	"slices"
	"strconv"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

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
				t.Errorf("%q has the key of %q", e, other)
			}
			keys[k] = e
		}
	}
}

func TestSentenceLargerThanTheCache(t *testing.T) {
	m := farmModel(t)
	var s corpus.Sentence
	for i := range maxCachedCandidates {
		s.Tokens = append(s.Tokens, corpus.Token{Text: "w" + strconv.Itoa(i)})
	}
	end := []corpus.Token{{Text: "the"}, {Text: "dog"}}
	s.Tokens = append(s.Tokens, end...)
	long, short := m.NewTagger(Options{}), m.NewTagger(Options{})
	long.load(&s)
	short.load(&corpus.Sentence{Tokens: end})
	if n := len(long.cache.candidates); !long.cache.full() || n > 2*maxCachedCandidates+maxCandidates {
		t.Errorf("the cache holds %d candidates", n)
	}
	for i := range end {
		if got, want := long.trellis.column(maxCachedCandidates+i), short.trellis.column(i); !slices.Equal(got, want) {
			t.Errorf("%s has candidates %v, want %v", end[i].Text, got, want)
		}
	}
}
