package hmm

import "slices"

// A Smoothing gives some probability to events that were never counted. The
// zero value gives them none, which is the maximum-likelihood estimate.
type Smoothing struct {
	k       float64
	backOff bool
}

// AddK adds k to every count. With k = 1 it is Laplace smoothing.
func AddK(k float64) Smoothing { return Smoothing{k: k} }

// WittenBell mixes each row with the distribution of its whole table, the more
// so the more varied the row is. That distribution is mixed with the uniform one
// in the same way.
func WittenBell() Smoothing { return Smoothing{backOff: true} }

// apply turns rows of counts into distributions.
func (s Smoothing) apply(rows [][]float64) {
	width := len(rows[0])
	lower := slices.Repeat([]float64{1 / float64(width)}, width)
	if s.backOff && len(rows) > 1 {
		pooled := make([]float64, width)
		for _, row := range rows {
			add(pooled, row)
		}
		s.applyToRow(pooled, lower)
		lower = pooled
	}
	for _, row := range rows {
		s.applyToRow(row, lower)
	}
}

func (s Smoothing) applyToRow(row, lower []float64) {
	total, distinct := sum(row), 0
	for j, n := range row {
		distinct += bit(n > 0)
		row[j] += s.k
	}
	if !normalize(row) {
		copy(row, lower)
	} else if s.backOff {
		held := wittenBell(total, float64(distinct))
		for j := range row {
			row[j] = (1-held)*row[j] + held*lower[j]
		}
	}
}

// wittenBell returns the share of probability that is held back for the
// lower-order distribution after total events of distinct kinds.
func wittenBell(total, distinct float64) float64 {
	return distinct / (total + distinct)
}
