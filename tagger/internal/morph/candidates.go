package morph

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
)

const (
	maxBundles = 16
	maxRules   = 6
	minShare   = 0.005 // of the likeliest candidate's probability, for another to be kept

	// The Witten-Bell constants for the counts of a word and of an ending.
	wordSmoothing, endingSmoothing = 0.5, 3
)

// A candidate is a bundle or a lemma that a word may have. Its score is its
// prior plus the weights of its attributes. So what is learned of Case=Dat serves
// every bundle that has it.
type candidate struct {
	value      string
	prior      float32  // a log probability
	attributes []uint32 // classes in the table of weights
}

// A choice holds the candidates for one thing, the likeliest first.
type choice struct {
	candidates []candidate
	contested  []uint32 // the attributes that some have and others lack
	has        []uint64 // for each candidate, a bit for each of those that it has
}

func attribute(name string) uint32 { return uint32(hashing.Of(name)>>32) % logistic.Classes }

func newChoice(candidates []candidate) choice {
	c := choice{candidates: candidates}
	if len(candidates) < 2 {
		return c
	}
	c.has = make([]uint64, len(candidates))
	for k := range candidates {
		for _, a := range candidates[k].attributes {
			i := slices.Index(c.contested, a)
			if i < 0 && len(c.contested) < 64 && slices.ContainsFunc(candidates, func(other candidate) bool { return !slices.Contains(other.attributes, a) }) {
				i, c.contested = len(c.contested), append(c.contested, a)
			}
			if i >= 0 {
				c.has[k] |= 1 << i
			}
		}
	}
	return c
}

// An estimate is the probability of an outcome.
type estimate struct {
	outcome uint32
	p       float32
}

// interpolate mixes counts into a lower-order distribution, by Witten-Bell. With
// N counts of T outcomes,
//
//	P(outcome) = (count + kT × lower(outcome)) / (N + kT)
func interpolate(lower []estimate, cells []cell, k float32) []estimate {
	if len(cells) == 0 {
		return lower
	}
	held := k * float32(len(cells))
	total := held
	for _, c := range cells {
		total += c.count()
	}
	for i := range lower {
		lower[i].p *= held / total
	}
	for _, c := range cells {
		if i := slices.IndexFunc(lower, func(e estimate) bool { return e.outcome == c.outcome() }); i >= 0 {
			lower[i].p += c.count() / total
		} else {
			lower = append(lower, estimate{c.outcome(), c.count() / total})
		}
	}
	return lower
}

// byEnding returns the distribution of outcomes for a word's ending, each length
// backing off to the one before.
func (m *Model) byEnding(kind, tags uint32, lower string) (p []estimate) {
	for _, key := range endingKeys(kind, tags, lower) {
		cells := m.table.find(key)
		if cells == nil {
			break
		}
		p = interpolate(p, cells, endingSmoothing)
	}
	return p
}

// likeliest returns at most n estimates, and none below a share of the first.
func likeliest(p []estimate, n int, share float32) []estimate {
	slices.SortStableFunc(p, func(a, b estimate) int { return cmp.Compare(b.p, a.p) })
	p = p[:min(len(p), n)]
	for len(p) > 0 && p[len(p)-1].p < share*p[0].p {
		p = p[:len(p)-1]
	}
	return p
}

func logOf(p float32) float32 { return float32(math.Log(float64(p))) }

// bundleChoice returns the bundles that a word may have with its tags.
func (a *Analyser) bundleChoice(word string, tags corpus.Tags) choice {
	m, hash, lower := a.model, tagsHash(tags), strings.ToLower(word)
	p := interpolate(m.byEnding(bundlesOfEnding, hash, lower), m.table.find(key(bundlesOfWord, hash, lower)), wordSmoothing)
	var candidates []candidate
	for _, e := range likeliest(p, maxBundles, minShare) {
		c, ok := a.bundles[e.outcome]
		if !ok {
			bundle := m.bundles.get(e.outcome)
			c = candidate{value: strings.TrimPrefix(bundle, noFeatures), attributes: []uint32{attribute(bundle + "|")}}
			for feature := range strings.SplitSeq(bundle, "|") {
				c.attributes = append(c.attributes, attribute(feature))
			}
			a.bundles[e.outcome] = c
		}
		c.prior = logOf(e.p)
		candidates = append(candidates, c)
	}
	if candidates == nil {
		candidates = []candidate{{}}
	}
	return newChoice(candidates)
}

