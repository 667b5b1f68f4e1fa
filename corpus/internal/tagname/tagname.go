// Package tagname tells tags from words by their spelling.
package tagname

import (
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
