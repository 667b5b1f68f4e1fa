// Package morph gives tagged words their morphological features and lemmas.
//
// Counts propose the candidates: what the word was seen with under its tags, or
// else what words with the same ending were. Log-linear weights on the context
// then choose among them. A word's features are a bundle, such as
// Case=Dat|Number=Sing, and bundles are decoded on a trellis of their own, since
// neighbours agree. A lemma is made from its word by an edit rule.
package morph

import (
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

// A Model is a trained analyser. The zero value gives neither features nor lemmas.
type Model struct {
	HasFeats, HasLemmas bool

	bundles stringTable
	rules   stringTable // see rule.String
	table   countTable
	lemmas  hashing.Index // of the keys of the known lemmas
	weights logistic.Table
}

// Part is the section that holds the tables of m, which [Counts] can rebuild.
func (m *Model) Part() modelfile.Part {
	return modelfile.Part{Name: "morphology", Version: 1, Fields: func(c *modelfile.Codec) {
		modelfile.JSON(c, &m.HasFeats)
		modelfile.JSON(c, &m.HasLemmas)
		m.bundles.fields(c)
		m.rules.fields(c)
		m.table.fields(c)
		modelfile.Table(c, &m.lemmas)
	}}
}

// WeightsPart is the section that holds the weights of m.
func (m *Model) WeightsPart() modelfile.Part {
	return modelfile.Part{Name: "morphology weights", Version: 1, Fields: func(c *modelfile.Codec) { c.Bytes((*[]byte)(&m.weights)) }}
}

// Valid reports whether m can be used without reading out of bounds.
func (m *Model) Valid() bool {
	return !m.HasFeats && !m.HasLemmas ||
		m.weights.Valid() && m.bundles.valid() && m.rules.valid() && m.table.valid() && m.lemmas.Valid(len(m.lemmas))
}

// The kinds of key. Each is followed by tags, and then by a word or an ending.
const (
	bundlesOfWord = iota
	bundlesOfEnding
	rulesOfWord
	rulesOfWordByUPOS
	rulesOfEnding
	listedRules
	listedLemma // in the lexicon
	seenLemma   // in the corpus
)

// longestEnding is in characters.
const longestEnding = 6

// tagsHash stands for a word's tags, without its features.
func tagsHash(tags corpus.Tags) uint32 {
	return uint32(hashing.Extend(hashing.Of(tags.UPOS).Add(0), tags.XPOS) >> 32)
}

func key(kind, tags uint32, text string) hashing.Hash {
	return hashing.Extend(hashing.Seed.Add(kind).Add(tags), text)
}

// endingKeys fills keys with those of a word's endings, from the empty one to the longest.
func endingKeys(keys []hashing.Hash, kind, tags uint32, lower string) []hashing.Hash {
	keys = append(keys[:0], key(kind, tags, ""))
	for len(keys) <= longestEnding && lower != "" {
		r, size := utf8.DecodeLastRuneInString(lower)
		if '0' <= r && r <= '9' {
			r = '0'
		}
		keys, lower = append(keys, keys[len(keys)-1].Add(uint32(r))), lower[:len(lower)-size]
	}
	return keys
}

// lemmaKey is the key of a lemma in lower case, with its part of speech.
func lemmaKey(kind uint32, upos, lemma string) hashing.Hash {
	return key(kind, tagsHash(corpus.Tags{UPOS: upos}), lemma)
}
