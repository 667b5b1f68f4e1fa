package tagger

import (
	"cmp"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/morph"
)

// morphology is the part of a Tagger that gives features and lemmas. The zero
// value gives none.
type morphology struct {
	feats, lemmas bool
	analyser      *morph.Analyser // nil if only the lexicon has lemmas
	lexicon       emission.Lexicon
	words         []morph.Word
	generation    int // of the trellis's numbers for forms, which the analyser goes by
}

func (m *Model) newMorphology() morphology {
	// The labels of a model from format 1 may have features in them.
	with := morphology{feats: m.morph.HasFeats && !m.tables.Labels.Has(corpus.Feats), lemmas: m.HasLemmas(), lexicon: m.lexicon}
	if with.feats || m.morph.HasLemmas {
		with.analyser = m.morph.NewAnalyser()
	}
	return with
}

// analyse sets the features and lemmas of the loaded sentence, given its path.
func (t *Tagger) analyse(s *corpus.Sentence, path []int32) {
	if !t.feats && !t.lemmas {
		return
	}
	sentence, words := t.trellis.Sentence(), t.words[:0]
	for i, column := range sentence.Columns {
		words = append(words, morph.Word{
			Text: s.Tokens[i].Text, Tags: &t.labels[column[path[i]].State],
			Form: t.trellis.Form(i), Signature: sentence.Signatures[i], Shape: sentence.Shapes[i],
		})
	}
	if t.words = words; t.analyser != nil {
		if t.generation != t.trellis.Generation() {
			t.generation = t.trellis.Generation()
			t.analyser.Reset()
		}
		t.analyser.Analyse(words)
	}
	keep, listed := t.options.KeepTags, t.lexicon.HasLemmas()
	for i := range words {
		w, token := &words[i], &s.Tokens[i]
		if listed {
			w.Lemma = cmp.Or(t.lexicon.Lemma(w.Text, w.Shape, *w.Tags), w.Lemma)
		}
		if t.feats && (!keep || token.Feats == "") {
			token.Feats = w.Feats
		}
		if t.lemmas && (!keep || token.Lemma == "") {
			token.Lemma = w.Lemma
		}
	}
}
