// Package label relates the states of a model to tags. A label is all of a
// word's tags at once, such as NOUN with NNS, and a state is a label's number.
package label

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// Max is the most labels that a model can have.
const Max = 4096

// Bits is enough for any state, with a value to spare.
const Bits = 13

// ErrTooMany says that a corpus has more than Max labels.
var ErrTooMany = fmt.Errorf("more than %d different labels; are words and tags the right way round?", Max)

// Boundary is the state before and after a sentence. Its label is empty.
const Boundary = 0

// A Set holds the label of each state: the boundary, then the commonest first.
// The labels of a base may keep their places, with any new ones after them.
type Set []corpus.Tags

// Compare orders labels by their tags.
func Compare(a, b corpus.Tags) int {
	return cmp.Or(strings.Compare(a.UPOS, b.UPOS), strings.Compare(a.XPOS, b.XPOS), strings.Compare(a.Feats, b.Feats))
}

// Fits reports whether a label agrees with each tag that tags has.
func Fits(label, tags corpus.Tags) bool {
	return (tags.UPOS == "" || tags.UPOS == label.UPOS) &&
		(tags.XPOS == "" || tags.XPOS == label.XPOS) &&
		(tags.Feats == "" || tags.Feats == label.Feats)
}

// Has reports whether any label has a tag of the tagset.
func (s Set) Has(tagset corpus.Tagset) bool {
	return slices.ContainsFunc(s, func(label corpus.Tags) bool { return label.In(tagset) != "" })
}

// FirstFit returns the first state that fits tags, or else Boundary.
func (s Set) FirstFit(tags corpus.Tags) uint32 {
	return uint32(1 + slices.IndexFunc(s[1:], func(label corpus.Tags) bool { return Fits(label, tags) }))
}

// Respell moves a lone UPOS tag to XPOS if only that fits. Some tagsets spell
// their tags as Universal Dependencies does, and a reader cannot tell.
func (s Set) Respell(tags corpus.Tags) corpus.Tags {
	moved := corpus.Tags{XPOS: tags.UPOS}
	if tags.UPOS != "" && tags.XPOS == "" && s.FirstFit(tags) == Boundary && s.FirstFit(moved) != Boundary {
		return moved
	}
	return tags
}

// Narrow returns the tags that a word may have when a lexicon lists some and
// the input gives others. Where they conflict, the given ones win. Any part of
// those that no label fits is ignored.
func (s Set) Narrow(listed []corpus.Tags, given corpus.Tags) (allowed []corpus.Tags) {
	parts := []corpus.Tags{given, {UPOS: given.UPOS, XPOS: given.XPOS}, {UPOS: given.UPOS}, {XPOS: given.XPOS}}
	i := slices.IndexFunc(parts, func(part corpus.Tags) bool { return part != corpus.Tags{} && s.FirstFit(part) != Boundary })
	if i < 0 {
		return listed
	}
	given = parts[i]
	for _, tags := range listed {
		both := corpus.Tags{UPOS: cmp.Or(given.UPOS, tags.UPOS), XPOS: cmp.Or(given.XPOS, tags.XPOS), Feats: cmp.Or(given.Feats, tags.Feats)}
		if Fits(both, tags) && s.FirstFit(both) != Boundary {
			allowed = append(allowed, both)
		}
	}
	if allowed == nil {
		return []corpus.Tags{given}
	}
	return allowed
}

// OnlyUPOS returns the UPOS tags that are not also XPOS tags.
func (s Set) OnlyUPOS() map[string]bool {
	only := map[string]bool{}
	for _, label := range s {
		only[label.UPOS] = true
	}
	for _, label := range s {
		delete(only, label.XPOS)
	}
	return only
}
