package tagger

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
)

// Words that are too rare to cluster by themselves are pooled by their endings.
const (
	minClustered = 10
	maxClustered = 30_000
	pooledEnding = 2 // characters
)

// An item is what gets a class: a common word, or the ending of rare ones.
type item struct {
	text    string
	ending  bool
	capital bool // where the sentence does not call for one
}

// An itemiser numbers items from 1, the commonest first.
type itemiser struct {
	shaper
	numbers  map[item]int
	sentence []int
}

func (it *itemiser) word(s *corpus.Sentence, i int) item {
	in := it.shapes[i]
	return item{text: string(it.fold(s, i)), capital: in.setting() == inside && in.variant() != lowerCase}
}

// pooled returns the item that stands for w if w is rare. Capitals are pooled
// whatever their ending.
func (w item) pooled() item {
	start := len(w.text)
	for k := 0; k < pooledEnding && !w.capital; k++ {
		_, size := utf8.DecodeLastRuneInString(w.text[:start])
		start -= size
	}
	return item{w.text[start:], true, w.capital}
}

// of returns the numbers of the items in s. They are valid until the next call.
func (it *itemiser) of(s *corpus.Sentence) []int {
	it.read(s)
	it.sentence = it.sentence[:0]
	for i := range s.Tokens {
		w := it.word(s, i)
		it.sentence = append(it.sentence, cmp.Or(it.numbers[w], it.numbers[w.pooled()], it.numbers[item{ending: true}], 1))
	}
	return it.sentence
}

// findItems reads the text, and decides which words get a class of their own.
func (r *refiner) findItems() (*itemiser, error) {
	it := &itemiser{numbers: map[item]int{}}
	words := map[item]int{}
	err := r.each(func(s *corpus.Sentence) error {
		it.read(s)
		for i := range s.Tokens {
			words[it.word(s, i)]++
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for range 2 { // words into endings, and the rarest endings into none
		for i, w := range commonestFirst(words) {
			if count := words[w]; (count < minClustered || i >= maxClustered) && w.text != "" {
				delete(words, w)
				if w.ending {
					w.text = ""
				}
				words[w.pooled()] += count
			}
		}
	}
	for i, w := range commonestFirst(words) {
		it.numbers[w] = i + 1
	}
	return it, nil
}

func commonestFirst(counts map[item]int) []item {
	rank := func(w item) int { return bit(w.ending)*2 + bit(w.capital) }
	return slices.SortedFunc(maps.Keys(counts), func(a, b item) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.text, b.text), rank(a)-rank(b))
	})
}
