package tagger

import (
	"math"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func farmModel(t *testing.T) *Model {
	t.Helper()
	sentences, err := corpus.ReadFile("../docs/samples/farm.slash")
	if err != nil {
		t.Fatal(err)
	}
	trainer := NewTrainer(TrainOptions{})
	for i := range sentences {
		if err := trainer.Add(&sentences[i]); err != nil {
			t.Fatal(err)
		}
	}
	m, err := trainer.Model()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// The probabilities of all sentences, with all their taggings, must sum to 1.
// The oracle adds up the very weights that the trellis uses, word by word.
func TestModelIsNormalised(t *testing.T) {
	m := farmModel(t)

	// Every way to go on: each word in each state, the unknown words, and the end.
	steps := []candidate{{state: boundary, weight: 1}}
	weigher := m.newWeigher()
	for w := range m.numWords() {
		senses, total := m.sensesOf(w)
		for k, c := range weigher.count(m.spelling(w), w) {
			if c.weight *= m.scales[c.state]; k < len(senses) {
				c.weight *= senses[k].scale
			}
			steps = append(steps, c)
		}
		if total == 1 {
			steps = append(steps, candidate{state: senses[0].state, weight: m.scales[senses[0].state]})
		}
	}
	type node struct {
		before uint32
		last   candidate
	}
	ended, live := 0.0, map[node]float64{{boundary, steps[0]}: 1}
	trellis := m.NewTagger(Options{}).trellis
	trellis.firstVerb = 1 // any will do
	for i := range 150 {
		next := map[node]float64{}
		for n, p := range live {
			for _, c := range steps {
				transition, emission := trellis.weigh(i, n.before, &n.last, &c)
				weight := p * float64(transition) * float64(emission)
				if c.state == boundary {
					ended += weight
				} else {
					next[node{n.last.state, candidate{state: c.state, right: c.right}}] += weight
				}
			}
		}
		live = next
	}
	if math.Abs(ended-1) > 1e-4 {
		t.Errorf("all sentences together have probability %v", ended)
	}
}
