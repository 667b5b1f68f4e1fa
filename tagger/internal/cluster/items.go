package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// Words that are too rare to cluster by themselves are pooled by their endings.
const (
	minCount     = 10
	maxItems     = 30_000
	pooledEnding = 2 // characters
)

// An item is what gets a class: a common word, or the ending of rare ones.
type item struct {
	text    string
	ending  bool
	capital bool // where the sentence does not call for one
}

// Count sorts the words of a text into n classes, and returns the counts of the
// text with the classes C1, C2 and so on for XPOS tags. It reads the text three times.
func Count(ctx context.Context, text func(visit func(*corpus.Sentence) error) error, n int) (*counts.Counts, error) {
	frequency := map[item]int{}
	if err := text(func(s *corpus.Sentence) error {
		for _, w := range itemsOf(s) {
			frequency[w]++
		}
		return nil
	}); err != nil {
		return nil, err
	}
	number := numberItems(frequency)
	var bigrams hmm.Tally
	if err := text(func(s *corpus.Sentence) error {
		last := 0
		for _, w := range itemsOf(s) {
			next := number(w)
			bigrams.Add(uint64(last), uint16(next), 1)
			last = next
		}
		bigrams.Add(uint64(last), 0, 1)
		return nil
	}); err != nil {
		return nil, err
	}
	classes, err := Exchange(ctx, bigrams.Rows(), n)
	if err != nil {
		return nil, err
	}
	c := counts.New()
	err = text(func(s *corpus.Sentence) error {
		tagged := s.Clone()
		for i, w := range itemsOf(s) {
			tagged.Tokens[i].Tags = corpus.Tags{XPOS: "C" + strconv.Itoa(classes[number(w)])}
		}
		c.Add(&tagged)
		return nil
	})
	return c.Sorted(), err
}

func itemsOf(s *corpus.Sentence) []item {
	items := make([]item, len(s.Tokens))
	var folded []byte
	for i, shape := range word.Shapes(s) {
		folded = word.Fold(folded[:0], s.Tokens[i].Text)
		items[i] = item{text: string(folded), capital: shape.Setting() == word.Inside && shape.Variant() != word.Lower}
	}
	return items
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

// numberItems pools the rare words, and returns a function that gives the number
// of any word's item. The commonest is 1.
func numberItems(frequency map[item]int) func(item) int {
	for range 2 { // words into endings, and the rarest endings into none
		for i, w := range commonestFirst(frequency) {
			if count := frequency[w]; (count < minCount || i >= maxItems) && w.text != "" {
				delete(frequency, w)
				if w.ending {
					w.text = ""
				}
				frequency[w.pooled()] += count
			}
		}
	}
	numbers := map[item]int{}
	for i, w := range commonestFirst(frequency) {
		numbers[w] = i + 1
	}
	return func(w item) int {
		if n, ok := numbers[w]; ok {
			return n
		}
		return cmp.Or(numbers[w.pooled()], numbers[item{ending: true}], 1)
	}
}

func commonestFirst(frequency map[item]int) []item {
	rank := func(w item) (r int) {
		if w.ending {
			r = 2
		}
		if w.capital {
			r++
		}
		return r
	}
	return slices.SortedFunc(maps.Keys(frequency), func(a, b item) int {
		return cmp.Or(frequency[b]-frequency[a], cmp.Compare(a.text, b.text), rank(a)-rank(b))
	})
}
