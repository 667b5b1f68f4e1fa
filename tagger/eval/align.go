package eval

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// An Alignment says which of a system's words stand for which gold words. It
// refers to the sentences that it was made from.
type Alignment struct {
	// How well the system cut the text. Only [Align] says which tokens and sentences are right.
	Tokens, Words, Sentences Counts

	gold, system *layout
	match        []int // for each gold word, its index in system.words, or -1
	raw          bool
}

// A MismatchError says where the gold and the system's text part ways.
type MismatchError struct {
	Gold, System         string // the places, as in a [Mistake]
	GoldWord, SystemWord string // empty where a text has ended
}

func (e *MismatchError) Error() string {
	has := func(word string) string {
		if word == "" {
			return "is the end"
		}
		return fmt.Sprintf("has %.40q", word)
	}
	return fmt.Sprintf("the texts differ: %s %s, but %s %s", e.Gold, has(e.GoldWord), e.System, has(e.SystemWord))
}

// Pair lines up two lists that have the same words, wherever their sentences
// end. If the words differ it returns a [*MismatchError].
func Pair(gold, system []corpus.Sentence) (*Alignment, error) {
	return align(layOut(gold, 0), layOut(system, 0), false)
}

// Align lines up two ways of cutting one text, by the method of the CoNLL 2018
// shared task: words match by the characters that they span, and within
// multiwords by the longest common subsequence of their lower-cased forms. If
// the texts differ in more than white space it returns a [*MismatchError].
func Align(gold, system []corpus.Sentence) (*Alignment, error) {
	return align(layOut(gold, 0), layOut(system, 0), true)
}

func align(gold, system *layout, raw bool) (*Alignment, error) {
	a := &Alignment{gold: gold, system: system, raw: raw, match: slices.Repeat([]int{-1}, len(gold.words))}
	a.Words = Counts{Gold: len(gold.words), System: len(system.words)}
	a.Sentences = Counts{Gold: len(gold.sentences), System: len(system.sentences)}
	g, s := gold.words, system.words
	if !raw {
		for i := range max(len(g), len(s)) {
			if i == len(g) || i == len(s) || g[i].Text != s[i].Text {
				return nil, a.mismatch(i, i)
			}
			a.link(i, i)
		}
		return a, nil
	}

	for i := range max(len(gold.chars), len(system.chars)) {
		if i == len(gold.chars) || i == len(system.chars) || gold.chars[i] != system.chars[i] {
			return nil, a.mismatch(gold.wordAt(i), system.wordAt(i))
		}
	}
	a.Tokens = countSpans(a.gold.tokens, a.system.tokens)
	a.Sentences = countSpans(a.gold.sentences, a.system.sentences)
	for i, j := 0, 0; i < len(g) && j < len(s); {
		switch {
		case !g[i].multiword && g[i].start < s[j].start:
			i++
		case !s[j].multiword && s[j].start < g[i].start:
			j++
		case g[i].multiword || s[j].multiword:
			m, n := overlap(g[i:], s[j:])
			a.linkByForm(i, i+m, j, j+n)
			i, j = i+m, j+n
		default:
			if g[i].span == s[j].span {
				a.link(i, j)
			}
			i, j = i+1, j+1
		}
	}
	return a, nil
}

func (a *Alignment) link(gold, system int) {
	a.match[gold] = system
	a.Words.Right++
}

func (a *Alignment) mismatch(gold, system int) error {
	e := new(MismatchError)
	e.Gold, e.GoldWord = a.gold.describe(gold)
	e.System, e.SystemWord = a.system.describe(system)
	return e
}

// describe returns the place and the text of a word. Past the end it returns
// the place of the last word, and no text.
func (l *layout) describe(word int) (where, text string) {
	if len(l.words) == 0 {
		return "the start", ""
	}
	if word < len(l.words) {
		text = l.words[word].Text
	}
	return l.words[min(word, len(l.words)-1)].place(), text
}

// wordAt returns the index of the first word that ends after the offset.
func (l *layout) wordAt(offset int) int {
	return sort.Search(len(l.words), func(i int) bool { return l.words[i].end > offset })
}

func countSpans(gold, system []span) Counts {
	c := Counts{Gold: len(gold), System: len(system)}
	for len(gold) > 0 && len(system) > 0 {
		g, s := gold[0], system[0]
		if g == s {
			c.Right++
		}
		if g.start <= s.start {
			gold = gold[1:]
		}
		if s.start <= g.start {
			system = system[1:]
		}
	}
	return c
}

// overlap returns how many words of each list lie in the run of overlapping
// multiwords that one of them opens with.
func overlap(gold, system []word) (m, n int) {
	var end int
	if gold[0].multiword {
		end, m = gold[0].end, 1
	} else {
		end, n = system[0].end, 1
	}
	take := func(words []word, taken *int) bool {
		if *taken == len(words) {
			return false
		}
		w := words[*taken]
		if w.multiword && w.start < end {
			end = max(end, w.end)
		}
		if w.end > end {
			return false
		}
		*taken++
		return true
	}
	for more := true; more; {
		more = take(gold, &m) || take(system, &n)
	}
	return m, n
}

// linkByForm links a longest common subsequence of two runs of words.
func (a *Alignment) linkByForm(goldFrom, goldTo, systemFrom, systemTo int) {
	g, s := a.gold.words[goldFrom:goldTo], a.system.words[systemFrom:systemTo]
	width := len(s) + 1
	longest := make([]int32, (len(g)+1)*width) // of g[i:] and s[j:]
	for i := range slices.Backward(g) {
		for j := range slices.Backward(s) {
			at := i*width + j
			if strings.EqualFold(g[i].Text, s[j].Text) {
				longest[at] = 1 + longest[at+width+1]
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(g) && j < len(s); {
		switch at := i*width + j; {
		case strings.EqualFold(g[i].Text, s[j].Text):
			a.link(goldFrom+i, systemFrom+j)
			i, j = i+1, j+1
		case longest[at] == longest[at+width]:
			i++
		default:
			j++
		}
	}
}
