package tagger

import (
	"cmp"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// Info describes a model.
type Info struct {
	About            string // from [TrainOptions]
	Tagged, Untagged int    // the running words that it was trained on
	Known            int    // the different words that it has seen, ignoring case
	Listed           int    // the different words in its lexicon
}

// Info describes m.
func (m *Model) Info() Info {
	info := Info{About: m.head.About, Tagged: m.head.Tagged, Untagged: m.head.Untagged}
	for w := range m.numWords() {
		if _, total := m.sensesOf(w); total > 0 {
			info.Known++
		}
		if m.classOf(w) != 0 {
			info.Listed++
		}
	}
	return info
}

// TypicalWords returns, for each tag of a tagset, up to n of the words most
// often seen with it. They are in lower case, and numbers have zeros for digits.
func (m *Model) TypicalWords(set corpus.Tagset, n int) map[string][]string {
	counts := map[string]map[int]float32{}
	for w := range m.numWords() {
		senses, _ := m.sensesOf(w)
		for _, s := range senses {
			tag := m.head.Labels[s.state].In(set)
			if counts[tag] == nil {
				counts[tag] = map[int]float32{}
			}
			counts[tag][w] += s.count
		}
	}
	delete(counts, "")
	typical := map[string][]string{}
	for tag, count := range counts {
		var words []int
		for w := range count {
			words = append(words, w)
		}
		slices.SortFunc(words, func(a, b int) int { return cmp.Or(cmp.Compare(count[b], count[a]), a-b) })
		for _, w := range words[:max(0, min(n, len(words)))] {
			typical[tag] = append(typical[tag], string(m.spelling(w)))
		}
	}
	return typical
}
