package tagger

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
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
	info, v := Info{About: m.header.About, Tagged: m.header.Tagged, Untagged: m.header.Untagged}, m.tables.Vocab
	for w := range v.Len() {
		if v.Seen(w) {
			info.Known++
		}
		if v.Class(w) != 0 {
			info.Listed++
		}
	}
	return info
}

// Tagsets returns the tagsets that m fills in.
func (m *Model) Tagsets() []corpus.Tagset {
	all := []corpus.Tagset{corpus.UPOS, corpus.XPOS, corpus.Feats}
	return slices.DeleteFunc(all, func(set corpus.Tagset) bool {
		return !m.tables.Labels.Has(set) && (set != corpus.Feats || !m.morph.HasFeats)
	})
}

// HasLemmas reports whether m gives lemmas.
func (m *Model) HasLemmas() bool { return m.morph.HasLemmas || m.lexicon.HasLemmas() }

// Labels returns the combinations of tags that m can give, commonest first,
// or in the order of its base.
func (m *Model) Labels() []corpus.Tags { return slices.Clone(m.tables.Labels[1:]) }

// A LabelCount says how often a word was seen with a label.
type LabelCount struct {
	corpus.Tags
	Count float64
}

// Lookup returns the labels that a word was seen with in training, in any
// letter case, commonest first. It returns none for an unknown word.
func (m *Model) Lookup(text string) []LabelCount {
	entries, _ := m.tables.Vocab.Entries(m.tables.Vocab.Find(word.Fold(nil, text)))
	counts := make([]LabelCount, len(entries))
	for i, e := range entries {
		counts[i] = LabelCount{m.tables.Labels[e.State], float64(e.Count)}
	}
	slices.SortStableFunc(counts, func(a, b LabelCount) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}

// TypicalWords returns, for each tag of a tagset, up to n of the words most
// often seen with it. They are in lower case, and numbers have zeros for digits.
// E-mail and web addresses are left out, since they may be someone's.
func (m *Model) TypicalWords(set corpus.Tagset, n int) map[string][]string {
	address := regexp.MustCompile(`@.|://|^www\.`)
	counts, v := map[string]map[int]float32{}, m.tables.Vocab
	for w := range v.Len() {
		if address.Match(v.Spelling(w)) {
			continue
		}
		entries, _ := v.Entries(w)
		for _, e := range entries {
			tag := m.tables.Labels[e.State].In(set)
			if counts[tag] == nil {
				counts[tag] = map[int]float32{}
			}
			counts[tag][w] += e.Count
		}
	}
	delete(counts, "")
	typical := map[string][]string{}
	for tag, count := range counts {
		words := slices.SortedFunc(maps.Keys(count), func(a, b int) int { return cmp.Or(cmp.Compare(count[b], count[a]), a-b) })
		for _, w := range words[:max(0, min(n, len(words)))] {
			typical[tag] = append(typical[tag], string(v.Spelling(w)))
		}
	}
	return typical
}
