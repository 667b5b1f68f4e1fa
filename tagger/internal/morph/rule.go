package morph

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A rule makes a lemma from a word. It edits the two ends of the word in lower
// case, and then sets the letter case. From "Gemacht" to "machen" it cuts "ge"
// from the start, and changes "t" to "en" at the end.
type rule struct {
	casing               casing
	cutPrefix, addPrefix string
	cutSuffix, addSuffix string
}

type casing byte

const (
	toLower casing = iota
	toTitle
	toUpper
	asWritten // the part that is not edited stays as it is
	numCasings
)

// longestAligned is the length in bytes up to which a word's start may be edited.
const longestAligned = 64

// ruleFor returns the rule that makes a lemma from a word.
func ruleFor(word, lemma string) rule {
	from, to := []rune(strings.ToLower(word)), []rune(strings.ToLower(lemma))
	// Keep the longest run that they share, if it beats their shared start.
	var i, j, n int
	for a := 0; a < len(from) && (a == 0 || len(word) <= longestAligned); a++ {
		for b := 0; b < len(to) && (b == 0 || len(lemma) <= longestAligned); b++ {
			k := 0
			for a+k < len(from) && b+k < len(to) && from[a+k] == to[b+k] {
				k++
			}
			if k > n && (a+b == 0 || k > 2) {
				i, j, n = a, b, k
			}
		}
	}
	r := rule{cutPrefix: string(from[:i]), addPrefix: string(to[:j]), cutSuffix: string(from[i+n:]), addSuffix: string(to[j+n:])}
	for r.casing = range numCasings {
		if made, _ := r.apply(word); made == lemma {
			return r
		}
	}
	return rule{casing: asWritten, cutSuffix: string(from), addSuffix: lemma}
}

// apply returns the lemma of a word, and whether the rule fits it.
func (r rule) apply(word string) (lemma string, ok bool) {
	return r.applyTo(word, strings.ToLower(word))
}

// applyTo is apply for a caller that has the word in lower case.
func (r rule) applyTo(word, lower string) (lemma string, ok bool) {
	start, end := len(r.cutPrefix), len(lower)-len(r.cutSuffix)
	if start > end || lower[:start] != r.cutPrefix || lower[end:] != r.cutSuffix {
		return "", false
	}
	stem := lower[start:end]
	if r.casing == asWritten && len(word) == len(lower) && utf8.ValidString(word[start:end]) {
		stem = word[start:end]
	}
	switch lemma = r.addPrefix + stem + r.addSuffix; {
	case r.casing == toUpper:
		lemma = strings.ToUpper(lemma)
	case r.casing == toTitle && lemma != "":
		first, size := utf8.DecodeRuneInString(lemma)
		lemma = string(unicode.ToTitle(first)) + lemma[size:]
	}
	return lemma, lemma != ""
}

// edit returns r without its change of letter case.
func (r rule) edit() rule {
	r.casing = asWritten
	return r
}

// separator is in no part of a rule but the last, since folding to lower case would change it.
const separator = "X"

// String returns the rule as a file holds it.
func (r rule) String() string {
	return string(rune('0'+r.casing)) + strings.Join([]string{r.cutPrefix, r.addPrefix, r.cutSuffix, r.addSuffix}, separator)
}

func parseRule(s string) (r rule) {
	if s != "" {
		r.casing = casing(s[0]-'0') % numCasings
		r.cutPrefix, s, _ = strings.Cut(s[1:], separator)
		r.addPrefix, s, _ = strings.Cut(s, separator)
		r.cutSuffix, r.addSuffix, _ = strings.Cut(s, separator)
	}
	return r
}
