package tagger

import (
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// adopt returns a label as it is to be added to m, whose own words would have
// no tag in a tagset that is new to it.
func (m *Model) adopt(label corpus.Tags) corpus.Tags {
	switch {
	case label.UPOS == "":
	case !m.has[corpus.XPOS]:
		label.XPOS = ""
	case !m.has[corpus.UPOS] && label.XPOS == "" && m.commonestFit(corpus.Tags{XPOS: label.UPOS}) != boundary:
		// Some corpora spell their own tags as UD does.
		label.UPOS, label.XPOS = "", label.UPOS
	}
	return label
}

// partialLabels returns the stored labels that are part of some other label.
func (t *Trainer) partialLabels(base []corpus.Tags) (map[corpus.Tags]bool, error) {
	labels := t.store.settled()
	parts := map[corpus.Tags]bool{}
	for _, l := range slices.Concat(base, labels) {
		if l.UPOS != "" && l.XPOS != "" {
			for _, part := range []corpus.Tags{{UPOS: l.UPOS, Feats: l.Feats}, {XPOS: l.XPOS, Feats: l.Feats}} {
				parts[part] = true
			}
		}
	}
	partial := map[corpus.Tags]bool{}
	for _, label := range labels {
		if parts[label] {
			partial[label] = true
		}
	}
	return partial, t.checkTagsets(base, labels, partial)
}

// checkTagsets refuses corpora whose tags cannot be made into one set of labels.
// It allows for the few words that a corpus leaves without one of their tags.
func (t *Trainer) checkTagsets(base, labels []corpus.Tags, partial map[corpus.Tags]bool) error {
	hasUPOS := func(l corpus.Tags) bool { return l.UPOS != "" }
	if !slices.ContainsFunc(base, hasUPOS) {
		i := slices.IndexFunc(labels, hasUPOS)
		if i < 0 {
			return nil
		} else if t.options.Base != nil {
			return fmt.Errorf("the base model and the corpus use different tagsets: the corpus has UPOS tags such as %q, and the model has none", labels[i].UPOS)
		}
	}
	var strays, tagged int
	var example string
	for _, w := range t.store.words {
		label := labels[w.label]
		if label != (corpus.Tags{}) {
			tagged++
		}
		if label.UPOS == "" && label.XPOS != "" && !partial[label] {
			strays, example = strays+1, label.XPOS
		}
	}
	if strays > tagged/20 {
		return fmt.Errorf("the corpora use different tagsets: %d words have tags such as %q, which go with no UPOS tag in the rest", strays, example)
	}
	return nil
}

// complete fills in the missing parts of partial labels.
func complete(t *Tagger, s *corpus.Sentence, partial map[corpus.Tags]bool) {
	if !slices.ContainsFunc(s.Tokens, func(w corpus.Token) bool { return partial[w.Tags] }) {
		return
	}
	given := slices.Clone(s.Tokens)
	t.Tag(s)
	for i, w := range given {
		if !partial[w.Tags] {
			s.Tokens[i] = w
		}
	}
}
