package trellis

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// Load makes t the trellis of s.
func (t *Trellis) Load(s *corpus.Sentence) {
	n := len(s.Tokens)
	t.keys, t.forms, t.traits, t.shapes = resize(t.keys, n), resize(t.forms, n), resize(t.traits, n), resize(t.shapes, n)
	t.signatures = resize(t.signatures, n)
	t.findForms(s.Tokens)
	word.FindShapes(t.shapes, t.traits, s)

	c, columns := &t.cache, resize(t.columns, n+3)
	columns[0], columns[1], columns[n+2] = boundaryColumn, boundaryColumn, boundaryColumn
	for i, number := range t.forms {
		f := &c.forms[number]
		if list := f.list(t.shapes[i]); *list != 0 {
			columns[i+2] = c.load(*list)
		} else if candidates := t.candidates(f, &s.Tokens[i], t.shapes[i]); c.full() {
			columns[i+2] = slices.Clone(candidates)
		} else {
			*list = c.store(candidates)
			columns[i+2] = c.load(*list)
		}
		t.signatures[i] = f.signature
	}
	t.columns, t.likely, t.tempered = columns, resize(t.likely, n+3), false
	for i, column := range columns {
		t.likely[i] = uint8(len(column))
	}
}

// findForms finds each word in the cache, or adds it, and sets its traits.
//
// Most of the time goes to cache misses. In short loops, with no step that waits
// for the word before, the processor overlaps those of the whole sentence.
func (t *Trellis) findForms(tokens []corpus.Token) {
	c := &t.cache
	c.makeRoom()
	keys, forms, traits := t.keys[:len(tokens)], t.forms[:len(tokens)], t.traits[:len(tokens)]
	for i := range tokens {
		keys[i] = c.keyOf(tokens[i].Text)
	}
	if t.options.KeepTags {
		for i := range tokens {
			if w := &tokens[i]; w.Tags != (corpus.Tags{}) {
				keys[i] = c.taggedKey(w.Text, w.Tags)
			}
		}
	}
	for i, k := range keys {
		forms[i] = c.slots[c.home(k)]
	}
	for i, f := range forms {
		traits[i] = c.forms[f].traits
	}
	for i, f := range forms {
		if f == 0 || c.forms[f].key != keys[i] { // not in the first slot tried
			if f = *c.find(keys[i]); f == 0 {
				f = c.add(keys[i], form{traits: word.TraitsOf(tokens[i].Text)})
			}
			forms[i], traits[i] = f, c.forms[f].traits
		}
	}
}

// candidates works out the candidates of a word that the cache lacks.
func (t *Trellis) candidates(f *form, token *corpus.Token, shape word.Shape) []emission.Candidate {
	t.folded = word.Fold(t.folded[:0], token.Text)
	v := t.tables.Vocab
	w := v.Find(t.folded)
	f.id, f.signature = int32(w), word.SignatureOf(t.folded)
	allowed := t.options.Lexicon.Allowed(token.Text, shape)
	if allowed == nil && t.tables.Closed {
		allowed = v.Classes[v.Class(w)]
	}
	if t.options.KeepTags {
		allowed = t.tables.Labels.Narrow(allowed, token.Tags)
	}
	return t.scorer.Candidates(t.folded, w, shape, allowed)
}
