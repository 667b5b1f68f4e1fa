package eval

// Counts says how many items the gold standard has, how many the system gave,
// and how many of those are right.
type Counts struct {
	Gold, System, Right int
}

// Precision returns the share of the system's items that are right.
func (c Counts) Precision() float64 { return ratio(c.Right, c.System) }

// Recall returns the share of the gold items that the system found.
func (c Counts) Recall() float64 { return ratio(c.Right, c.Gold) }

// F1 returns the harmonic mean of precision and recall. Where the system was
// given the gold words, all three equal its accuracy.
func (c Counts) F1() float64 { return ratio(2*c.Right, c.Gold+c.System) }

func (c *Counts) add(d Counts) {
	c.Gold += d.Gold
	c.System += d.System
	c.Right += d.Right
}

func sum(counts []Counts) (total Counts) {
	for _, c := range counts {
		total.add(c)
	}
	return total
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
