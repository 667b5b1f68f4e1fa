package transition

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
)

// Two labels of context cannot tell that a sentence still lacks a verb, which is
// what makes "The phone rings." end in one. So up to its first verb a sentence
// takes other rows of arcs. That is judged by each word's likeliest label, which
// depends on the words alone and so adds no nodes to the trellis.

const (
	minVerbless   = 5 // sightings of a pair before any verb, for it to get a row
	verblessPrior = 5 // sightings that are taken to have gone as expected
)

// A verblessBuilder makes the rows for the start of a sentence. They differ from
// the usual ones by how much oftener than expected each state follows each there.
type verblessBuilder struct {
	counts             map[uint64]hmm.Row
	observed, expected map[uint16][]float64 // by last state and next
	rows               []verblessRow
}

type verblessRow struct {
	pair  uint64
	usual int       // the number of the pair's other row
	p     []float64 // the transitions in that
}

func newVerblessBuilder(t *hmm.Tally, labels []corpus.Tags) *verblessBuilder {
	v := &verblessBuilder{observed: map[uint16][]float64{}, expected: map[uint16][]float64{}}
	if slices.ContainsFunc(labels, label.IsVerb) {
		v.counts = counts.ByContext(t)
	}
	return v
}

// note takes in the usual transitions after a pair.
func (v *verblessBuilder) note(pair uint64, row int, p []float64) {
	seen := v.counts[pair]
	if seen.Total < minVerbless {
		return
	}
	_, last := counts.Split(pair)
	if v.observed[last] == nil {
		v.observed[last], v.expected[last] = make([]float64, len(p)), make([]float64, len(p))
	}
	for _, cell := range seen.Cells {
		v.observed[last][cell.Outcome] += cell.Count
	}
	for next := range p {
		v.expected[last][next] += seen.Total * p[next]
	}
	v.rows = append(v.rows, verblessRow{pair, row, slices.Clone(p)})
}

// addRows appends the new rows to arcs, and records their numbers by pair.
func (v *verblessBuilder) addRows(arcs []float32, numbers map[uint64]int) []float32 {
	for _, row := range v.rows {
		_, last := counts.Split(row.pair)
		ratios, total := make([]float64, len(row.p)), 0.0
		for next, p := range row.p {
			ratios[next] = (v.observed[last][next] + verblessPrior) / (v.expected[last][next] + verblessPrior)
			total += p * ratios[next]
		}
		numbers[row.pair] = len(arcs) / len(ratios)
		for next, ratio := range ratios {
			arcs = append(arcs, arcs[row.usual*len(ratios)+next]*float32(ratio/total))
		}
	}
	return arcs
}
