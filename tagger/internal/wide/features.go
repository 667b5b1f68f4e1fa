package wide

import (
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// A Sentence holds the words that are to be rescored. Each slice has an element for each.
type Sentence struct {
	Signatures []word.Signature
	Shapes     []word.Shape
	Columns    [][]emission.Candidate // the likeliest first
}

// A token is what features can see of a word. Its tags are not known yet, so it
// has the ones that it would get with no context.
type token struct {
	word.Signature
	state uint32 // its likeliest
	class uint32 // that and its runner-up, if it has a serious one
	shape uint32
	// The places of the nearest likely verbs on each side, or 0.
	lastVerb, nextVerb uint32
}

const (
	reach       = 3 // how far features look on each side
	numFeatures = 28
	stateBits   = label.Bits
	runnerUp    = -3 * logistic.Scale // the least LogOdds of a serious one
)

// An extractor finds the features of the words of a sentence.
type extractor struct {
	hasher logistic.Hasher
	verbs  []bool  // by state
	tokens []token // with empty ones at each end, as far as features reach
}

func newExtractor(weights logistic.Table, labels label.Set) extractor {
	x := extractor{hasher: weights.Hasher()}
	for _, l := range labels {
		x.verbs = append(x.verbs, l.UPOS == "VERB" || l.UPOS == "AUX")
	}
	return x
}

func (x *extractor) load(s *Sentence) {
	n := len(s.Columns)
	if cap(x.tokens) < n+2*reach {
		x.tokens = make([]token, 2*(n+reach))
	}
	x.tokens = x.tokens[:n+2*reach]
	clear(x.tokens[n+reach:])
	tokens, verb := x.tokens[reach:][:n], uint32(0)
	for i, column := range s.Columns {
		state, second := uint32(column[0].State), &column[min(1, len(column)-1)]
		class := state<<stateBits | uint32(second.State)
		if second.LogOdds < runnerUp {
			class = state<<stateBits | state
		}
		t := &tokens[i]
		t.Signature, t.state, t.class, t.shape, t.lastVerb = s.Signatures[i], state, class, uint32(s.Shapes[i])+1, verb
		if x.verbs[state] {
			verb = uint32(i + reach)
		}
	}
	verb = 0
	for i := n - 1; i >= 0; i-- {
		if tokens[i].nextVerb = verb; x.verbs[tokens[i].state] {
			verb = uint32(i + reach)
		}
	}
}

func pair(a, b *token) uint32 { return a.state<<stateBits | b.state }

// features sets f to the rows of the features of word i. They are part of the
// file format: saved weights mean nothing with other features.
func (x *extractor) features(f *[numFeatures]uint32, i int) {
	t, h := x.tokens[i:][:2*reach+1], x.hasher
	l3, l2, l1, w, r1, r2, r3 := &t[0], &t[1], &t[2], &t[3], &t[4], &t[5], &t[6]
	lastVerb, nextVerb := &x.tokens[w.lastVerb], &x.tokens[w.nextVerb]
	toNextVerb := min(w.nextVerb-uint32(i+reach), 5) // with none, this wraps round to 5

	f[0] = h.Row(0, w.Whole, w.shape)
	f[1] = h.Row(1, l1.Whole, 0)
	f[2] = h.Row(2, r1.Whole, 0)
	f[3] = h.Row(3, l2.Whole, 0)
	f[4] = h.Row(4, r2.Whole, 0)
	f[5] = h.Row(5, l1.Whole, w.Whole)
	f[6] = h.Row(6, w.Whole, r1.Whole)
	f[7] = h.Row(7, l2.state, l1.class)
	f[8] = h.Row(8, r1.class, r2.state)
	f[9] = h.Row(9, l1.state, r1.class)
	f[10] = h.Row(10, w.Whole, l1.state)
	f[11] = h.Row(11, w.Whole, r1.class)
	f[12] = h.Row(12, w.Whole, pair(r1, r2))
	f[13] = h.Row(13, pair(l3, l2), l1.state)
	f[14] = h.Row(14, pair(r1, r2), r3.state)
	f[15] = h.Row(15, lastVerb.Whole, l1.state)
	f[16] = h.Row(16, lastVerb.Whole, w.Whole)
	f[17] = h.Row(17, pair(lastVerb, nextVerb), l1.state)
	f[18] = h.Row(18, w.Whole, nextVerb.state<<3|toNextVerb)
	f[19] = h.Row(19, w.class, l1.shape<<10|w.shape<<5|r1.shape)
	f[20] = h.Row(20, w.Suffix, l1.state)
	f[21] = h.Row(21, r1.Suffix, 0)
	f[22] = h.Row(22, l2.Whole, l1.Whole)
	f[23] = h.Row(23, r1.Whole, r2.Whole)
	f[24] = h.Row(24, w.class, pair(lastVerb, nextVerb))
	f[25] = h.Row(25, w.class, r1.class)
	f[26] = h.Row(26, l1.Whole, r1.Whole)
	f[27] = h.Row(27, pair(l1, r1), pair(l2, r2))
}
