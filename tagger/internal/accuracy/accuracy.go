// Package accuracy counts how often predicted tags are the gold ones. Training
// uses it to choose an iteration, and package eval to report.
package accuracy

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// Right reports whether tag is the gold tag of word i of a sentence, or one of
// several that the sentence allows, as Penn's JJ|NN does.
func Right(gold *corpus.Sentence, i int, set corpus.Tagset, tag string) bool {
	return tag == gold.Tokens[i].In(set) || gold.Accepts(i, tag)
}

// A Pair is the tag that a word was given, and its gold tag.
type Pair struct {
	Predicted, Gold string
}

// A Matrix is a confusion matrix: it counts the words that have each pair of tags.
type Matrix map[Pair]int

// Add counts the words that have a gold tag in goldSet, with the tags that a
// tagged copy of the sentence has in set.
func (m Matrix) Add(gold *corpus.Sentence, goldSet corpus.Tagset, tagged *corpus.Sentence, set corpus.Tagset) {
	for i := range gold.Tokens {
		if p := (Pair{tagged.Tokens[i].In(set), gold.Tokens[i].In(goldSet)}); p.Gold != "" {
			if Right(gold, i, goldSet, p.Predicted) {
				p.Gold = p.Predicted
			}
			m[p]++
		}
	}
}

// Accuracy returns the share of the words that have their gold tag, and the
// number of words.
func (m Matrix) Accuracy() (share float64, words int) {
	return m.share(func(p Pair) bool { return p.Predicted == p.Gold })
}

// ManyToOne is Accuracy for induced classes, each of which stands for the gold
// tag that [Matrix.Mapping] gives it.
func (m Matrix) ManyToOne() (share float64, words int) {
	mapping := m.Mapping()
	return m.share(func(p Pair) bool { return mapping[p.Predicted] == p.Gold })
}

// Mapping returns, for each predicted tag, the gold tag that its words most
// often have. A tie goes to the first in alphabetical order.
func (m Matrix) Mapping() map[string]string {
	mapping := map[string]string{}
	for _, p := range slices.SortedFunc(maps.Keys(m), func(a, b Pair) int { return cmp.Or(m[a]-m[b], cmp.Compare(b.Gold, a.Gold)) }) {
		mapping[p.Predicted] = p.Gold // the best comes last
	}
	return mapping
}

func (m Matrix) share(right func(Pair) bool) (share float64, words int) {
	for p, n := range m {
		if words += n; right(p) {
			share += float64(n)
		}
	}
	return share / float64(max(words, 1)), words
}
