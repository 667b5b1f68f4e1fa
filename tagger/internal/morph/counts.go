package morph

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// An analysis is a word with all that a corpus or a lexicon says of it.
type analysis struct {
	word, upos, xpos string
	bundle           string // its features; noFeatures if it has none, and "" if they are not given
	lemma            string // "" if it is not given
}

const noFeatures = "_"

func (a *analysis) fields() [5]*string {
	return [5]*string{&a.word, &a.upos, &a.xpos, &a.bundle, &a.lemma}
}

// Counts hold how often a corpus has each analysis. One from a lexicon has the count 0.
type Counts map[analysis]int

// List adds a lexicon's entry, if it has a lemma.
func (c Counts) List(e corpus.Entry) {
	if e.Lemma != "" {
		c[analysis{word: word.Normalise(e.Word), upos: e.UPOS, xpos: e.XPOS, lemma: word.Normalise(e.Lemma)}] += 0
	}
}

// add counts a sentence that has been through [prepare].
func (c Counts) add(s *corpus.Sentence, weight int) {
	for _, w := range s.Tokens {
		if w.Feats != "" || w.Lemma != "" {
			c[analysis{word.Normalise(w.Text), w.UPOS, w.XPOS, w.Feats, word.Normalise(w.Lemma)}] += weight
		}
	}
}

// minPredicted is how often a model must give an analysis for it to be counted.
const minPredicted = 2

// AddPredicted counts the features that a model has given to sentences, but for
// the rarest. It leaves out lemmas, and sentences in which no word has a feature.
func (c Counts) AddPredicted(sentences iter.Seq2[int, *corpus.Sentence]) {
	predicted := Counts{}
	for _, s := range sentences {
		if !slices.ContainsFunc(s.Tokens, hasFeatures) {
			continue
		}
		for _, w := range s.Tokens {
			if w.Tags != (corpus.Tags{}) {
				predicted[analysis{word: strings.ToLower(word.Normalise(w.Text)), upos: w.UPOS, xpos: w.XPOS, bundle: cmp.Or(w.Feats, noFeatures)}]++
			}
		}
	}
	for a, count := range predicted {
		if count >= minPredicted {
			c[a] += count
		}
	}
}

func hasFeatures(w corpus.Token) bool { return w.Feats != "" }

// prepare tells apart the words that have no features from those whose
// features are not given. The first kind are in a file where some word has any.
// It also drops the lemmas that are not their own word's.
func prepare(sentences []corpus.Sentence) {
	given := map[string]bool{}
	for _, s := range sentences {
		given[s.File] = given[s.File] || slices.ContainsFunc(s.Tokens, hasFeatures)
	}
	for _, s := range sentences {
		for i := range s.Tokens {
			if w := &s.Tokens[i]; given[s.File] && w.Tags != (corpus.Tags{}) {
				w.Feats = cmp.Or(w.Feats, noFeatures)
			}
			// Where a stray space splits a word, treebanks give its first part the lemma of the whole.
			if w := s.Tokens[i]; i > 0 && w.Lemma == "" {
				if first := &s.Tokens[i-1]; strings.HasPrefix(strings.ToLower(first.Lemma), strings.ToLower(first.Text+w.Text)) {
					first.Lemma = ""
				}
			}
		}
	}
}

func (c Counts) sorted() []analysis {
	return slices.SortedFunc(maps.Keys(c), func(a, b analysis) int {
		if a.word != b.word {
			return strings.Compare(a.word, b.word)
		}
		return cmp.Or(strings.Compare(a.upos, b.upos), strings.Compare(a.xpos, b.xpos), strings.Compare(a.bundle, b.bundle), strings.Compare(a.lemma, b.lemma))
	})
}

// Part is the section that holds c: a column for each field of the analyses, and
// one for the counts. In place of a lemma is the rule for it, which compresses better.
func (c Counts) Part() modelfile.Part {
	return modelfile.Part{Name: "morphology counts", Version: 1, Fields: func(codec *modelfile.Codec) {
		var stored struct {
			Columns [5][]string
			Counts  []int
		}
		for _, a := range c.sorted() {
			stored.Counts = append(stored.Counts, c[a])
			if a.lemma != "" {
				a.lemma = ruleFor(a.word, a.lemma).String()
			}
			for k, field := range a.fields() {
				stored.Columns[k] = append(stored.Columns[k], *field)
			}
		}
		codec.Compressed(func(codec *modelfile.Codec) { modelfile.JSON(codec, &stored) })
		for i := 0; codec.Reading() && i < len(stored.Counts); i++ {
			var a analysis
			for k, field := range a.fields() {
				if i < len(stored.Columns[k]) {
					*field = stored.Columns[k][i]
				}
			}
			if a.lemma != "" {
				a.lemma, _ = parseRule(a.lemma).apply(a.word)
			}
			c[a] = max(stored.Counts[i], 0)
		}
	}}
}

