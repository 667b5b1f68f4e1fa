package store

import (
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
)

// settledLabels returns the stored labels, each tag in its right tagset. A base
// cannot gain XPOS, since its own words would have none.
func (st *Store) settledLabels() label.Set {
	sentences := make([]corpus.Sentence, len(st.labels.List))
	for i, l := range st.labels.List {
		sentences[i] = corpus.Sentence{Tokens: []corpus.Token{{Tags: l.Tags}}, OneColumn: l.oneColumn}
	}
	corpus.SettleTags(sentences)
	labels, hasUPOS, hasXPOS := make(label.Set, len(sentences)), st.Base.Has(corpus.UPOS), st.Base.Has(corpus.XPOS)
	for i, s := range sentences {
		switch labels[i] = s.Tokens[0].Tags; {
		case st.Base == nil || labels[i].UPOS == "":
		case !hasXPOS:
			labels[i].XPOS = ""
		case !hasUPOS:
			labels[i] = st.Base.Respell(labels[i])
		}
	}
	return labels
}

// PartialLabels returns the labels that are part of some other, as when a corpus
// with UPOS alone is added to one with both tagsets. It is an error if the tags
// cannot be made into one set of labels.
func (st *Store) PartialLabels() (map[corpus.Tags]bool, error) {
	labels, parts, partial := st.settledLabels(), map[corpus.Tags]bool{}, map[corpus.Tags]bool{}
	for _, l := range slices.Concat(st.Base, labels) {
		if l.UPOS != "" && l.XPOS != "" {
			parts[corpus.Tags{UPOS: l.UPOS}] = true
			parts[corpus.Tags{XPOS: l.XPOS}] = true
		}
	}
	for _, l := range labels {
		if parts[l] {
			partial[l] = true
		}
	}
	return partial, st.checkTagsets(labels, partial)
}

// checkTagsets allows for the few words that a corpus leaves without one of their tags.
func (st *Store) checkTagsets(labels label.Set, partial map[corpus.Tags]bool) error {
	if !st.Base.Has(corpus.UPOS) {
		i := slices.IndexFunc(labels, func(l corpus.Tags) bool { return l.UPOS != "" })
		if i < 0 {
			return nil
		} else if st.Base != nil {
			return fmt.Errorf("the base model and the corpus use different tagsets: the corpus has UPOS tags such as %q, and the model has none", labels[i].UPOS)
		}
	}
	var strays int
	var example string
	for _, w := range st.words {
		if l := labels[w.label]; l.UPOS == "" && l.XPOS != "" && !partial[l] {
			strays, example = strays+1, l.XPOS
		}
	}
	if strays > st.tagged/20 {
		return fmt.Errorf("the corpora use different tagsets: %d words have tags such as %q, which go with no UPOS tag in the rest", strays, example)
	}
	return nil
}
