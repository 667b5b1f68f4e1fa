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
	maxLemmas  = maxRules * int(numCasings)

	// The least shares of the likeliest candidate's probability, for another to be kept.
	minShare, minGuessedRuleShare = 0.005, 0.01
	// A smaller term is left out of a probability.
	negligible = 5e-5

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

// attribute returns the class that stands for a name, which may be in parts.
func attribute(name ...string) uint32 {
	h := hashing.Seed
	for _, part := range name {
		h = hashing.Extend(h, part).Add(0)
	}
	return uint32(h>>32) % logistic.Classes
}

func newChoice(candidates []candidate) *choice {
	c := &choice{candidates: candidates, has: make([]uint64, len(candidates))}
	contested := make([]uint32, 0, 64)
	for k := range candidates {
		for _, a := range candidates[k].attributes {
			i := slices.Index(contested, a)
			if i < 0 && len(contested) < 64 && slices.ContainsFunc(candidates, func(other candidate) bool { return !slices.Contains(other.attributes, a) }) {
				i, contested = len(contested), append(contested, a)
			}
			if i >= 0 {
				c.has[k] |= 1 << i
			}
		}
	}
	c.contested = slices.Clone(contested)
	return c
}

// An estimate is the probability of an outcome.
type estimate struct {
	outcome uint32
	p       float32
}

// A mixture interpolates counts by Witten-Bell, from the most specific to the
// least. With N counts of T outcomes,
//
//	P(outcome) = (count + kT × lower(outcome)) / (N + kT)
type mixture struct {
	p    []estimate
	rest float32 // the weight that is left for the lower orders
}

func (x *mixture) reset() { x.p, x.rest = x.p[:0], 1 }

// add mixes in the next lower order.
func (x *mixture) add(cells []cell, k float32) {
	if len(cells) == 0 || x.rest < negligible {
		return
	}
	held := k * float32(len(cells))
	total := held
	for _, c := range cells {
		total += c.count()
	}
	for _, c := range cells {
		p := x.rest * c.count() / total
		if p < negligible {
			break
		}
		if i := slices.IndexFunc(x.p, func(e estimate) bool { return e.outcome == c.outcome() }); i >= 0 {
			x.p[i].p += p
		} else {
			x.p = append(x.p, estimate{c.outcome(), p})
		}
	}
	x.rest *= held / total
}

// backOff returns the distribution of outcomes for a word's own key, smoothed with
// the constant k. That backs off to the word's endings, from the longest.
func (a *Analyser) backOff(own hashing.Hash, k float32, kind, tags uint32, lower string) []estimate {
	var buffer [maxKeys]hashing.Hash
	keys := append(endingKeys(buffer[:0], kind, tags, lower), own)
	rows := a.model.table.findAll(keys)
	a.mixture.reset()
	a.mixture.add(rows[len(keys)-1], k)
	for i := len(keys) - 2; i >= 0; i-- {
		a.mixture.add(rows[i], endingSmoothing)
	}
	return a.mixture.p
}

// likeliest returns at most n estimates, and none below a share of the first.
func likeliest(p []estimate, n int, share float32) []estimate {
	var best float32
	for _, e := range p {
		best = max(best, e.p)
	}
	p = slices.DeleteFunc(p, func(e estimate) bool { return e.p < share*best })
	slices.SortStableFunc(p, func(a, b estimate) int { return cmp.Compare(b.p, a.p) })
	return p[:min(len(p), n)]
}

func logOf(p float32) float32 { return float32(math.Log(float64(p))) }

// bundleChoice returns the bundles that a word may have with its tags.
func (a *Analyser) bundleChoice(lower string, tags uint32) *choice {
	p := a.backOff(key(bundlesOfWord, tags, lower), wordSmoothing, bundlesOfEnding, tags, lower)
	switch p = likeliest(p, maxBundles, minShare); len(p) {
	case 0:
		return outside.entry.bundles
	case 1:
		return a.singleBundle(p[0].outcome)
	}
	candidates := make([]candidate, len(p))
	for k, e := range p {
		candidates[k] = a.singleBundle(e.outcome).candidates[0]
		candidates[k].prior = logOf(e.p)
	}
	return newChoice(candidates)
}

