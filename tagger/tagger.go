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
	// TagsOnly leaves lemmas and features as they are, which is quicker.
	TagsOnly bool
}

// A Decoding is a way to choose tags.
type Decoding int

// The decodings.
const (
	Viterbi   Decoding = iota // the likeliest sequence of labels
	Posterior                 // the likeliest label for each word by itself
)

// How far a path may fall behind the best and still be followed. A path that
// cannot win may yet make a tag less sure.
const (
	viterbiBeam   = 0.01
	posteriorBeam = 0.004
)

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
	keys    []key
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
		decoder: hmm.Decoder{Beam: posteriorBeam},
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
	t.decoder.Beam = viterbiBeam
	path, _, err := t.decoder.Viterbi(&t.trellis)
	t.decoder.Beam = posteriorBeam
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
	if has[corpus.Feats] && !t.options.TagsOnly && (!keep || tags.Feats == "") {
		tags.Feats = label.Feats
	}
}