// lemmaChoice returns the lemmas that a word may have with its tags. They come
// from the first of these that knows it: the corpus, the corpus in another letter
// case, the lexicon, and the words with its ending.
func (m *Model) lemmaChoice(word string, tags corpus.Tags) choice {
	hash, lower := tagsHash(tags), strings.ToLower(word)
	cells := m.table.find(key(rulesOfWord, hash, word))
	seen := cells != nil
	for _, k := range []hashing.Hash{
		key(rulesOfWord, hash, lower),
		key(listedRules, hash, lower),
		key(listedRules, tagsHash(corpus.Tags{XPOS: tags.XPOS}), lower),
		key(listedRules, tagsHash(corpus.Tags{UPOS: tags.UPOS}), lower),
	} {
		if cells == nil {
			cells = m.table.find(k)
		}
	}
	p, share := interpolate(nil, cells, 0), float32(minShare)
	if cells == nil {
		// A past tense that was seen says much about the same word as a participle.
		related := m.table.find(key(rulesOfWordByUPOS, tagsHash(corpus.Tags{UPOS: tags.UPOS}), lower))
		p, share = interpolate(m.byEnding(rulesOfEnding, hash, lower), related, 1), share*share
	}
	var candidates []candidate
	add := func(r rule, p float32) (fits bool) {
		lemma, ok := r.apply(word)
		if ok && !slices.ContainsFunc(candidates, func(c candidate) bool { return c.value == lemma }) {
			candidates = append(candidates, candidate{lemma, logOf(p), m.lemmaAttributes(word, lemma, r, tags.UPOS)})
		}
		return ok
	}
	rules := 0
	for _, e := range likeliest(p, len(p), share) {
		r := parseRule(m.rules.get(e.outcome))
		if cells == nil {
			r.casing = asWritten
		}
		if rules < maxRules && add(r, e.p) {
			rules++
			for _, r.casing = range []casing{toLower, toTitle, asWritten} {
				if !seen && (r.casing != toTitle || lower != word) {
					add(r, e.p/2)
				}
			}
		}
	}
	if candidates == nil {
		candidates = []candidate{{value: word}}
	}
	return newChoice(candidates)
}

var (
	isKnownLemma = attribute("known lemma")
	isSeenLemma  = attribute("seen lemma")
	isUnedited   = attribute("unedited")
	isUnchanged  = attribute("unchanged")
	isLowerCase  = attribute("lower case")
	isTitleCase  = attribute("title case")
)

func (m *Model) lemmaAttributes(word, lemma string, r rule, upos string) []uint32 {
	lower := strings.ToLower(lemma)
	title, _ := rule{casing: toTitle}.apply(lemma)
	has := func(kind uint32) bool {
		return m.lemmas.Find(lemmaKey(kind, upos, lower), func(int) bool { return true }) >= 0
	}
	attributes := append(make([]uint32, 0, 4), attribute(r.edit().String()))
	for _, fact := range []struct {
		attribute uint32
		holds     bool
	}{
		{isSeenLemma, has(seenLemma)}, {isKnownLemma, has(seenLemma) || has(listedLemma)},
		{isUnedited, r.edit() == rule{}}, {isUnchanged, lemma == word}, {isLowerCase, lemma == lower}, {isTitleCase, lemma == title},
	} {
		if fact.holds {
			attributes = append(attributes, fact.attribute)
		}
	}
	return attributes
}