// singleBundle returns the choice of just one bundle, which all words with no other share.
func (a *Analyser) singleBundle(number uint32) *choice {
	if a.bundles[number] == nil {
		c := candidate{value: strings.TrimPrefix(a.model.bundles.get(number), noFeatures)}
		for feature := range strings.SplitSeq(c.value, "|") {
			c.attributes = append(c.attributes, attribute(feature))
		}
		a.bundles[number] = &choice{candidates: []candidate{c}}
	}
	return a.bundles[number]
}

// rules returns the edit rules that a word may have with its tags. They come from
// the first of these that knows it: the corpus, the corpus in another letter case,
// the lexicon, and the words with its ending. Only the first is sure of the case.
func (a *Analyser) rules(word, lower string, tags *corpus.Tags) (p []estimate, sureOfCase bool) {
	hash, upos := tagsHash(*tags), tagsHash(corpus.Tags{UPOS: tags.UPOS})
	for i, cells := range a.model.table.findAll([]hashing.Hash{
		key(rulesOfWord, hash, word), key(rulesOfWord, hash, lower),
		key(listedRules, hash, lower), key(listedRules, tagsHash(corpus.Tags{XPOS: tags.XPOS}), lower), key(listedRules, upos, lower),
	}) {
		if cells != nil {
			a.mixture.reset()
			a.mixture.add(cells, 0)
			return likeliest(a.mixture.p, maxCells, minShare), i == 0
		}
	}
	// Mix in the rules that were seen for this word with the same UPOS and another XPOS.
	p = a.backOff(key(rulesOfWordByUPOS, upos, lower), 1, rulesOfEnding, hash, lower)
	return likeliest(p, len(p), minGuessedRuleShare), false
}

// lemmaChoice returns the likeliest lemma of a word, and the choice if there are others.
func (a *Analyser) lemmaChoice(word, lower string, tags *corpus.Tags) (string, *choice) {
	var candidates [maxLemmas]candidate
	var rules [maxLemmas]rule
	n, edits := 0, 0
	add := func(r rule, p float32) (fits bool) {
		lemma, fits := r.applyTo(word, lower)
		if fits && !slices.ContainsFunc(candidates[:n], func(c candidate) bool { return c.value == lemma }) {
			candidates[n], rules[n] = candidate{value: lemma, prior: logOf(p)}, r
			n++
		}
		return fits
	}
	p, sureOfCase := a.rules(word, lower, tags)
	for _, e := range p {
		if r := parseRule(a.model.rules.get(e.outcome)); edits < maxRules && add(r, e.p) {
			if edits++; !sureOfCase && (lower != word || r.casing != asWritten) {
				for _, r.casing = range []casing{toLower, toTitle, asWritten} {
					add(r, e.p/2)
				}
			}
		}
	}
	if n < 2 {
		return cmp.Or(candidates[0].value, word), nil
	}
	for k := range n {
		candidates[k].attributes = a.model.lemmaAttributes(word, candidates[k].value, rules[k], tags.UPOS)
	}
	return candidates[0].value, newChoice(slices.Clone(candidates[:n]))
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
	title, _ := rule{casing: toTitle}.applyTo(lemma, lower)
	has := func(kind uint32) bool {
		return m.lemmas.Find(lemmaKey(kind, upos, lower), func(int) bool { return true }) >= 0
	}
	seen := has(seenLemma)
	attributes := append(make([]uint32, 0, 4), attribute(r.cutPrefix, r.addPrefix, r.cutSuffix, r.addSuffix))
	for _, fact := range []struct {
		attribute uint32
		holds     bool
	}{
		{isSeenLemma, seen}, {isKnownLemma, seen || has(listedLemma)},
		{isUnedited, r.edit() == rule{}.edit()}, {isUnchanged, lemma == word}, {isLowerCase, lemma == lower}, {isTitleCase, lemma == title},
	} {
		if fact.holds {
			attributes = append(attributes, fact.attribute)
		}
	}
	return attributes
}
