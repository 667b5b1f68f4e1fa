package hmm

import (
	"iter"
	"maps"
	"slices"
)

// A Tally counts outcomes in contexts, for models whose tables are too large
// and too empty to hold whole. The caller decides how a context is packed into
// its 48 bits. The zero value is an empty Tally.
type Tally struct {
	counts map[uint64]float64
}

// A Row holds the counts of one context.
type Row struct {
	Context uint64
	Cells   []Cell // in order of outcome
	Total   float64
}

// A Cell is the count of one outcome. Expected counts are fractions.
type Cell struct {
	Outcome uint16
	Count   float64
}

// Add adds count to an outcome in a context.
func (t *Tally) Add(context uint64, outcome uint16, count float64) {
	if t.counts == nil {
		t.counts = map[uint64]float64{}
	}
	t.counts[context<<16|uint64(outcome)] += count
}

// Rows returns a copy of the counts, in order of context.
func (t *Tally) Rows() []Row {
	keys := slices.AppendSeq(make([]uint64, 0, len(t.counts)), maps.Keys(t.counts))
	slices.Sort(keys)
	cells := make([]Cell, len(keys))
	var rows []Row
	for i, key := range keys {
		if i == 0 || key>>16 != keys[i-1]>>16 {
			rows = append(rows, Row{Context: key >> 16})
		}
		cells[i] = Cell{uint16(key), t.counts[key]}
		row := &rows[len(rows)-1]
		row.Cells = cells[i-len(row.Cells) : i+1 : i+1]
		row.Total += cells[i].Count
	}
	return rows
}

// Distinct returns the number of different outcomes in r. An outcome whose
// count is under 1 adds only its count.
func (r Row) Distinct() float64 {
	distinct := 0.0
	for _, c := range r.Cells {
		distinct += min(c.Count, 1)
	}
	return distinct
}

// WittenBell smooths r by interpolation with a lower-order distribution:
//
//	p(outcome) = (1 - λ) × count / Total + λ × lower(outcome)
//	λ = d / (Total + d), where d = strength × Distinct()
//
// It returns the first term for each counted outcome, and λ. The textbook
// strength is 1; a greater one smooths more.
func (r Row) WittenBell(strength float64) (discounted iter.Seq2[uint16, float64], lambda float64) {
	lambda = 1
	if r.Total > 0 {
		lambda = wittenBell(r.Total, strength*r.Distinct())
	}
	return func(yield func(uint16, float64) bool) {
		for _, c := range r.Cells {
			if !yield(c.Outcome, (1-lambda)*c.Count/r.Total) {
				return
			}
		}
	}, lambda
}

// Smooth replaces the lower-order distribution p, which has an element for each
// outcome, with r's own, smoothed as by [Row.WittenBell].
func (r Row) Smooth(p []float64, strength float64) {
	discounted, lambda := r.WittenBell(strength)
	for i := range p {
		p[i] *= lambda
	}
	for outcome, own := range discounted {
		p[outcome] += own
	}
}
