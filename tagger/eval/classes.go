package eval

import (
	"cmp"

	"github.com/hmmtag/hmmtag/corpus"
)

// MapManyToOne makes induced word classes comparable with the gold tags. It
// overwrites the system's tags: each class, which is a word's XPOS or else its
// UPOS, becomes the gold UPOS and the gold XPOS that its words most often have.
// It drops the system's features and estimates.
func (a *Alignment) MapManyToOne() {
	class := func(w placed) string { return cmp.Or(w.XPOS, w.UPOS) }
	mapping := func(set corpus.Tagset) map[string]string {
		counts := map[string]map[string]int{}
		for o := range a.outcomes(set) {
			if o.gold == nil || o.system == nil {
				continue
			}
			c := class(*o.system)
			if counts[c] == nil {
				counts[c] = map[string]int{}
			}
			counts[c][o.want]++
		}
		tags := map[string]string{}
		for c := range counts {
			tags[c] = byCount(counts[c])[0]
		}
		return tags
	}
	upos, xpos := mapping(corpus.UPOS), mapping(corpus.XPOS)
	for _, w := range a.system.words {
		w.Tags = corpus.Tags{UPOS: upos[class(w)], XPOS: xpos[class(w)]}
		a.system.source[w.at.Sentence].Estimates = nil
	}
}
