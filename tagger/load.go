package tagger

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// load builds the trellis of a sentence.
//
// Tagging spends its time waiting for memory. So the work goes in short passes
// over the sentence, each of which lets the waits for all its words overlap.
func (t *Tagger) load(s *corpus.Sentence) {
	n := len(s.Tokens)
	t.keys, t.entries, t.looks, t.shapes = resize(t.keys, n), resize(t.entries, n), resize(t.looks, n), resize(t.shapes, n)
	if s.OneColumn {
		t.settleColumn(s)
	}
	t.findEntries(s.Tokens)
	findShapes(t.shapes, t.looks, s)

	c, columns := &t.cache, resize(t.trellis.columns, n+3)
	columns[0], columns[1], columns[n+2] = boundaryColumn, boundaryColumn, boundaryColumn
	for i, e := range t.entries {
		list := c.entries[e].list(t.shapes[i])
		if *list == 0 {
			candidates := t.weigh(&c.entries[e], &s.Tokens[i], t.shapes[i])
			if c.full() {
				columns[i+2] = slices.Clone(candidates)
				continue
			}
			*list = c.store(candidates)
		}
		columns[i+2] = c.load(*list)
	}
	t.trellis.columns, t.trellis.firstVerb = columns, 0
	for t.trellis.firstVerb < n && !t.model.verbs[columns[t.trellis.firstVerb+2][0].state] {
		t.trellis.firstVerb++
	}
	t.trellis.warm()
}

// findEntries sets the entry and the look of each word.
func (t *Tagger) findEntries(tokens []corpus.Token) {
	c := &t.cache
	c.makeRoom()
	keys, entries, looks := t.keys[:len(tokens)], t.entries[:len(tokens)], t.looks[:len(tokens)]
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
		entries[i] = c.slots[c.home(k)]
	}
	for i, e := range entries {
		looks[i] = c.entries[e].look
	}
	for i, e := range entries {
		if e == 0 || c.entries[e].key != keys[i] {
			if e = *c.find(keys[i]); e == 0 {
				e = c.add(keys[i], tokens[i].Text)
			}
			entries[i], looks[i] = e, c.entries[e].look
		}
	}
}

// weigh returns the candidates of a word that is not in the cache.
func (t *Tagger) weigh(e *entry, token *corpus.Token, in shape) []candidate {
	m := t.model
	t.folded = fold(t.folded[:0], token.Text)
	w := m.find(t.folded)
	e.word = int32(w)
	allowed := m.lexicon.allowed(token.Text, in)
	if allowed == nil && m.head.Closed {
		allowed = m.head.Classes[m.classOf(w)]
	}
	if t.options.KeepTags {
		if given := m.nearestFit(token.Tags); given != (corpus.Tags{}) {
			allowed = m.narrow(allowed, given)
		}
	}
	return t.weigher.weigh(t.folded, w, in, allowed)
}

// settleColumn moves tags of no stated tagset to UPOS, if they are UD's and the
// model has no such XPOS.
func (t *Tagger) settleColumn(s *corpus.Sentence) {
	s.OneColumn = false
	for i := range s.Tokens {
		if w := &s.Tokens[i]; t.model.onlyUPOS[w.XPOS] {
			w.UPOS, w.XPOS = w.XPOS, ""
		}
	}
}

// unknown reports whether word i of the loaded sentence was never counted.
func (t *Tagger) unknown(i int) bool {
	w := int(t.cache.entries[t.entries[i]].word)
	return w == noWord || t.model.words[w].senses == t.model.words[w+1].senses
}
