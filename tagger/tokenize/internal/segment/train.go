package segment

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// The settings of training, chosen on development data.
const (
	minEpochs, maxEpochs = 4, 24
	maxTokens            = 3 << 20 // a longer text is sampled, and a shorter gets more epochs
	margin               = 16      // by how many updates a gold tag should win
	leastWeight          = 3       // an n-gram with no weight this large, out of 127, is dropped
)

// An index is a [table] that is still growing.
type index map[uint64]entry

// add makes an entry for chars and for each of its prefixes, and returns its hash.
func (x index) add(chars []rune) (h uint64) {
	for i, r := range chars {
		if i > 0 {
			x[h] |= 1
		}
		h = extend(h, r)
	}
	return h
}

func (x index) table() table {
	t := make(table, len(x)*3/2+1)
	for _, h := range slices.Sorted(maps.Keys(x)) {
		*t.slot(h) = entry(h>>hashShift<<hashShift) | x[h]
	}
	return t
}

// dictionary returns an index of the words of the training text and the lexicon.
func (c *Counts) dictionary() index {
	x := make(index)
	add := func(word string, class class) {
		if chars := []rune(word); len(chars) <= maxWord {
			h := x.add(chars)
			x[h] |= entry(class) << classShift
		}
	}
	for word, n := range c.Words {
		add(word, bucket(n))
	}
	for word, n := range c.Lexicon {
		add(word, bucket(1+n/4)*buckets)
	}
	return x
}

// ngrams returns the characters of the examples, and the pairs of characters
// that occur more than once.
func ngrams(examples []example) (list [][]rune) {
	var l lattice
	seen := make(map[[2]rune]int)
	for _, e := range examples {
		l.load(e.Run)
		for i, c := range l.chars {
			if seen[[2]rune{c, -1}]++; seen[[2]rune{c, -1}] == 1 {
				list = append(list, []rune{c})
			}
			if i > 0 {
				pair := [2]rune(l.chars[i-1:])
				if seen[pair]++; seen[pair] == 2 {
					list = append(list, pair[:])
				}
			}
		}
	}
	return list[:min(len(list), maxRows-firstNGram)]
}

// A trainer fits a model by the averaged structured perceptron. Wherever the best
// path differs from the gold one, each weight on the gold path gains 1, and each
// on the best path loses 1. The result is the mean of the weights over all steps.
type trainer struct {
	Model
	means   [][rowSize]float32
	share   float32 // the part of training that is left, for which an update counts in the mean
	random  *rand.Rand
	lattice lattice
	gold    []uint8
}

// Train returns the model for the counts.
func Train(c *Counts) *Model {
	t := trainer{random: rand.New(rand.NewPCG(1, 1))}
	dictionary, list := c.dictionary(), ngrams(c.examples(t.random))
	x := maps.Clone(dictionary)
	for i, ngram := range list {
		h := x.add(ngram)
		x[h] |= entry(firstNGram+i) << rowShift
	}
	t.Model = Model{strings: x.table(), rows: make([]row, firstNGram+len(list))}
	t.means = make([][rowSize]float32, len(t.rows))
	epochs := min(max(minEpochs*maxTokens/c.tokens(), minEpochs), maxEpochs)
	for epoch := range epochs {
		examples := c.examples(t.random)
		shuffle(t.random, examples)
		for i, e := range examples {
			t.share = 1 - (float32(epoch)+float32(i)/float32(len(examples)))/float32(epochs)
			t.step(e)
		}
	}
	rows, largest := quantize(t.means)
	m := &Model{rows: rows[:firstNGram]}
	for i, ngram := range list {
		if largest[firstNGram+i] >= leastWeight {
			h := dictionary.add(ngram)
			dictionary[h] |= entry(len(m.rows)) << rowShift
			m.rows = append(m.rows, rows[firstNGram+i])
		}
	}
	m.strings = dictionary.table()
	return m
}

func (t *trainer) step(e example) {
	l := &t.lattice
	l.load(e.Run)
	t.gold = e.gold
	t.extract(l, t.disguise)
	best := l.decode(t.rows, e.gold)
	if slices.Equal(best, e.gold) {
		return
	}
	for _, w := range l.words {
		if gold := t.isGold(w.first, w.last); gold && !w.best {
			t.add(w.row, 0, 1)
		} else if w.best && !gold {
			t.add(w.row, 0, -1)
		}
	}
	for _, f := range l.features {
		for k := range reach {
			if i := int(f.at) + k - 2; i >= 0 && i < len(best) && best[i] != e.gold[i] {
				t.add(f.row, k*tags+int(e.gold[i]), 1)
				t.add(f.row, k*tags+int(best[i]), -1)
			}
		}
	}
}

func (t *trainer) add(row int32, k int, change int16) {
	t.rows[row][k/tags] += scoresOf(k%tags, change)
	t.means[row][k] += float32(float32(change) * t.share)
}

// isGold reports whether the characters from first to last are one gold word.
func (t *trainer) isGold(first, last int) bool {
	return t.gold[first]&begin != 0 && t.gold[last]&end != 0 &&
		!slices.ContainsFunc(t.gold[first:last], func(tag uint8) bool { return tag&end != 0 })
}

// disguise makes the training text look like new text, in which some words are
// unseen. A gold word is counted once less (leave-one-out), and the rarer it is,
// the more often it is not counted at all (dropout).
func (t *trainer) disguise(first, last int, c class) class {
	if !t.isGold(first, last) {
		return c
	}
	if n := c.count(); n == 1 || n == 2 {
		c--
	}
	if t.random.IntN(1<<c.count()) == 0 {
		return c.listed()
	}
	return c
}

// quantize scales the weights so that the largest is 127, and rounds them. It also
// returns the largest magnitude in each row.
func quantize(means [][rowSize]float32) (rows []row, largest []int16) {
	top := float32(1)
	for i := range means {
		top = max(top, slices.Max(means[i][:]), -slices.Min(means[i][:]))
	}
	rows, largest = make([]row, len(means)), make([]int16, len(means))
	for i := range means {
		for k, mean := range means[i] {
			w := int16(math.Round(float64(mean * 127 / top)))
			rows[i][k/tags] += scoresOf(k%tags, w)
			largest[i] = max(largest[i], w, -w)
		}
	}
	return rows, largest
}
