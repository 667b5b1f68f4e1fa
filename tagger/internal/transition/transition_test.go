package transition_test

import (
	"math"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
)

// The probabilities of all sentences, with all their taggings, must sum to 1.
// The oracle adds up the very weights that a trellis uses, word by word.
func TestModelIsNormalised(t *testing.T) {
	m := tables.Build(fixture.Farm(t), tables.DefaultSettings())

	// Every way to go on: each word in each state, the unknown words, and the end.
	steps, scorer := []emission.Candidate{{State: label.Boundary, Weight: 1}}, m.NewScorer()
	for w := range m.Vocab.Len() {
		entries, total := m.Vocab.Entries(w)
		for k, c := range scorer.SmoothedCounts(m.Vocab.Spelling(w), w) {
			if c.Weight *= m.Scales[c.State]; k < len(entries) {
				c.Weight *= entries[k].Scale
			}
			steps = append(steps, c)
		}
		if total == 1 {
			steps = append(steps, emission.Candidate{State: uint16(entries[0].State), Weight: m.Scales[entries[0].State]})
		}
	}
	type node struct {
		before uint16
		last   emission.Candidate
	}
	ended, live, arcs := 0.0, map[node]float64{{label.Boundary, steps[0]}: 1}, m.Transitions
	for range 150 {
		next := map[node]float64{}
		for n, p := range live {
			for _, c := range steps {
				weight := p * float64(arcs.After(n.before, n.last.State).Weight(c.State)*arcs.Right(&n.last, c.State)) * float64(c.Weight*arcs.Left(&c, n.last.State))
				if c.State == label.Boundary {
					ended += weight
				} else {
					next[node{n.last.State, emission.Candidate{State: c.State, Right: c.Right}}] += weight
				}
			}
		}
		live = next
	}
	if math.Abs(ended-1) > 2.5e-4 { // a transition is rounded to 12 bits
		t.Errorf("all sentences together have probability %v", ended)
	}
}
