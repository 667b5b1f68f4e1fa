package eval

import (
	"cmp"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A Field is something that is scored for each word: a tagset, or the lemma.
type Field int

// The fields.
const (
	UPOS  = Field(corpus.UPOS)
	XPOS  = Field(corpus.XPOS)
	Feats = Field(corpus.Feats)
	Lemma = Feats + 1
)

// Fields returns all the fields, in order.
func Fields() []Field { return []Field{UPOS, XPOS, Feats, Lemma} }

// String returns "upos", "xpos", "feats" or "lemma".
func (f Field) String() string {
	if f == Lemma {
		return "lemma"
	}
	return corpus.Tagset(f).String()
}

// Title returns the name of the field's column in CoNLL-U, such as "UPOS".
func (f Field) Title() string { return strings.ToUpper(f.String()) }

// IsPartOfSpeech reports whether f is UPOS or XPOS.
func (f Field) IsPartOfSpeech() bool { return f == UPOS || f == XPOS }

// blank stands for an empty field, as in CoNLL-U.
const blank = "_"

func (f Field) of(t *corpus.Token) string {
	if f == Lemma {
		return cmp.Or(t.Lemma, blank)
	}
	return cmp.Or(t.In(corpus.Tagset(f)), blank)
}
