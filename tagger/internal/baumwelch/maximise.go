package baumwelch

import (
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
)

// A Plan says how far expected counts are trusted, beside the prior ones.
type Plan struct {
	Iterations      int // when held-out tags can choose the best
	BlindIterations int // when there are none

	weight    float64                     // of an expected count, beside a real one
	maxWeight func(prior float64) float64 // of all expected counts together
	fixedFrom float64                     // a word with a higher prior count keeps its distribution of tags
	inertia   float64                     // the share in which the other known words keep theirs
}

// FromTags is the plan for a start from tagged text. Trusted fully, expected
// counts make a good tagger worse, since the likeliest classes of words are not
// their parts of speech. So they only pool the contexts of rare words and fill out
// the transitions, and no amount of text can drown the prior.
func FromTags() Plan {
	return Plan{
		Iterations: 3, BlindIterations: 1, weight: 0.2, fixedFrom: 2,
		maxWeight: func(prior float64) float64 { return max(50_000, prior/4) },
	}
}

// FromLexicon is the plan for a start from a word list, where the text is nearly
// all there is to go by. Without inertia, a common word's rarest tag would come
// to stand for some other use of the word.
func FromLexicon() Plan {
	return Plan{
		Iterations: 8, BlindIterations: 8, weight: 1, fixedFrom: math.Inf(1), inertia: 0.15,
		maxWeight: func(float64) float64 { return math.Inf(1) },
	}
}

// minShare is the share of a word's count below which a state is not learned.
const minShare = 0.02

// Maximise is the M-step. It adds the expected counts to the prior ones, from
// which start was built, and returns the sum with its tables.
func (e *Expectation) Maximise(start *tables.Tables, prior *counts.Counts, p Plan) (*tables.Tables, *counts.Counts) {
	priorCount, priorTotal := prior.WordTotals()
	textCount, textTotal := e.counts.WordTotals()
	weight := min(p.weight, p.maxWeight(priorTotal)/textTotal)
	// kept returns the share of a word's new count that follows its prior tags.
	kept := func(word string) float64 {
		switch w, ok := prior.Words.Of[word]; {
		case !ok || priorCount[w] == 0:
			return 0
		case priorCount[w] > p.fixedFrom:
			return 1
		}
		return p.inertia
	}

	learned := &counts.Counts{Labels: e.counts.Labels, Words: e.counts.Words}
	for _, row := range e.counts.Trigrams.Rows() {
		counts.AddRow(&learned.Trigrams, row, weight)
	}
	for _, row := range e.counts.Emissions.Rows() {
		if w, _ := counts.Split(row.Context); row.Total >= minShare*textCount[w] {
			counts.AddRow(&learned.Emissions, row, weight*(1-kept(e.counts.Words.List[w])))
		}
	}
	sum := prior.Clone()
	sum.Merge(learned)
	// A word that keeps its tags must grow with the text, or other words crowd it out.
	for _, row := range prior.Emissions.Rows() {
		old, _ := counts.Split(row.Context)
		word := prior.Words.List[old]
		if w, ok := e.counts.Words.Of[word]; ok {
			counts.AddRow(&sum.Emissions, row, weight*kept(word)*textCount[w]/priorCount[old])
		}
	}
	if weight*textTotal > priorTotal && !start.Closed {
		// There is now much more for a guesser to learn from.
		sum = sum.Sorted(start.Labels...)
		t := tables.Build(sum, start.Settings)
		t.Wide = start.Wide
		return t, sum
	}
	return start.Rebuild(sum), sum
}
