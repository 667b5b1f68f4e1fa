package eval

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// exampleWords is the number of words that a Confusion names.
const exampleWords = 5

// Score scores an alignment in each of the tagsets. The lexicon may be nil.
func Score(a *Alignment, lexicon Lexicon, sets ...corpus.Tagset) *Report {
	r := &Report{Words: a.Words.Gold, Sentences: len(a.gold.sentences)}
	if a.raw {
		r.Segmentation = &Segmentation{a.Tokens.F1(), a.Words.F1(), a.Sentences.F1()}
	}
	fields := [...]**Result{corpus.UPOS: &r.UPOS, corpus.XPOS: &r.XPOS, corpus.Feats: &r.Feats}
	for _, set := range sets {
		*fields[set] = a.result(set, lexicon)
	}
	return r
}

func (a *Alignment) result(set corpus.Tagset, lexicon Lexicon) *Result {
	r := &Result{Tagset: set}
	var aligned, sentences Share
	outcomes := make([]outcome, 0, a.Words.Right) // of the aligned words
	for o := range a.outcomes(set) {
		if o.gold == nil {
			continue
		}
		if o.system != nil {
			outcomes = append(outcomes, o)
			aligned.add(o.right())
		}
		if !o.right() {
			r.Mistakes = append(r.Mistakes, Mistake{o.gold.at, o.gold.Text, o.want, o.got, &a.gold.source[o.sentence]})
		}
	}
	counts := a.bySentence(set)
	for _, c := range counts {
		if c.Gold > 0 {
			sentences.add(c.Right == c.Gold)
		}
	}
	r.Accuracy, r.Sentence, r.F1 = aligned.Accuracy, sentences.Accuracy, sum(counts).F1()
	r.Interval = bootstrap(counts, nil)
	r.Tags = a.tagScores(set)
	r.Confusions = confusions(r.Mistakes)
	r.Calibration = a.calibrate(outcomes, set)
	if lexicon != nil {
		r.consult(lexicon, outcomes)
	}
	return r
}

func (a *Alignment) tagScores(set corpus.Tagset) []TagScore {
	counts := map[string]*Counts{}
	of := func(tag string) *Counts {
		if counts[tag] == nil {
			counts[tag] = new(Counts)
		}
		return counts[tag]
	}
	for o := range a.outcomes(set) {
		if o.gold != nil {
			of(o.want).Gold++
		}
		if o.system != nil {
			of(o.got).System++
		}
		if o.right() {
			of(o.want).Right++
		}
	}
	scores := []TagScore{}
	for tag, c := range counts {
		scores = append(scores, TagScore{tag, c.Gold, c.System, c.Precision(), c.Recall(), c.F1()})
	}
	slices.SortFunc(scores, func(a, b TagScore) int { return cmp.Or(b.Gold-a.Gold, cmp.Compare(a.Tag, b.Tag)) })
	return scores
}

func confusions(mistakes []Mistake) []Confusion {
	groups := map[[2]string][]Mistake{}
	for _, m := range mistakes {
		if key := [2]string{m.Gold, m.Predicted}; m.Predicted != "" {
			groups[key] = append(groups[key], m)
		}
	}
	list := []Confusion{}
	for key, group := range groups {
		counts := map[string]int{}
		for _, m := range group {
			counts[m.Text]++
		}
		words := byCount(counts)
		list = append(list, Confusion{key[0], key[1], len(group), words[:min(len(words), exampleWords)], group})
	}
	slices.SortFunc(list, func(a, b Confusion) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.Predicted, b.Predicted))
	})
	return list
}

// byCount returns the keys, commonest first and then in alphabetical order.
func byCount(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}
