package tagger

import (
	"cmp"
	"iter"

	"github.com/hmmtag/hmmtag/corpus"
)

// accuracy returns the share of the tags in gold that m gets right, and their number.
func accuracy(m *Model, gold []corpus.Sentence) (share float64, tags int) {
	right := 0
	for want, got := range retag(m, gold) {
		for _, set := range []corpus.Tagset{corpus.UPOS, corpus.XPOS} {
			if want.In(set) != "" && m.has[set] {
				tags++
				right += bit(got.In(set) == want.In(set))
			}
		}
	}
	return float64(right) / float64(max(tags, 1)), tags
}

// manyToOne is accuracy, with each class standing for the gold tag it most often meets.
func manyToOne(m *Model, gold []corpus.Sentence) (share float64, tags int) {
	type meeting struct{ class, gold string }
	met, most := map[meeting]int{}, map[string]int{}
	for want, got := range retag(m, gold) {
		if pair := (meeting{got.XPOS, cmp.Or(want.UPOS, want.XPOS)}); pair.gold != "" {
			met[pair]++
			most[pair.class] = max(most[pair.class], met[pair])
			tags++
		}
	}
	for _, right := range most {
		share += float64(right)
	}
	return share / float64(max(tags, 1)), tags
}

// retag yields the tags of each word in gold, with those that m gives it.
func retag(m *Model, gold []corpus.Sentence) iter.Seq2[*corpus.Tags, *corpus.Tags] {
	return func(yield func(want, got *corpus.Tags) bool) {
		t := m.NewTagger(Options{})
		for i := range gold {
			s := gold[i].Clone()
			t.Tag(&s)
			for k := range s.Tokens {
				if !yield(&gold[i].Tokens[k].Tags, &s.Tokens[k].Tags) {
					return
				}
			}
		}
	}
}
