package tagger

import (
	"cmp"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// beliefs holds the posteriors of the loaded sentence.
type beliefs struct {
	posteriors [][]float64 // for each position, of each candidate
	cells      []float64   // their memory
	path       []int32
	choices    []corpus.Choice // memory yet to be handed out
}

func (t *Tagger) findPosteriors() {
	n, size := t.trellis.Len(), 0
	for i := range n {
		size += len(t.trellis.column(i))
	}
	t.posteriors, t.cells = resize(t.posteriors, n), resize(t.cells, size)
	clear(t.cells)
	for i, cells := 0, t.cells; i < n; i++ {
		width := len(t.trellis.column(i))
		t.posteriors[i], cells = cells[:width], cells[width:]
	}
	// With no path, which takes nonsense tables, they all stay zero.
	_, _ = t.decoder.Posteriors(&t.trellis, func(i int, gamma []float64) { copy(t.posteriors[i], gamma) })
}

func (t *Tagger) posteriorPath() []int32 {
	t.path = t.path[:0]
	for _, p := range t.posteriors {
		t.path = append(t.path, int32(max(0, slices.Index(p, slices.Max(p)))))
	}
	return t.path
}

func (t *Tagger) setEstimates(s *corpus.Sentence) {
	if len(t.choices) < len(t.cells) {
		t.choices = make([]corpus.Choice, max(len(t.cells), 1024))
	}
	s.Estimates = slices.Grow(s.Estimates, len(s.Tokens))
	for i := range s.Tokens {
		choices := t.choices[:0]
		for k, c := range t.trellis.column(i) {
			if p := t.posteriors[i][k]; p > 0 {
				choices = append(choices, corpus.Choice{Tags: t.model.head.Labels[c.state], Probability: p})
			}
		}
		if len(choices) > 1 {
			slices.SortStableFunc(choices, func(a, b corpus.Choice) int { return cmp.Compare(b.Probability, a.Probability) })
		}
		s.Estimates = append(s.Estimates, corpus.Estimate{Unknown: t.unknown(i), Choices: slices.Clip(choices)})
		t.choices = t.choices[len(choices):]
	}
}

func (t *Tagger) setReadings(s *corpus.Sentence) {
	// The beam is there to drop just the paths that are wanted here.
	t.decoder.Beam = 0
	total := t.decoder.Forward(&t.trellis)
	paths, _ := t.decoder.NBest(&t.trellis, t.options.NBest)
	t.decoder.Beam = posteriorBeam

	for _, path := range paths {
		tags := make([]corpus.Tags, len(s.Tokens))
		for i := range tags {
			tags[i] = s.Tokens[i].Tags
			t.apply(&tags[i], t.trellis.column(i)[path.States[i]].state)
		}
		s.Readings = append(s.Readings, corpus.Reading{Tags: tags, Probability: min(math.Exp(path.LogWeight-total), 1)})
	}
}
