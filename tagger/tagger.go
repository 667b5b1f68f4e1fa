package tagger

import (
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/trellis"
)

// Options say how to tag. The zero value gives each word its likeliest tags,
// with its lemma and features if the model has them.
type Options struct {
	// KeepTags fixes the tags that words already have, and decodes the rest
	// around them. Lemmas and features that they have are kept too, but have no
	// effect on other words.
	KeepTags bool
	// Confidence fills in [corpus.Sentence.Estimates].
	Confidence bool
	// NBest is the number of readings to put in [corpus.Sentence.Readings].
	NBest    int
	Decoding Decoding
	// TagsOnly leaves lemmas and features as they are, which is quicker.
	TagsOnly bool

	// If oneTagset is set, readings must differ in tagset, since no other is shown.
	oneTagset bool
	tagset    corpus.Tagset
}

// A Decoding is a way to choose tags.
type Decoding int

// The decodings.
const (
	Viterbi   Decoding = iota // the likeliest sequence of labels
	Posterior                 // the likeliest label for each word by itself
)

// A Tagger tags sentence after sentence with one model. It keeps buffers and a
// cache of words, so each goroutine needs its own.
type Tagger struct {
	options  Options
	labels   label.Set
	onlyUPOS func() map[string]bool
	fills    [3]bool // by tagset
	trellis  *trellis.Trellis
	path     []int32
	choices  []corpus.Choice       // memory yet to be handed out
	seen     map[hashing.Hash]bool // the readings of the sentence so far
	morphology
}

// NewTagger returns a Tagger that uses m.
func (m *Model) NewTagger(o Options) *Tagger {
	t := &Tagger{options: o, labels: m.tables.Labels, seen: map[hashing.Hash]bool{}}
	t.trellis = trellis.New(m.tables, trellis.Options{Lexicon: m.lexicon, KeepTags: o.KeepTags})
	t.onlyUPOS = sync.OnceValue(t.labels.OnlyUPOS)
	for set := range t.fills {
		t.fills[set] = t.labels.Has(corpus.Tagset(set)) && (corpus.Tagset(set) != corpus.Feats || !o.TagsOnly)
	}
	if !o.TagsOnly {
		t.morphology = m.newMorphology()
	}
	return t
}

// Tag gives the words of s all that the model can: tags, features and lemmas.
// The estimates and readings, if asked for, use the memory of those that s had.
func (t *Tagger) Tag(s *corpus.Sentence) {
	s.Estimates, s.Readings = s.Estimates[:0], s.Readings[:0]
	if len(s.Tokens) == 0 {
		return
	}
	t.load(s)
	o := &t.options
	var posteriors [][]float64
	var path []int32
	if o.Confidence || o.Decoding == Posterior {
		t.trellis.Rescore(true)
		posteriors = t.trellis.Posteriors()
	} else {
		t.trellis.Rescore(o.NBest > 0)
	}
	if o.Confidence {
		t.setEstimates(s, posteriors)
	}
	if o.NBest > 0 {
		path = t.setReadings(s)
	}
	if path == nil || o.Decoding == Posterior {
		path = t.bestPath(posteriors)
	}
	for i, k := range path[:len(s.Tokens)] {
		t.setTags(&s.Tokens[i].Tags, t.trellis.Column(i)[k].State)
	}
	t.analyse(s, path)
}

// LogLikelihood returns the natural log of the probability of the words of s,
// summed over the ways to tag them. An unknown word is charged for each letter,
// so the results of models with different vocabularies can be compared.
func (t *Tagger) LogLikelihood(s *corpus.Sentence) float64 {
	t.load(s)
	return t.trellis.LogLikelihood(s)
}

// load builds the trellis of s. First it moves tags of no stated tagset to UPOS,
// if only that fits the model.
func (t *Tagger) load(s *corpus.Sentence) {
	s.SetTagset(corpus.XPOS)
	for i := 0; s.OneColumn && i < len(s.Tokens); i++ {
		if w := &s.Tokens[i]; t.onlyUPOS()[w.XPOS] {
			w.UPOS, w.XPOS = w.XPOS, ""
		}
	}
	s.OneColumn = false
	t.trellis.Load(s)
}

// bestPath returns the chosen candidate of each word.
func (t *Tagger) bestPath(posteriors [][]float64) []int32 {
	if t.options.Decoding != Posterior {
		return t.trellis.Viterbi()
	}
	t.path = t.path[:0]
	for _, p := range posteriors {
		t.path = append(t.path, int32(max(0, slices.Index(p, slices.Max(p)))))
	}
	return t.path
}

// setTags gives a word the label of a state.
func (t *Tagger) setTags(tags *corpus.Tags, state uint16) {
	l, keep := &t.labels[state], t.options.KeepTags
	if t.fills[corpus.UPOS] && (!keep || tags.UPOS == "") {
		tags.UPOS = l.UPOS
	}
	if t.fills[corpus.XPOS] && (!keep || tags.XPOS == "") {
		tags.XPOS = l.XPOS
	}
	if t.fills[corpus.Feats] && (!keep || tags.Feats == "") {
		tags.Feats = l.Feats
	}
}
