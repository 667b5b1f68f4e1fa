package corpus

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// Tags holds what is said about one word. An empty field is absent.
type Tags struct {
	UPOS  string // the Universal Dependencies part of speech
	XPOS  string // the corpus's own part of speech
	Feats string // morphological features, as in CoNLL-U's FEATS
}

// A Tagset names one field of [Tags].
type Tagset int

// The tagsets.
const (
	UPOS Tagset = iota
	XPOS
	Feats
)

// String returns "upos", "xpos" or "feats".
func (set Tagset) String() string {
	return [...]string{"upos", "xpos", "feats"}[set]
}

// In returns the tag that belongs to set.
func (t *Tags) In(set Tagset) string {
	switch set {
	case UPOS:
		return t.UPOS
	case XPOS:
		return t.XPOS
	default:
		return t.Feats
	}
}

// A TagCensus settles which tagset a corpus has when its files give one tag for
// each word and do not name the tagset. The zero value is ready to use.
type TagCensus struct {
	Universal, Other int // the words whose tag is UD's, and those with another

	// FirstOther is the first tag that is not UD's, as `file:line: "tag"`.
	FirstOther string
}

// Add counts the tags of s, if it is marked OneColumn.
func (c *TagCensus) Add(s *Sentence) {
	if !s.OneColumn {
		return
	}
	for i := range s.Tokens {
		switch tag := cmp.Or(s.Tokens[i].XPOS, s.Tokens[i].UPOS); {
		case IsUPOS(tag):
			c.Universal++
		case tag != "":
			if c.Other++; c.Other == 1 {
				c.FirstOther = fmt.Sprintf("%s:%d: %q", s.File, s.LineOf(i), tag)
			}
		}
	}
}

// Tagset returns UPOS if all the tags counted are UD's, and otherwise XPOS.
func (c *TagCensus) Tagset() Tagset {
	if c.Other > 0 {
		return XPOS
	}
	return UPOS
}

// SetTagset moves the tags of a sentence that is marked OneColumn to UPOS or to
// XPOS. The mark stays, so that they can be moved again.
func (s *Sentence) SetTagset(set Tagset) {
	if !s.OneColumn {
		return
	}
	for i := range s.Tokens {
		if t := &s.Tokens[i]; set == UPOS && t.UPOS == "" || set == XPOS && t.XPOS == "" {
			t.UPOS, t.XPOS = t.XPOS, t.UPOS
		}
	}
}

// SettleTags takes the sentences marked OneColumn for one corpus, puts their
// tags in the tagset that a [TagCensus] finds, and clears the mark.
func SettleTags(sentences []Sentence) {
	var census TagCensus
	for i := range sentences {
		census.Add(&sentences[i])
	}
	for i := range sentences {
		sentences[i].SetTagset(census.Tagset())
		sentences[i].OneColumn = false
	}
}

// tagOf returns the tag that a field holds. An underscore stands for none.
func tagOf(field string) string {
	if field = strings.TrimSpace(field); field == "_" {
		return ""
	}
	return field
}

// lemmaOf returns the lemma that a field gives a word. An underscore stands for
// none, and so do TreeTagger's placeholders.
func lemmaOf(field, word string) string {
	switch field {
	case "_", "<unknown>", "@card@", "@ord@":
		if field != word {
			return ""
		}
	}
	return field
}

// IsUPOS reports whether tag is one of the 17 tags of Universal Dependencies.
func IsUPOS(tag string) bool { return tagname.IsUPOS(tag) }
