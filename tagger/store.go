package tagger

import (
	"iter"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A store holds tagged sentences at eight bytes a word. They cannot be counted
// as they come, since what a tag means depends on the rest of the corpus.
type store struct {
	forms  numbering[string]
	labels numbering[storedLabel]
	words  []storedWord
	ends   []int
	tagged int    // of the words
	base   *Model // if set, whose tagsets the labels are put in
}

type storedLabel struct {
	corpus.Tags
	oneColumn bool
}

type storedWord struct {
	form   uint32
	label  uint16
	spaced bool // white space follows
}

// add stores a sentence, and its words' features if feats is set.
func (st *store) add(s *corpus.Sentence, feats bool) {
	for i, token := range s.Tokens {
		form, ok := st.forms.of[token.Text]
		if !ok {
			form = st.forms.number(strings.Clone(token.Text))
		}
		tags := storedLabel{token.Tags, s.OneColumn}
		if !feats || tags.UPOS == "" && tags.XPOS == "" {
			tags.Feats = ""
		}
		st.tagged += bit(tags.Tags != corpus.Tags{})
		label, ok := st.labels.of[tags]
		if !ok {
			tags.Tags = corpus.Tags{UPOS: strings.Clone(tags.UPOS), XPOS: strings.Clone(tags.XPOS), Feats: strings.Clone(tags.Feats)}
			label = st.labels.number(tags)
		}
		st.words = append(st.words, storedWord{uint32(form), uint16(label), s.SpaceAfter(i)})
	}
	st.ends = append(st.ends, len(st.words))
}

// settled returns the stored labels, with lone tags moved to UPOS if all are UD's,
// and then fitted to the base.
func (st *store) settled() []corpus.Tags {
	sentences := make([]corpus.Sentence, len(st.labels.list))
	for i, label := range st.labels.list {
		sentences[i] = corpus.Sentence{Tokens: []corpus.Token{{Tags: label.Tags}}, OneColumn: label.oneColumn}
	}
	corpus.SettleTags(sentences)
	labels := make([]corpus.Tags, len(sentences))
	for i, s := range sentences {
		if labels[i] = s.Tokens[0].Tags; st.base != nil {
			labels[i] = st.base.adopt(labels[i])
		}
	}
	return labels
}

// all yields each sentence with its number. A sentence is valid until the next.
func (st *store) all() iter.Seq2[int, *corpus.Sentence] {
	return func(yield func(int, *corpus.Sentence) bool) {
		var s corpus.Sentence
		labels, start := st.settled(), 0
		for n, end := range st.ends {
			s.Tokens = s.Tokens[:0]
			at := 0 // the offsets say only which words touch
			for _, w := range st.words[start:end] {
				s.Tokens = append(s.Tokens, corpus.Token{Text: st.forms.list[w.form], Tags: labels[w.label], Start: at, End: at + 1})
				if at++; w.spaced {
					at++
				}
			}
			if start = end; !yield(n, &s) {
				return
			}
		}
	}
}
