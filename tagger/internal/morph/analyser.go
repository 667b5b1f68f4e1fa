package morph

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// A Word is a tagged word that is to be analysed.
type Word struct {
	Text string
	Tags *corpus.Tags // one pointer always stands for the same tags
	// Form is a small number that stands for Text until [Analyser.Reset].
	Form      uint32
	Signature word.Signature
	Shape     word.Shape

	Feats, Lemma string // the results

	entry  *entry
	bundle int // the chosen candidate
}

// An entry holds the candidates of one form with one set of tags.
type entry struct {
	tags *corpus.Tags
	next *entry // for the same form

	hash      uint32 // of the tags
	role      role
	reused    bool
	ambiguous bool   // it has several bundles
	feats     string // the likeliest
	bundles   *choice
	lemma     string  // the likeliest
	lemmas    *choice // nil if there is no other
}

// size returns about how many bytes e takes. A choice of one bundle is shared.
func (e *entry) size() int {
	const entrySize, candidateSize = 96, 112
	size := entrySize + len(e.lemma)
	for _, c := range [...]*choice{e.bundles, e.lemmas} {
		if c != nil && len(c.candidates) > 1 {
			size += candidateSize * len(c.candidates)
		}
	}
	return size
}

// An Analyser applies a Model. It keeps buffers and a cache, so each goroutine needs its own.
type Analyser struct {
	model   *Model
	hasher  logistic.Hasher
	learner *logistic.Learner // in training, this has the weights

	entries []*entry           // by form
	size    int                // about how many bytes they take
	bundles map[uint32]*choice // the choices of just one bundle, by its number

	words     []Word
	anchors   []anchors
	positions []int // of the words with several bundles
	features  []uint32
	mixture   mixture
	arcs      []float64
	decoder   hmm.Decoder
}

// NewAnalyser returns an Analyser that uses m, which must have features or lemmas.
func (m *Model) NewAnalyser() *Analyser {
	return &Analyser{model: m, hasher: m.weights.Hasher(), bundles: map[uint32]*choice{}, decoder: hmm.Decoder{Beam: 0.001}}
}

// Reset empties the cache, so that the numbers of forms can be reused.
func (a *Analyser) Reset() {
	clear(a.entries)
	a.size = 0
}

// maxCacheSize is the size, in bytes, past which the cache is thinned.
const maxCacheSize = 4 << 20

// thin drops the entries that have not been used again since they were made, or
// since the last thinning. Of the rest it keeps what fits in part of the room.
func (a *Analyser) thin() {
	a.size = 0
	for form := range a.entries {
		for link := &a.entries[form]; *link != nil; {
			if e := *link; e.reused && a.size < maxCacheSize*2/3 {
				e.reused, a.size, link = false, a.size+e.size(), &e.next
			} else {
				*link = e.next
			}
		}
	}
}

// Analyse sets the features and lemma of each word of a sentence.
func (a *Analyser) Analyse(words []Word) {
	if a.size > maxCacheSize {
		a.thin()
	}
	a.load(words)
	if len(a.positions) > 0 {
		path, _ := a.decoder.BestPath(bundleTrellis{a}) // no arc is 0, so there is one
		for i, k := range path {
			w := &words[a.positions[i]]
			w.bundle, w.Feats = int(k), w.entry.bundles.candidates[k].value
		}
	}
	for i := range words {
		if c := words[i].entry.lemmas; c != nil {
			var scores [maxLemmas]float32
			a.score(scores[:], c, a.lemmaFeatures(i), true)
			words[i].Lemma = c.candidates[slices.Index(scores[:], slices.Max(scores[:len(c.candidates)]))].value
		}
	}
}

// load finds the candidates of the words, and gives each its likeliest.
func (a *Analyser) load(words []Word) {
	a.words, a.positions = words, a.positions[:0]
	for i := range words {
		w := &words[i]
		for int(w.Form) >= len(a.entries) {
			a.entries = append(a.entries, nil)
		}
		e := a.entries[w.Form]
		for e != nil && e.tags != w.Tags {
			e = e.next
		}
		if e == nil {
			e = a.newEntry(w)
		} else {
			e.reused = true
		}
		if w.entry, w.bundle, w.Feats, w.Lemma = e, 0, e.feats, e.lemma; e.ambiguous {
			a.positions = append(a.positions, i)
		}
	}
	a.findAnchors()
}

func (a *Analyser) newEntry(w *Word) *entry {
	e := &entry{tags: w.Tags, next: a.entries[w.Form], hash: tagsHash(*w.Tags), role: roleOf(w.Tags.UPOS)}
	text := strings.Clone(cmp.Or(word.Normalise(w.Text), w.Text)) // the cache must not keep the whole input alive
	lower := strings.ToLower(text)
	if e.bundles = a.bundleChoice(lower, e.hash); a.model.HasLemmas {
		e.lemma, e.lemmas = a.lemmaChoice(text, lower, w.Tags)
	}
	e.feats, e.ambiguous = e.bundles.candidates[0].value, len(e.bundles.candidates) > 1
	a.entries[w.Form], a.size = e, a.size+e.size()
	return e
}

// score adds to the score of each candidate its attributes' weights for the
// features, and its prior if that is asked for.
func (a *Analyser) score(scores []float32, c *choice, features []uint32, prior bool) {
	var sums [64]float32
	if a.learner != nil {
		a.learner.AddWeights(sums[:len(c.contested)], features, c.contested)
	} else {
		for i, attribute := range c.contested {
			sums[i] = float32(a.model.weights.Sum(features, attribute)) / logistic.Scale
		}
	}
	for k, has := range c.has {
		for ; has != 0; has &= has - 1 {
			scores[k] += sums[bits.TrailingZeros64(has)]
		}
		if prior {
			scores[k] += c.candidates[k].prior
		}
	}
}

// A bundleTrellis has a position for each word with several bundles. An arc weighs
//
//	exp(the bundle's score in its context + its score after the bundle before)
type bundleTrellis struct{ *Analyser }

func (t bundleTrellis) Len() int         { return len(t.positions) }
func (t bundleTrellis) Order() hmm.Order { return hmm.FirstOrder }

func (t bundleTrellis) Step(position int, from []hmm.Node, s *hmm.Step) {
	i := t.positions[position]
	c := t.words[i].entry.bundles
	var own [maxBundles]float32
	width := len(c.candidates)
	t.score(own[:], c, t.bundleFeatures(i), true)
	top := slices.Max(own[:width])
	t.arcs = t.arcs[:0]
	for _, node := range from {
		scores := own
		t.score(scores[:], c, t.agreementFeatures(i, t.bundleBefore(position, node)), false)
		for _, score := range scores[:width] {
			const headroom = 15 // Exp takes nothing above 0
			t.arcs = append(t.arcs, float64(logistic.Exp(int32(min(score-top-headroom, 0)*logistic.Scale))))
		}
	}
	s.Width, s.Arcs = width, t.arcs
}

// bundleBefore returns the candidate that a node gives the word before a position.
func (a *Analyser) bundleBefore(position int, node hmm.Node) int {
	if position > 0 && a.positions[position-1] == a.positions[position]-1 {
		return int(node.State)
	}
	return 0 // that word has only one
}
