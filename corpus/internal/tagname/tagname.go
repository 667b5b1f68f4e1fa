// Package tagname tells tags from words by their spelling.
package tagname

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// IsUPOS reports whether tag is one of the 17 tags of Universal Dependencies.
func IsUPOS(tag string) bool {
	switch tag {
	case "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
		"PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X":
		return true
	}
	return false
}

// IsCommon reports whether tag is UD's or one of Penn's main ones.
func IsCommon(tag string) bool {
	switch tag {
	case "CC", "CD", "DT", "IN", "JJ", "MD", "NN", "NNP", "NNS", "PRP", "RB", "TO", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ",
		"EX", "FW", "JJR", "JJS", "NNPS", "PDT", "PRP$", "RBR", "RBS", "RP", "UH", "WDT", "WP", "WP$", "WRB":
		return true
	}
	return IsUPOS(tag)
}

// IsPlausible reports whether s is written as most tags are: short, in
// capitals or punctuation.
func IsPlausible(s string) bool {
	if strings.ContainsAny(s, `'"()`) && strings.ContainsFunc(s, unicode.IsLetter) {
		return false
	}
	head, _, _ := strings.Cut(s, ":") // as in VER:pres
	return s != "" && len(s) <= 24 && !scan.IsNumber(s[:1]) && !strings.ContainsFunc(head, func(r rune) bool {
		return r > unicode.MaxASCII || r == ' ' || unicode.IsLower(r)
	})
}

// A Set holds the tags of a model. The nil Set knows only the common ones.
type Set map[string]bool

// Knows reports whether s is a tag of the set, of Universal Dependencies or of
// the Penn Treebank, or the "_" that stands for none.
func (set Set) Knows(s string) bool {
	switch s {
	case "_", ".", ",", ":", "``", "''", "(", ")", "$", "#", "-LRB-", "-RRB-", "POS", "SENT":
		return true
	}
	return IsCommon(s) || set[s]
}

// Proves reports whether the values can be nothing but tags: most are known, and
// not all of those could be ordinary text, as in SIGN/IN.
func (set Set) Proves(values []string) bool {
	return Most(values, set.Knows) && slices.ContainsFunc(values, func(s string) bool {
		return set.Knows(s) && len(s) > 1 && !IsWord(s)
	})
}

// IsWord reports whether a common tag is also an English word.
func IsWord(tag string) bool {
	return strings.EqualFold(tag, "IN") || strings.EqualFold(tag, "TO") || tag == "PART"
}

// Most reports whether more than half of the items match.
func Most[T any](items []T, match func(T) bool) bool {
	n := 0
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return 2*n > len(items)
}
