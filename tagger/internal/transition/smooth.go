package transition

import (
	"iter"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

// smoothedRows yields P(next | state) for each state, and then P(next | pair)
// for each of the given pairs, with the number of the row. Trigrams back off to
// bigrams and those to unigrams, by Witten-Bell.
func smoothedRows(trigrams, pairs []hmm.Row, states int, k counts.Smoothing) iter.Seq2[int, []float64] {
	var unigrams, bigrams, continuations hmm.Tally
	for _, row := range trigrams {
		_, last := counts.Split(row.Context)
		for _, cell := range row.Cells {
			unigrams.Add(0, cell.Outcome, cell.Count)
			bigrams.Add(uint64(last), cell.Outcome, cell.Count)
			continuations.Add(uint64(last), cell.Outcome, min(cell.Count, 1))
		}
	}
	unigram := counts.Uniform(states)
	counts.ByContext(&unigrams)[0].Smooth(unigram, 1)
	byTokens, byContexts := counts.ByContext(&bigrams), counts.ByContext(&continuations)

	p, q := make([]float64, states), make([]float64, states)
	bigram := func(last uint64) []float64 {
		copy(p, unigram)
		copy(q, unigram)
		byTokens[last].Smooth(p, k.Bigram)
		byContexts[last].Smooth(q, k.Bigram)
		for i := range p {
			p[i] += k.Continuation * (q[i] - p[i])
		}
		return p
	}
	return func(yield func(int, []float64) bool) {
		for state := range states {
			if !yield(state, bigram(uint64(state))) {
				return
			}
		}
		for i, row := range pairs {
			_, last := counts.Split(row.Context)
			row.Smooth(bigram(uint64(last)), k.Trigram)
			if !yield(states+i, p) {
				return
			}
		}
	}
}

// neighbours holds the counts of the states on one side of each word.
type neighbours struct {
	byEntry map[uint64]hmm.Row // by word and state
	usual   map[uint64]float64 // P(neighbour | state), by state and neighbour
	k       float64            // the Witten-Bell constant
}

func newNeighbours(t *hmm.Tally, states int, k counts.Smoothing) *neighbours {
	rows := t.Rows()
	n := &neighbours{byEntry: make(map[uint64]hmm.Row, len(rows)), usual: map[uint64]float64{}, k: k.Neighbour}
	tokens, types := make([]float64, states), make([]float64, states)
	for _, row := range rows {
		_, state := counts.Split(row.Context)
		tokens[state] += row.Total
		types[state] += row.Distinct()
	}
	for _, row := range rows {
		n.byEntry[row.Context] = row
		_, state := counts.Split(row.Context)
		for _, c := range row.Cells {
			n.usual[counts.Context(int(state), c.Outcome)] += (1-k.Continuation)*c.Count/tokens[state] + k.Continuation*min(c.Count, 1)/types[state]
		}
	}
	return n
}

// factors returns P(neighbour | word, state) / P(neighbour | state) for a word
// and its state. By Witten-Bell that is
//
//	(own + backOff × usual) / usual = backOff × (1 + own / (backOff × usual))
//
// The bracket is 1 for a neighbour never seen there, so only the rest get cells.
func (n *neighbours) factors(entry uint64, keep func(neighbour uint16) bool) (cells []uint32, backOff float64) {
	_, state := counts.Split(entry)
	seen, backOff := n.byEntry[entry].WittenBell(n.k)
	for neighbour, own := range seen {
		if keep(neighbour) {
			cells = append(cells, factorCell(neighbour, 1+own/(backOff*n.usual[counts.Context(int(state), neighbour)])))
		}
	}
	return cells, backOff
}
