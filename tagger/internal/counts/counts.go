// Package counts holds what training counts in a tagged corpus. Every table of
// the hidden Markov model is estimated from these counts alone.
package counts

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// Untagged stands in for the state of a word that has no tags.
const Untagged = 0xffff

// Counts are the counts of a corpus. Each tally counts outcomes in a [Context].
type Counts struct {
	Labels Numbering[corpus.Tags]   // by state
	Words  Numbering[string]        // folded
	Listed map[string][]corpus.Tags // the tags that a lexicon lists for each word

	Trigrams hmm.Tally // the state after each pair of states

	// The context of these is a word and its state.
	Emissions hmm.Tally // the word's shape
	Left      hmm.Tally // the state before
	Right     hmm.Tally // the state after

	folded []byte
}

// New returns the counts of no text.
func New() *Counts {
	c := &Counts{Listed: map[string][]corpus.Tags{}}
	c.Labels.Number(corpus.Tags{}) // the boundary
	return c
}

// Context packs a word or a state, and the state that goes with it.
func Context(first int, state uint16) uint64 { return uint64(first)<<16 | uint64(state) }

// Split undoes [Context].
func Split(context uint64) (first int, state uint16) { return int(context >> 16), uint16(context) }

// ByContext returns the rows of a tally, for look-up.
func ByContext(t *hmm.Tally) map[uint64]hmm.Row {
	rows := map[uint64]hmm.Row{}
	for _, row := range t.Rows() {
		rows[row.Context] = row
	}
	return rows
}

// Uniform returns the distribution that all smoothing backs off to in the end.
func Uniform(n int) []float64 { return slices.Repeat([]float64{1 / float64(n)}, n) }

func (c *Counts) tallies() []*hmm.Tally {
	return []*hmm.Tally{&c.Trigrams, &c.Emissions, &c.Left, &c.Right}
}

// byWord reports whether the contexts of one of c's tallies start with a word.
func (c *Counts) byWord(t *hmm.Tally) bool { return t != &c.Trigrams }

// Word folds a word and returns its number.
func (c *Counts) Word(text string) int {
	c.folded = word.Fold(c.folded[:0], text)
	if w, ok := c.Words.Of[string(c.folded)]; ok { // this look-up copies nothing
		return w
	}
	return c.Words.Number(string(c.folded))
}

// Add counts a sentence. A word with no tags leaves a gap in the trigrams.
func (c *Counts) Add(s *corpus.Sentence) {
	shapes := word.Shapes(s)
	var before, last uint16 // states
	var lastWord int
	for i := range len(s.Tokens) + 1 {
		w, state := 0, uint16(label.Boundary)
		if i < len(s.Tokens) {
			if token := &s.Tokens[i]; token.Tags == (corpus.Tags{}) {
				state = Untagged
			} else {
				w, state = c.Word(token.Text), uint16(c.Labels.Number(token.Tags))
				c.Emissions.Add(Context(w, state), uint16(shapes[i]), 1)
			}
		}
		if state != Untagged {
			c.Trigrams.Add(Context(int(before), last), state, 1)
			if last != Untagged && last != label.Boundary {
				c.Right.Add(Context(lastWord, last), state, 1)
			}
			if last != Untagged && state != label.Boundary {
				c.Left.Add(Context(w, state), last, 1)
			}
		}
		before, last, lastWord = last, state, w
	}
}

// List records that a lexicon allows tags for a word.
func (c *Counts) List(text string, tags corpus.Tags) {
	folded := c.Words.List[c.Word(text)]
	if at, found := slices.BinarySearchFunc(c.Listed[folded], tags, label.Compare); !found {
		c.Listed[folded] = slices.Insert(slices.Clone(c.Listed[folded]), at, tags)
	}
}

// WordTotals returns the count of each word.
func (c *Counts) WordTotals() (totals []float64, sum float64) {
	totals = make([]float64, len(c.Words.List))
	for _, row := range c.Emissions.Rows() {
		w, _ := Split(row.Context)
		totals[w] += row.Total
		sum += row.Total
	}
	return totals, sum
}

// Sorted returns the same counts with the commonest states and words first. So a
// model does not depend on the order of its corpus, and what tagging reads most
// lies together. Labels that were never counted are left out. Any fixed labels
// keep their states.
func (c *Counts) Sorted(fixed ...corpus.Tags) *Counts {
	totals := map[corpus.Tags]float64{}
	for _, row := range c.Emissions.Rows() {
		_, state := Split(row.Context)
		totals[c.Labels.List[state]] += row.Total
	}
	out := New()
	out.Listed = maps.Clone(c.Listed)
	for _, l := range fixed {
		out.Labels.Number(l)
	}
	for _, l := range slices.SortedFunc(maps.Keys(totals), func(a, b corpus.Tags) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), label.Compare(a, b))
	}) {
		out.Labels.Number(l)
	}
	// Words with counts of the same magnitude are in alphabetical order, which compresses well.
	wordTotals, _ := c.WordTotals()
	var byMagnitude [65][]string
	for w, text := range c.Words.List {
		k := bits.LeadingZeros64(uint64(math.Ceil(wordTotals[w])))
		byMagnitude[k] = append(byMagnitude[k], text)
	}
	for _, words := range byMagnitude {
		slices.Sort(words)
	}
	for _, text := range slices.Concat(byMagnitude[:]...) {
		out.Words.Number(text)
	}
	out.Merge(c)
	return out
}

// Clone returns a copy of c.
func (c *Counts) Clone() *Counts {
	out := &Counts{Labels: c.Labels.Clone(), Words: c.Words.Clone(), Listed: maps.Clone(c.Listed)}
	out.Merge(c)
	return out
}

// Merge adds the tallies of other, which may number its words and labels differently.
func (c *Counts) Merge(other *Counts) {
	states := map[uint16]uint16{Untagged: Untagged}
	renumber := func(state uint16) uint16 {
		if _, ok := states[state]; !ok {
			states[state] = uint16(c.Labels.Number(other.Labels.List[state]))
		}
		return states[state]
	}
	for kind, from := range other.tallies() {
		to := c.tallies()[kind]
		for _, row := range from.Rows() {
			first, second := Split(row.Context)
			if c.byWord(to) {
				first = c.Words.Number(other.Words.List[first])
			} else {
				first = int(renumber(uint16(first)))
			}
			context := Context(first, renumber(second))
			for _, cell := range row.Cells {
				if to != &c.Emissions {
					cell.Outcome = renumber(cell.Outcome)
				}
				to.Add(context, cell.Outcome, cell.Count)
			}
		}
	}
}
