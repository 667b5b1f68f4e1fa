package tagger

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/corpus"
)

// A lexicon holds the tags that a user allows for words.
type lexicon struct {
	exact    map[string][]corpus.Tags
	caseless map[string][]corpus.Tags // the entries of all cases together
}

// WithLexicon returns a model that gives each listed word one of its listed
// tags. An entry is for the word in the case in which it is written, and for
// other cases where they mean nothing, as at the start of a sentence.
func (m *Model) WithLexicon(entries []corpus.Entry) (*Model, error) {
	l := lexicon{map[string][]corpus.Tags{}, map[string][]corpus.Tags{}}
	maps.Copy(l.exact, m.lexicon.exact)
	maps.Copy(l.caseless, m.lexicon.caseless)
	for _, e := range entries {
		tags := e.Tags
		if m.commonestFit(tags) == boundary {
			// Some corpora spell their own tags as UD does.
			tags = corpus.Tags{XPOS: e.UPOS}
		}
		if tags == (corpus.Tags{}) || m.commonestFit(tags) == boundary {
			return nil, fmt.Errorf("word %q: the model has no tag %q", e.Word, strings.TrimSpace(e.UPOS+" "+e.XPOS))
		}
		word := lexiconKey(e.Word)
		l.exact[word] = append(slices.Clip(l.exact[word]), tags)
		word = strings.ToLower(word)
		l.caseless[word] = append(slices.Clip(l.caseless[word]), tags)
	}
	with := *m
	with.lexicon = l
	with.prepare()
	return &with, nil
}

func lexiconKey(word string) string {
	return strings.ReplaceAll(norm.NFC.String(word), "’", "'")
}

// allowed returns the tags listed for a word in a shape, or nil.
func (l *lexicon) allowed(word string, in shape) []corpus.Tags {
	if len(l.exact) == 0 {
		return nil
	}
	word = lexiconKey(word)
	if tags := l.exact[word]; tags != nil || in.setting() == inside || word == strings.ToLower(word) {
		return tags
	}
	return l.caseless[strings.ToLower(word)]
}
