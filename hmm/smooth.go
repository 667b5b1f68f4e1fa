package hmm

// wittenBell returns the share of probability that is held back for the
// lower-order distribution after total events of distinct kinds.
func wittenBell(total, distinct float64) float64 {
	return distinct / (total + distinct)
}
