package tagger

import (
	"math"

	"github.com/hmmtag/hmmtag/hmm"
)

// A plan says how Baum-Welch is run from one kind of start.
type plan struct {
	iterations int
	unguarded  int                         // the iterations when there is nothing to judge them by
	weight     float64                     // of an expected count, beside a real one
	frozen     float64                     // a word with a higher count in the prior keeps its tags as they are
	anchor     float64                     // the share in which the other words keep theirs
	maxCounts  func(prior float64) float64 // the most that all expected counts may weigh
}

// cautious is for a start from tagged text. Trusted fully, expected counts make
// a good tagger worse, since the likeliest classes of words are not their parts
// of speech. So they only pool the contexts of rare words and fill out the
// transitions, and no amount of text can drown the prior.
var cautious = plan{
	iterations: 3, unguarded: 1, weight: 0.2, frozen: 2,
	maxCounts: func(prior float64) float64 { return max(50_000, prior/4) },
}

// minKept is the share of a word's count below which a sense is not learned.
const minKept = 0.02

// maximise returns the model that a prior and expected counts give, and their
// sum: the M-step of Baum-Welch. The states of last must be those of the prior.
func maximise(last *Model, prior *counts, e *expectation, p plan) (*Model, *counts) {
	priorSenses, senses := prior.tallies[shapeTally].Rows(), e.tallies[shapeTally].Rows()
	tagged, taggedTotal := wordTotals(priorSenses, len(prior.words.list))
	seen, total := wordTotals(senses, len(e.words.list))
	weight := min(p.weight, p.maxCounts(taggedTotal)/total)

	learned := &counts{labels: e.labels, words: e.words}
	for _, row := range e.tallies[chainTally].Rows() {
		addRow(&learned.tallies[chainTally], row, weight)
	}
	// kept returns the share of a word's new count that follows its old ones.
	kept := func(word string) float64 {
		switch old, ok := prior.words.of[word]; {
		case !ok || tagged[old] == 0:
			return 0
		case tagged[old] > p.frozen:
			return 1
		}
		return p.anchor
	}
	for _, row := range senses {
		if w, _ := unpack(row.Context); row.Total >= minKept*seen[w] {
			addRow(&learned.tallies[shapeTally], row, weight*(1-kept(e.words.list[w])))
		}
	}
	c := prior.clone()
	c.add(learned)
	// A frozen word must grow with the rest, or its tags' other words crowd it out.
	for _, row := range priorSenses {
		old, _ := unpack(row.Context)
		if w, ok := e.words.of[prior.words.list[old]]; ok {
			addRow(&c.tallies[shapeTally], row, weight*kept(prior.words.list[old])*seen[w]/tagged[old])
		}
	}
	if weight*total > taggedTotal && !last.head.Closed {
		// There is now much more for a guesser to learn from.
		c = c.sorted()
		return build(c), c
	}
	return rebuild(c, last), c
}

func wordTotals(senses []hmm.Row, words int) (totals []float64, sum float64) {
	totals = make([]float64, words)
	for _, row := range senses {
		w, _ := unpack(row.Context)
		totals[w] += row.Total
		sum += row.Total
	}
	return totals, sum
}

// addRow adds a multiple of a row, as precisely as the model file keeps it.
func addRow(t *hmm.Tally, row hmm.Row, weight float64) {
	for _, cell := range row.Cells {
		if count := math.Round(cell.Count*weight/countUnit) * countUnit; count > 0 {
			t.Add(row.Context, cell.Outcome, count)
		}
	}
}