// Rebuild replaces the tables of m with those of c. Its weights stay.
func (m *Model) Rebuild(c Counts) {
	b := builder{tally: tally{}, lemmas: map[hashing.Hash]bool{}}
	for _, a := range c.sorted() {
		b.add(a, c[a])
	}
	// Drop an ending if the next shorter one has a single outcome.
	redundant := map[hashing.Hash]bool{}
	for _, keys := range b.endings {
		for k := 1; k < len(keys); k++ {
			redundant[keys[k]] = len(b.tally[keys[k-1]]) == 1
		}
	}
	// Drop a word if all words with its tags have the same outcome, as in Chinese.
	for _, w := range b.words {
		all := b.tally[w.emptyEnding]
		redundant[w.key] = len(b.tally[w.key]) == 1 && len(all) == 1 && all[0].outcome == w.outcome
	}
	maps.DeleteFunc(b.tally, func(key hashing.Hash, _ []outcomeCount) bool { return redundant[key] })
	*m = Model{
		HasFeats: len(b.bundles.List) > 0, HasLemmas: len(b.lemmas) > 0,
		bundles: newStringTable(b.bundles.List), rules: newStringTable(b.rules.List),
		table: b.table(), lemmas: hashing.NewIndex(slices.Sorted(maps.Keys(b.lemmas))), weights: m.weights,
	}
}

type builder struct {
	tally
	bundles, rules counts.Numbering[string]
	lemmas         map[hashing.Hash]bool
	endings        [][]hashing.Hash
	words          []wordRow
}

// A wordRow ties a word's key to what its endings would have to give in its place.
type wordRow struct {
	key, emptyEnding hashing.Hash
	outcome          int
}

// add counts an analysis under its word, and once under each of its endings:
// unknown words are like the variety of known ones, not like the commonest.
func (b *builder) add(a analysis, count int) {
	tags, lower := tagsHash(corpus.Tags{UPOS: a.upos, XPOS: a.xpos}), strings.ToLower(a.word)
	addEndings := func(kind uint32, outcome int) {
		if strings.Contains(a.bundle, "Typo=Yes") {
			return // a slip says nothing of other words
		}
		b.endings = append(b.endings, endingKeys(make([]hashing.Hash, longestEnding+1), kind, tags, lower))
		for _, key := range b.endings[len(b.endings)-1] {
			b.tally.add(key, outcome, 1)
		}
	}
	if a.bundle != "" {
		bundle := b.bundles.Number(a.bundle)
		b.tally.add(key(bundlesOfWord, tags, lower), bundle, count)
		addEndings(bundlesOfEnding, bundle)
		b.words = append(b.words, wordRow{key(bundlesOfWord, tags, lower), key(bundlesOfEnding, tags, ""), bundle})
	}
	if a.lemma == "" {
		return
	}
	kind := uint32(seenLemma)
	if count == 0 {
		kind = listedLemma
	}
	b.lemmas[lemmaKey(kind, a.upos, strings.ToLower(a.lemma))] = true
	if count == 0 {
		// With no XPOS, an entry such as found → found would hide found → find.
		if a.lemma != a.word || a.xpos != "" {
			b.tally.add(key(listedRules, tags, lower), b.rules.Number(ruleFor(a.word, a.lemma).String()), 1)
		}
		return
	}
	r := ruleFor(a.word, a.lemma)
	b.tally.add(key(rulesOfWord, tags, a.word), b.rules.Number(r.String()), count)
	if lower != a.word {
		b.tally.add(key(rulesOfWord, tags, lower), b.rules.Number(r.String()), count)
	}
	if a.xpos != "" && r.edit() != (rule{}.edit()) {
		b.tally.add(key(rulesOfWordByUPOS, tagsHash(corpus.Tags{UPOS: a.upos}), lower), b.rules.Number(r.edit().String()), 1)
	}
	if a.lemma == a.word && lower == strings.ToUpper(a.word) { // it has no letter case to remember
		b.words = append(b.words, wordRow{key(rulesOfWord, tags, lower), key(rulesOfEnding, tags, ""), b.rules.Number(r.edit().String())})
	}
	addEndings(rulesOfEnding, b.rules.Number(r.edit().String()))
}
