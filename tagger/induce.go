package tagger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/cluster"
)

// MaxClasses is the most word classes that can be induced.
const MaxClasses = 256

// Words that are too rare to cluster by themselves are pooled by their endings.
const (
	minClustered = 10
	maxClustered = 30_000
	pooledEnding = 2 // characters
)

// Induce returns a model of n word classes that it finds in untagged text. Its
// XPOS tags are C1, C2 and so on. Baum-Welch from a random start finds poor
// classes, so it starts from a clustering of words by their neighbours.
//
// Accuracy on o.Dev takes each class to mean the tag that it most often meets.
func (t *Trainer) Induce(ctx context.Context, text Text, n int, o RefineOptions) (*Model, error) {
	if n < 2 || n > MaxClasses {
		return nil, fmt.Errorf("the number of classes must be from 2 to %d", MaxClasses)
	}
	if t.options.Base != nil || len(t.store.words) > 0 || len(t.options.Lexicon) > 0 {
		return nil, errors.New("classes are induced from untagged text alone")
	}
	r := t.newRefiner(ctx, text, o)
	r.accuracy = manyToOne
	items, err := r.findItems()
	if err != nil {
		return nil, err
	}
	var pairs hmm.Tally
	if err := r.each(func(s *corpus.Sentence) error {
		last := boundary
		for _, item := range append(items.of(s), boundary) {
			pairs.Add(uint64(last), uint16(item), 1)
			last = item
		}
		return nil
	}); err != nil {
		return nil, err
	}
	classes, err := cluster.Exchange(ctx, pairs.Rows(), n)
	if err != nil {
		return nil, err
	}
	counter := counter{counts: newCounts()}
	if err := r.each(func(s *corpus.Sentence) error {
		tagged := s.Clone()
		for i, item := range items.of(s) {
			tagged.Tokens[i].Tags = corpus.Tags{XPOS: "C" + strconv.Itoa(classes[item])}
		}
		counter.add(&tagged, nil)
		return nil
	}); err != nil {
		return nil, err
	}
	prior := counter.sorted()
	start := build(prior)
	start.head.Untagged = items.words
	best, err := r.run(start, prior, cautious)
	if err != nil {
		return nil, err
	}
	return r.finish(start, prior, best, cautious)
}

// An item is what gets a class: a common word, or the ending of rare ones.
type item struct {
	text    string
	ending  bool
	capital bool // where the sentence does not call for one
}

// An itemiser numbers items from 1, the commonest first.
type itemiser struct {
	reading
	numbers  map[item]int
	sentence []int
	words    int
}

func (it *itemiser) word(s *corpus.Sentence, i int) item {
	in := it.shapes[i]
	return item{text: string(it.fold(s, i)), capital: in.setting() == inside && in.variant() != lowerCase}
}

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

func (r *refiner) findItems() (*itemiser, error) {
	it := &itemiser{numbers: map[item]int{}}
	words := map[item]int{}
	err := r.each(func(s *corpus.Sentence) error {
		it.read(s)
		for i := range s.Tokens {
			words[it.word(s, i)]++
		}
		it.words += len(s.Tokens)
		return nil
	})
	if err != nil || it.words == 0 {
		return nil, cmp.Or(err, errNoText)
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

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// manyToOne is accuracy, with each class standing for the gold tag it most often meets.
func manyToOne(m *Model, gold []corpus.Sentence) (share float64, tags int) {
	type meeting struct{ class, gold string }
	t, met, most := m.NewTagger(Options{}), map[meeting]int{}, map[string]int{}
	for i := range gold {
		s := gold[i].Clone()
		t.Tag(&s)
		for k, w := range gold[i].Tokens {
			if pair := (meeting{s.Tokens[k].XPOS, cmp.Or(w.UPOS, w.XPOS)}); pair.gold != "" {
				met[pair]++
				most[pair.class] = max(most[pair.class], met[pair])
				tags++
			}
		}
	}
	for _, right := range most {
		share += float64(right)
	}
	return share / float64(max(tags, 1)), tags
}
