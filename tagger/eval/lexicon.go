package eval

import "github.com/hmmtag/hmmtag/corpus"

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
	counts := map[string]float64{}
	for _, o := range outcomes {
		clear(counts)
		for _, label := range lexicon(o.sentence, o.system.Text) {
			counts[tagOf(&label.Tags, r.Tagset)] += label.Count
		}
		if len(counts) == 0 {
			r.Unknown.add(o.right())
			unknown = append(unknown, o)
			continue
		}
		r.Known.add(o.right())
		if len(counts) > 1 {
			r.Ambiguous.add(o.right())
		}
		tag := byCount(counts)[0]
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
