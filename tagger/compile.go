package tagger

import (
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
)

// How far counts are distrusted; see [hmm.Row.WittenBell]. The same values
// served on the dev files of every language that was tried.
const (
	bigramCaution    = 4
	trigramCaution   = 5
	neighbourCaution = 5.5
	shapeCaution     = 20
)

// build makes a model that can tag words.
func build(c *counts) *Model {
	m := compile(c)
	m.head.Endings = commonEndings(&m.vocabulary)
	m.guesser = trainGuesser(&m.vocabulary, m.head.Endings, len(m.head.Labels))
	m.buildWindow(&c.tallies)
	m.prepare()
	return m
}

// rebuild is build with the guesser of a model that has the same states.
func rebuild(c *counts, like *Model) *Model {
	m := compile(c)
	m.head.Endings, m.head.Closed, m.guesser = like.head.Endings, like.head.Closed, like.guesser
	m.buildWindow(&c.tallies)
	m.prepare()
	return m
}

// compile turns counts into a model, all but the guesser and the window.
func compile(c *counts) *Model {
	m := &Model{head: header{Labels: slices.Clone(c.labels.list), Classes: [][]corpus.Tags{nil}}}
	v := &m.vocabulary
	senses := c.tallies[shapeTally].Rows()
	m.shapePriors = shapePriors(senses, len(m.head.Labels))

	var classes numbering[string]
	classes.number("")
	hashes := make([]hash, len(c.words.list))
	for w, text := range c.words.list {
		entry := word{text: uint32(len(v.text)), senses: uint32(len(v.senses))}
		if listed := c.listed[text]; listed != nil {
			entry.class = uint32(classes.number(classKey(listed)))
			if int(entry.class) == len(m.head.Classes) {
				m.head.Classes = append(m.head.Classes, listed)
			}
		}
		v.words, v.text, hashes[w] = append(v.words, entry), append(v.text, text...), addText(hashSeed, text)
		for ; len(senses) > 0 && senses[0].Context < pack(w+1, 0); senses = senses[1:] {
			v.addSense(senses[0])
		}
	}
	v.words = append(v.words, word{text: uint32(len(v.text)), senses: uint32(len(v.senses))})
	v.senses = append(v.senses, sense{shapes: uint32(len(v.shapes))})
	v.index = newIndex(hashes)
	return m
}

func classKey(listed []corpus.Tags) string { return fmt.Sprintf("%q", listed) }

func (v *vocabulary) addSense(shapes hmm.Row) {
	_, state := unpack(shapes.Context)
	v.senses = append(v.senses, sense{state: uint32(state), count: float32(shapes.Total), scale: 1, shapes: uint32(len(v.shapes))})
	for _, cell := range shapes.Cells {
		if shape(cell.Outcome) != shapeless {
			v.shapes = append(v.shapes, shapeCount{uint32(cell.Outcome), float32(cell.Count)})
		}
	}
}

// shapePriors returns, for each shape and state, the probability of the shape's
// variant in its setting.
func shapePriors(senses []hmm.Row, states int) []float32 {
	var bySetting, byState hmm.Tally
	for _, row := range senses {
		_, state := unpack(row.Context)
		for _, cell := range row.Cells {
			s := shape(cell.Outcome)
			bySetting.Add(uint64(s.setting()), uint16(s.variant()), cell.Count)
			byState.Add(pack(int(s.setting()), state), uint16(s.variant()), cell.Count)
		}
	}
	pooled, own := rowsByContext(&bySetting), rowsByContext(&byState)
	priors := slices.Repeat([]float32{1}, int(numShapes)*states)
	for setting := inside; setting < shapeless; setting += variants {
		for state := range states {
			p := uniform(int(variants))
			pooled[uint64(setting)].Smooth(p, 1)
			own[pack(int(setting), uint16(state))].Smooth(p, shapeCaution)
			for variant := range p {
				priors[(int(setting)+variant)*states+state] = float32(p[variant])
			}
		}
	}
	return priors
}

func rowsByContext(t *hmm.Tally) map[uint64]hmm.Row {
	rows := map[uint64]hmm.Row{}
	for _, row := range t.Rows() {
		rows[row.Context] = row
	}
	return rows
}

func uniform(n int) []float64 { return slices.Repeat([]float64{1 / float64(n)}, n) }
