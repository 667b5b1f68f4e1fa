package eval

import (
	"iter"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// Tags counts the words that are aligned and have the gold tag. A gold word
// that has no UPOS or XPOS is left out, with the system's word for it.
func (a *Alignment) Tags(set corpus.Tagset) Counts {
	return sum(a.bySentence(set))
}

// bySentence splits Tags by gold sentence, which is the unit of resampling.
func (a *Alignment) bySentence(set corpus.Tagset) []Counts {
	counts := make([]Counts, len(a.gold.source))
	for o := range a.outcomes(set) {
		c := &counts[o.sentence]
		if o.gold != nil {
			c.Gold++
		}
		if o.system != nil {
			c.System++
		}
		if o.right() {
			c.Right++
		}
	}
	return counts
}

// An outcome is a pair of aligned words, or a word that only one side has.
type outcome struct {
	sentence     int // in the gold standard
	gold, system *placed
	want, got    string // empty where that side has no word
}

func (o outcome) right() bool { return o.want == o.got }

// outcomes yields the gold words that have a tag, and then the system's words
// that are not aligned.
func (a *Alignment) outcomes(set corpus.Tagset) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		linked := make([]bool, len(a.system.words))
		for i, j := range a.match {
			g := &a.gold.words[i]
			o := outcome{sentence: g.at.Sentence, gold: g, want: tagOf(&g.Tags, set)}
			if j >= 0 {
				o.system, linked[j] = &a.system.words[j], true
				o.got = tagOf(&o.system.Tags, set)
			}
			// Having no features is a tag like any other.
			if (g.In(set) != "" || set == corpus.Feats) && !yield(o) {
				return
			}
		}
		for j := range a.system.words {
			if s := &a.system.words[j]; !linked[j] && len(a.gold.words) > 0 {
				at := a.gold.position(a.gold.wordAt(s.start))
				if !yield(outcome{sentence: at.Sentence, system: s, got: tagOf(&s.Tags, set)}) {
					return
				}
			}
		}
	}
}

// tagOf returns a tag in the form that is compared and shown: "_" for none,
// and features in the order that CoNLL-U asks for.
func tagOf(tags *corpus.Tags, set corpus.Tagset) string {
	tag := tags.In(set)
	switch {
	case tag == "":
		return "_"
	case set == corpus.Feats && strings.Contains(tag, "|"):
		features := strings.Split(tag, "|")
		slices.SortFunc(features, func(a, b string) int {
			return strings.Compare(strings.ToLower(a), strings.ToLower(b))
		})
		return strings.Join(features, "|")
	default:
		return tag
	}
}
