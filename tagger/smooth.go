package tagger

import (
	"iter"

	"github.com/hmmtag/hmmtag/hmm"
)

// A word's next sighting is more like the variety of past ones than like their
// bulk, which a few words make up. As in Kneser-Ney smoothing, lower-order
// distributions therefore count contexts; these are the shares in which they do.
const (
	bigramVariety    = 0.6
	neighbourVariety = 0.6
)

// transitions yields the distribution of the next state after each state, and
// then after each of the given pairs, with the number of its row.
func transitions(chain, pairs []hmm.Row, states int) iter.Seq2[int, []float64] {
	var unigrams, bigrams, variety hmm.Tally
	for _, row := range chain {
		_, last := unpack(row.Context)
		for _, cell := range row.Cells {
			unigrams.Add(0, cell.Outcome, cell.Count)
			bigrams.Add(uint64(last), cell.Outcome, cell.Count)
			variety.Add(uint64(last), cell.Outcome, min(cell.Count, 1))
		}
	}
	unigram := uniform(states)
	rowsByContext(&unigrams)[0].Smooth(unigram, 1)
	bulk, varied := rowsByContext(&bigrams), rowsByContext(&variety)

	p, q := make([]float64, states), make([]float64, states)
	bigram := func(last uint64) []float64 {
		copy(p, unigram)
		copy(q, unigram)
		bulk[last].Smooth(p, bigramCaution)
		varied[last].Smooth(q, bigramCaution)
		for i := range p {
			p[i] += bigramVariety * (q[i] - p[i])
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
			_, last := unpack(row.Context)
			row.Smooth(bigram(uint64(last)), trigramCaution)
			if !yield(states+i, p) {
				return
			}
		}
	}
}

// A side knows which states stand on one side of each sense.
type side struct {
	senses map[uint64]hmm.Row
	usual  map[uint64]float64 // the probability of a neighbour, given only the sense's state
}

func newSide(t *hmm.Tally, states int) *side {
	s := &side{senses: map[uint64]hmm.Row{}, usual: map[uint64]float64{}}
	rows := t.Rows()
	bulk, variety := make([]float64, states), make([]float64, states)
	for _, row := range rows {
		_, state := unpack(row.Context)
		bulk[state] += row.Total
		variety[state] += row.Distinct()
	}
	for _, row := range rows {
		s.senses[row.Context] = row
		_, state := unpack(row.Context)
		for _, c := range row.Cells {
			s.usual[pack(int(state), c.Outcome)] += (1-neighbourVariety)*c.Count/bulk[state] + neighbourVariety*min(c.Count, 1)/variety[state]
		}
	}
	return s
}

// factors returns how much likelier than usual each neighbour is beside a
// sense: scale for those never seen there, and scale times a cell for the rest.
func (s *side) factors(sense uint64, keep func(neighbour uint16) bool) (cells []uint32, scale float64) {
	_, state := unpack(sense)
	earned, held := s.senses[sense].WittenBell(neighbourCaution)
	for neighbour, p := range earned {
		if keep(neighbour) {
			cells = append(cells, factorCell(neighbour, 1+p/(held*s.usual[pack(int(state), neighbour)])))
		}
	}
	return cells, held
}
