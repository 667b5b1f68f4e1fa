package segment

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"
)

// Counts are what a model is trained from. They hold pairs of words rather than
// sentences, so that a saved model can be trained further and yet does not
// contain its training text.
type Counts struct {
	Words map[string]uint32
	// Pairs counts neighbouring words. The edge of a run is a word of one
	// byte, which is its code in a [Run].
	Pairs map[[2]string]uint32
	// Lexicon is a word list, with counts from some other text.
	Lexicon map[string]uint32
}

// Add counts the words of one run, between the codes of its neighbours.
func (c *Counts) Add(before byte, words []string, after byte) {
	prev := string(rune(before))
	for _, word := range words {
		word = strings.Clone(word)
		c.Words[word]++
		c.Pairs[[2]string{prev, word}]++
		prev = word
	}
	c.Pairs[[2]string{prev, string(rune(after))}]++
}

// SortedPairs returns the keys of Pairs in order.
func (c *Counts) SortedPairs() [][2]string {
	return slices.SortedFunc(maps.Keys(c.Pairs), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
}

// tokens returns about how many words the training text had.
func (c *Counts) tokens() int64 {
	var words, pairs int64
	for _, n := range c.Words {
		words += int64(n)
	}
	for _, n := range c.Pairs {
		pairs += int64(n)
	}
	return max(words, pairs/2, 1)
}

func isEdge(word string) bool { return len(word) == 1 }

// An example is a run with its gold tags.
type example struct {
	Run
	gold []uint8
}

func (e *example) add(word string) {
	e.Text += word
	first := len(e.gold)
	e.gold = append(e.gold, make([]uint8, utf8.RuneCountInString(word))...)
	e.gold[first] |= begin
	e.gold[len(e.gold)-1] |= end
}

// examples rebuilds a training text with the same counts, by random walks that
// use each pair once. Words that no pair accounts for are put in random order.
func (c *Counts) examples(random *rand.Rand) []example {
	const longest, unpaired = 64, 16 // words in an example
	next, spare := make(map[string][]string), make(map[string]int)
	share := min(maxTokens/float64(c.tokens()), 1)
	sample := func(n int) int { return int(float64(n)*share + random.Float64()) }
	for _, pair := range c.SortedPairs() {
		n := int(c.Pairs[pair])
		next[pair[0]] = append(next[pair[0]], slices.Repeat(pair[1:], sample(n))...)
		spare[pair[1]] -= n
	}
	firsts := slices.Sorted(maps.Keys(next)) // edges sort first
	for _, word := range firsts {
		shuffle(random, next[word])
	}
	var examples []example
	for _, first := range firsts {
		for len(next[first]) > 0 {
			e, word := example{Run: Run{Before: ' ', After: ' '}}, first
			if isEdge(first) {
				e.Before = first[0]
			}
			for n := 0; n < longest && len(next[word]) > 0; n++ {
				rest := next[word]
				if next[word], word = rest[1:], rest[0]; isEdge(word) {
					e.After = word[0]
					break
				}
				e.add(word)
			}
			examples = append(examples, e)
		}
	}
	var words []string
	for _, word := range slices.Sorted(maps.Keys(c.Words)) {
		for range sample(int(c.Words[word]) + spare[word]) {
			words = append(words, word)
		}
	}
	shuffle(random, words)
	for run := range slices.Chunk(words, unpaired) {
		e := example{Run: Run{Before: ' ', After: ' '}}
		for _, word := range run {
			e.add(word)
		}
		examples = append(examples, e)
	}
	return slices.DeleteFunc(examples, func(e example) bool { return len(e.gold) == 0 || len(e.gold) > maxRun })
}

func shuffle[T any](random *rand.Rand, s []T) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}
