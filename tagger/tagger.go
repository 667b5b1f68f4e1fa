package tagger

import (
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
)

// Options say how to tag. The zero value finds the likeliest tags, and no more.
type Options struct {
	// KeepTags fixes the tags that words already have, and decodes the rest
	// around them.
	KeepTags bool
	// Confidence fills in [corpus.Sentence.Estimates].
	Confidence bool
	// NBest is the number of readings to put in [corpus.Sentence.Readings].
	NBest    int
	Decoding Decoding
}

// A Decoding is a way to choose tags.
type Decoding int

// The decodings.
const (
	Viterbi   Decoding = iota // the likeliest sequence of labels
	Posterior                 // the likeliest label for each word by itself
)

// beam is how far a path may fall behind the best and still be followed.
const beam = 0.004

// A Tagger tags sentence after sentence with one model. It keeps buffers and a
// cache of words, so each goroutine needs its own.
type Tagger struct {
	model   *Model
	options Options
	weigher *weigher
	cache   cache
	decoder hmm.Decoder
	trellis trellis

	// These have an element for each word of the sentence.
	entries []uint32
	looks   []look
	shapes  []shape

	folded []byte
	beliefs
}

// NewTagger returns a Tagger that uses m.
func (m *Model) NewTagger(o Options) *Tagger {
	return &Tagger{
		model:   m,
		options: o,
		weigher: m.newWeigher(),
		cache:   newCache(),
		decoder: hmm.Decoder{Beam: beam},
		trellis: trellis{window: m.window, states: len(m.head.Labels)},
	}
}

// Tag sets the tags of the words of s, in the tagsets that the model has. The
// estimates and readings, if asked for, are valid for as long as s is, and use
// the memory of those that s had.
func (t *Tagger) Tag(s *corpus.Sentence) {
	s.Estimates, s.Readings = s.Estimates[:0], s.Readings[:0]
	if len(s.Tokens) == 0 {
		return
	}
	t.load(s)
	if t.options.Confidence || t.options.Decoding == Posterior {
		t.findPosteriors()
	}
	if t.options.Confidence {
		t.setEstimates(s)
	}
	if t.options.NBest > 0 {
		t.setReadings(s)
	}
	for i, k := range t.bestPath()[:len(s.Tokens)] {
		t.apply(&s.Tokens[i].Tags, t.trellis.column(i)[k].state)
	}
}

func (t *Tagger) bestPath() []int32 {
	if t.options.Decoding == Posterior {
		return t.posteriorPath()
	}
	path, _, err := t.decoder.Viterbi(&t.trellis)
	if err != nil {
		// Smoothing leaves no arc at zero, unless the tables are nonsense.
		return make([]int32, t.trellis.Len())
	}
	return path
}

// apply gives a word the label of a state.
func (t *Tagger) apply(tags *corpus.Tags, state uint32) {
	label, has, keep := &t.model.head.Labels[state], &t.model.has, t.options.KeepTags
	if has[corpus.UPOS] && (!keep || tags.UPOS == "") {
		tags.UPOS = label.UPOS
	}
	if has[corpus.XPOS] && (!keep || tags.XPOS == "") {
		tags.XPOS = label.XPOS
	}
	if has[corpus.Feats] && (!keep || tags.Feats == "") {
		tags.Feats = label.Feats
	}
}

// load builds the trellis of a sentence. It looks up all the words before it
// needs any, so that their cache misses overlap.
func (t *Tagger) load(s *corpus.Sentence) {
	n := len(s.Tokens)
	t.entries, t.looks, t.shapes = resize(t.entries, n), resize(t.looks, n), resize(t.shapes, n)
	c := &t.cache
	c.makeRoom()
	if s.OneColumn {
		t.settleColumn(s)
	}
	for i := range s.Tokens {
		token := &s.Tokens[i]
		k := c.keyOf(token.Text)
		if t.options.KeepTags && token.Tags != (corpus.Tags{}) {
			k = c.extend(c.extend(c.extend(k, token.UPOS), token.XPOS), token.Feats)
		}
		e := *c.find(k)
		if e == 0 {
			e = c.add(k, token.Text)
		}
		t.entries[i], t.looks[i] = e, c.entries[e].look
	}
	findShapes(t.shapes, t.looks, s)

	columns := resize(t.trellis.columns, n+3)
	columns[0], columns[1], columns[n+2] = boundaryColumn, boundaryColumn, boundaryColumn
	for i, e := range t.entries {
		list := c.entries[e].list(t.shapes[i])
		if *list == 0 {
			*list = c.store(t.weigh(&c.entries[e], &s.Tokens[i], t.shapes[i]))
		}
		columns[i+2] = c.load(*list)
	}
	t.trellis.columns, t.trellis.firstVerb = columns, 0
	for t.trellis.firstVerb < n && !t.model.verbs[columns[t.trellis.firstVerb+2][0].state] {
		t.trellis.firstVerb++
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
			allowed = []corpus.Tags{given}
		}
	}
	return t.weigher.weigh(t.folded, w, in, allowed)
}

// nearestFit returns as much of tags as some label of m agrees with.
func (m *Model) nearestFit(tags corpus.Tags) corpus.Tags {
	for _, part := range []corpus.Tags{tags, {UPOS: tags.UPOS, XPOS: tags.XPOS}, {UPOS: tags.UPOS}, {XPOS: tags.XPOS}} {
		if part != (corpus.Tags{}) && m.commonestFit(part) != boundary {
			return part
		}
	}
	return corpus.Tags{}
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
