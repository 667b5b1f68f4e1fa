package main

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A use is a feature, such as Degree, on one part of speech.
type use struct{ upos, feature string }

// A usage gives the share of each part of speech's words that have each feature.
type usage map[use]float64

// Two treebanks disagree on a feature if one gives it over this many times as often.
const disagreement = 2

func usageOf(sentences []corpus.Sentence) usage {
	u, words := usage{}, map[string]float64{}
	for i := range sentences {
		for _, w := range sentences[i].Tokens {
			words[w.UPOS]++
			for feature := range strings.SplitSeq(w.Feats, "|") {
				u[useOf(w.UPOS, feature)]++
			}
		}
	}
	for key := range u {
		u[key] /= words[key.upos]
	}
	return u
}

func useOf(upos, feature string) use {
	name, _, _ := strings.Cut(feature, "=")
	return use{upos, name}
}

// mergeFeatures returns a word's own features where the two usages agree, and
// the predicted ones where they do not.
func mergeFeatures(upos, own, predicted string, a, b usage) string {
	var merged []string
	for side, features := range []string{own, predicted} {
		for feature := range strings.SplitSeq(features, "|") {
			key := useOf(upos, feature)
			disagree := max(a[key], b[key]) > disagreement*min(a[key], b[key])
			if feature != "" && disagree == (side == 1) {
				merged = append(merged, feature)
			}
		}
	}
	slices.SortFunc(merged, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return strings.Join(merged, "|")
}
