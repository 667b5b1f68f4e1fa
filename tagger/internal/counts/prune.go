package counts

import "github.com/hmmtag/hmmtag/hmm"

// Pruned returns c without the words that were seen fewer than minWord times, and
// without the neighbours that were seen beside a word fewer than minNeighbour times.
func (c *Counts) Pruned(minWord, minNeighbour float64) *Counts {
	totals, _ := c.WordTotals()
	out := &Counts{Labels: c.Labels, Trigrams: c.Trigrams}
	prune := func(to, from *hmm.Tally, least float64) {
		for _, row := range from.Rows() {
			w, state := Split(row.Context)
			for _, cell := range row.Cells {
				if totals[w] >= minWord && cell.Count >= least {
					to.Add(Context(out.Words.Number(c.Words.List[w]), state), cell.Outcome, cell.Count)
				}
			}
		}
	}
	prune(&out.Emissions, &c.Emissions, 0)
	prune(&out.Left, &c.Left, minNeighbour)
	prune(&out.Right, &c.Right, minNeighbour)
	return out
}
