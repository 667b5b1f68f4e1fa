package tagger

import "github.com/hmmtag/hmmtag/corpus"

// A Column is one word's part of a trellis.
type Column struct {
	Word       string
	Unknown    bool
	Candidates []Candidate
	Best       int // the candidate on the best path
}

// A Candidate is a label that was considered for a word. Its two weights are
// those that it has after the best path up to the word before.
type Candidate struct {
	corpus.Tags
	Emission   float64 // how well the label explains the word
	Transition float64 // how well it follows the last two labels and the last word
	Posterior  float64 // its probability, given the whole sentence
}

// Explain returns the trellis of a sentence, which it leaves untagged.
func (t *Tagger) Explain(s *corpus.Sentence) []Column {
	t.load(s)
	t.findPosteriors()
	path := t.bestPath()
	columns := make([]Column, len(s.Tokens))
	before, last := boundaryColumn[0], boundaryColumn[0]
	for i := range columns {
		column := Column{Word: s.Tokens[i].Text, Unknown: t.unknown(i), Best: int(path[i])}
		for k, c := range t.trellis.column(i) {
			transition, emission := t.trellis.weigh(i, before.state, &last, &c)
			column.Candidates = append(column.Candidates, Candidate{t.model.head.Labels[c.state], float64(emission), float64(transition), t.posteriors[i][k]})
		}
		columns[i], before, last = column, last, t.trellis.column(i)[path[i]]
	}
	return columns
}
