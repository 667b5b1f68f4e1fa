package tagger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
)

// MaxLabels is the most labels that a model can have.
const MaxLabels = 4096

const (
	boundary = 0      // the state before and after a sentence
	gap      = 0xffff // in place of the state of a word that has no tags
)

// counts holds all that a model is compiled from.
type counts struct {
	labels  numbering[corpus.Tags] // by state
	words   numbering[string]      // folded
	listed  map[string][]corpus.Tags
	tallies tallies
}

// tallies holds a tally of each kind. The context of the first two is a pair of
// states, and that of the rest is a sense.
type tallies [5]hmm.Tally

const (
	chainTally    = iota // states, after each pair of states
	verblessTally        // the same, before a sentence has had a verb
	shapeTally           // the shapes of a sense
	leftTally            // the states before a sense
	rightTally           // the states after it
)

// pack makes a context of a word or a state, and the state that goes with it.
func pack(first int, state uint16) uint64 { return uint64(first)<<16 | uint64(state) }

func unpack(context uint64) (first int, state uint16) { return int(context >> 16), uint16(context) }

func newCounts() *counts {
	c := &counts{listed: map[string][]corpus.Tags{}}
	c.labels.number(corpus.Tags{}) // the boundary
	return c
}

// A sighting is a word in a tagged sentence.
type sighting struct {
	word  int
	state uint16
	shape shape
	verb  bool
}

// addSentence counts all of a sentence that involves no gap.
func (t *tallies) addSentence(words []sighting) {
	var before, last sighting
	verbless := true
	for _, w := range append(words, sighting{state: boundary}) {
		if w.state != gap {
			t[chainTally].Add(pack(int(before.state), last.state), w.state, 1)
			if verbless {
				t[verblessTally].Add(pack(int(before.state), last.state), w.state, 1)
			}
			if w.state != boundary {
				t[shapeTally].Add(pack(w.word, w.state), uint16(w.shape), 1)
			}
			if last.state != gap {
				t.addNeighbours(last, w)
			}
		}
		before, last, verbless = last, w, verbless && !w.verb && w.state != gap
	}
}

func (t *tallies) addNeighbours(first, second sighting) {
	if first.state != boundary {
		t[rightTally].Add(pack(first.word, first.state), second.state, 1)
	}
	if second.state != boundary {
		t[leftTally].Add(pack(second.word, second.state), first.state, 1)
	}
}

// list records that a lexicon allows tags for a word.
func (c *counts) list(folded string, tags corpus.Tags) {
	c.words.number(folded)
	if at, found := slices.BinarySearchFunc(c.listed[folded], tags, compareTags); !found {
		c.listed[folded] = slices.Insert(slices.Clone(c.listed[folded]), at, tags)
	}
}

// sorted returns the same counts with the commonest states first and the words
// in order, so that a model does not depend on the order of its corpus. Labels
// that were never counted are left out.
func (c *counts) sorted() *counts {
	totals := make([]float64, len(c.labels.list))
	for _, row := range c.tallies[shapeTally].Rows() {
		_, state := unpack(row.Context)
		totals[state] += row.Total
	}
	out := newCounts()
	out.listed = maps.Clone(c.listed)
	for _, label := range slices.SortedFunc(slices.Values(c.labels.list), func(a, b corpus.Tags) int {
		return cmp.Or(cmp.Compare(totals[c.labels.of[b]], totals[c.labels.of[a]]), compareTags(a, b))
	}) {
		if totals[c.labels.of[label]] > 0 {
			out.labels.number(label)
		}
	}
	for _, word := range slices.Sorted(slices.Values(c.words.list)) {
		out.words.number(word)
	}
	out.add(c)
	return out
}

// add adds the tallies of other, which may number its words and labels differently.
func (c *counts) add(other *counts) {
	states := map[uint16]uint16{gap: gap}
	state := func(s uint16) uint16 {
		if _, ok := states[s]; !ok {
			states[s] = uint16(c.labels.number(other.labels.list[s]))
		}
		return states[s]
	}
	for kind := range other.tallies {
		for _, row := range other.tallies[kind].Rows() {
			first, second := unpack(row.Context)
			if kind < shapeTally {
				first = int(state(uint16(first)))
			} else {
				first = c.words.number(other.words.list[first])
			}
			context := pack(first, state(second))
			for _, cell := range row.Cells {
				if kind != shapeTally {
					cell.Outcome = state(cell.Outcome)
				}
				c.tallies[kind].Add(context, cell.Outcome, cell.Count)
			}
		}
	}
}

func compareTags(a, b corpus.Tags) int {
	return cmp.Or(strings.Compare(a.UPOS, b.UPOS), strings.Compare(a.XPOS, b.XPOS), strings.Compare(a.Feats, b.Feats))
}

func (c *counts) clone() *counts {
	out := &counts{labels: c.labels.clone(), words: c.words.clone(), listed: c.listed}
	out.add(c)
	return out
}
