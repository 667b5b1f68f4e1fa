package eval

import (
	"cmp"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// A Lexicon says how often a word had each label in the training data of the
// model that tagged a gold sentence. It returns nothing for an unknown word.
// The sentence's index matters only in cross-validation.
type Lexicon func(sentence int, word string) []LabelCount

// A LabelCount is a label, and the number of times that a word had it.
type LabelCount struct {
	corpus.Tags
	Count float64
}

// consult fills in the scores that depend on what the model saw in training.
func (r *Result) consult(lexicon Lexicon, outcomes []outcome) {
	r.Known, r.Unknown, r.Ambiguous, r.Baseline = new(Share), new(Share), new(Share), new(Share)
	commonest := map[string]string{} // of each known word
	var unknown []outcome
	var counts []tagCount
	for _, o := range outcomes {
		counts = countTags(counts[:0], lexicon(o.sentence, o.system.Text), r.Tagset)
		if len(counts) == 0 {
			r.Unknown.add(o.right())
			unknown = append(unknown, o)
			continue
		}
		r.Known.add(o.right())
		if len(counts) > 1 {
			r.Ambiguous.add(o.right())
		}
		tag := slices.MaxFunc(counts, func(a, b tagCount) int { return cmp.Compare(a.count, b.count) }).tag
		commonest[o.system.Text] = tag
		r.Baseline.add(tag == o.want)
	}

	// The baseline gives unknown words the tag that it gives to the most
	// distinct known words, which in English is the noun's.
	words := map[string]int{"": 0}
	for _, tag := range commonest {
		words[tag]++
	}
	guess := byCount(words)[0]
	for _, o := range unknown {
		r.Baseline.add(guess == o.want)
	}
}

type tagCount struct {
	tag   string
	count float64
}

// countTags adds up the labels that share a tag. A word has too few for a map
// to pay.
func countTags(counts []tagCount, labels []LabelCount, set corpus.Tagset) []tagCount {
	for i := range labels {
		tag := tagOf(&labels[i].Tags, set)
		if j := slices.IndexFunc(counts, func(c tagCount) bool { return c.tag == tag }); j >= 0 {
			counts[j].count += labels[i].Count
		} else {
			counts = append(counts, tagCount{tag, labels[i].Count})
		}
	}
	return counts
}
