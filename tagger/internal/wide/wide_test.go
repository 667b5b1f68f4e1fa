package wide

import (
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

func TestLearningDropsTheWrongCandidate(t *testing.T) {
	labels := label.Set{{}, {UPOS: "NOUN"}, {UPOS: "VERB"}}
	column := []emission.Candidate{{State: 1, Weight: 1}, {State: 2, Weight: 1, LogOdds: -logistic.Scale}}
	sentence := func() *Sentence {
		return &Sentence{[]word.Signature{{Whole: 7}}, []word.Shape{word.Inside}, [][]emission.Candidate{column}}
	}
	l := NewLearner(logistic.NewTable(1<<12), labels)
	for range 50 {
		l.Rescore(sentence())
		l.Update([][]float64{{0.5, 0.5}}, []uint32{2})
	}
	for keepAll, want := range map[bool][]uint16{false: {2}, true: {2, 1}} {
		s, likely := sentence(), []uint8{2}
		NewRescorer(l.Weights(), labels).Rescore(s, likely, keepAll)
		got := s.Columns[0]
		if likely[0] != 1 || !slices.EqualFunc(got, want, func(c emission.Candidate, state uint16) bool { return c.State == state }) || keepAll && got[1].Weight >= got[0].Weight {
			t.Errorf("got %v, of which %d are likely", got, likely[0])
		}
	}
}
