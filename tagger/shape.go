package tagger

import (
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
)

// A shape is what can be seen of a word besides its folded spelling: one of
// four variants, in a setting that decides what the variant means. A capital
// says much inside a sentence, and little at the start or in a title.
type shape uint8

// The settings. A shape is a setting plus a variant.
const (
	inside    shape = variants * iota // of an ordinary sentence
	opening                           // the first word of one
	afterMark                         // after a quote or colon, where a sentence might start
	inTitle                           // all the long words have capitals
	spaced                            // a mark or number, in text that shows its spaces
	shapeless                         // nothing to go by, as in a sentence all in one case
	numShapes
)

// The variants of a word with upper and lower case.
const (
	lowerCase shape = iota
	capitalised
	upperCase
	mixedCase
	variants
)

// The variants of a spaced word are sums of these.
const (
	touchesNext shape = 1 << iota
	touchesPrevious
)

func (s shape) setting() shape { return s &^ (variants - 1) }
func (s shape) variant() shape { return s & (variants - 1) }

// A look is what a word shows of its shape by itself.
type look uint8

const (
	variantBits      = look(variants - 1) // the case, or the side that a curly quote touches
	hasLower    look = 2 << iota
	hasUpper
	isLong         // too long to stay in lower case in a title
	isMark         // no letters
	isOpener       // a mark that can come just before a sentence
	hasCase        = hasLower | hasUpper
	longInLow look = 1 << 7 // long and not capitalised
)

func lookOf(word string) look {
	switch word {
	case "``", "“", "`", "‘":
		return isMark | isOpener | look(touchesNext)
	case "''", "”":
		return isMark | isOpener | look(touchesPrevious)
	case `"`, ":", ".", "!", "?", "*", "...", "…":
		return isMark | isOpener
	}
	word = plainMark(word)
	var upper, lower, letters int
	for _, r := range word {
		if unicode.IsLetter(r) {
			letters++
			if unicode.IsLower(r) {
				lower++
			} else if unicode.IsUpper(r) {
				upper++
			}
		}
	}
	var long look
	if letters > 3 {
		long = isLong
	}
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case letters == 0:
		return isMark
	case upper+lower == 0:
		return 0
	case upper == 0 && long != 0:
		return hasLower | isLong | longInLow
	case upper == 0:
		return hasLower
	case lower == 0 && upper == 1:
		return hasUpper | look(capitalised)
	case lower == 0:
		return long | hasUpper | look(upperCase)
	case upper == 1 && unicode.IsUpper(first):
		return long | hasCase | look(capitalised)
	}
	return long | hasCase | look(mixedCase)
}

// findShapes sets the shape of each word of s, given their looks.
func findShapes(shapes []shape, looks []look, s *corpus.Sentence) {
	var all look
	for _, l := range looks {
		all |= l
	}
	next, later := opening, inside
	if all&hasCase != hasCase {
		next, later = shapeless, shapeless
	} else if all&longInLow == 0 && isTitle(looks) {
		later = inTitle
	}
	touching := false
	for i, l := range looks {
		switch {
		case l&hasCase != 0:
			shapes[i], next = next+shape(l&variantBits), later
			if later == shapeless {
				shapes[i] = shapeless
			}
		case l&isMark != 0:
			shapes[i] = spaced + spacing(looks, s, i)
			touching = touching || shapes[i] != spaced+shape(l&variantBits)
			if next == inside && l&isOpener != 0 {
				next = afterMark
			}
		default:
			shapes[i] = shapeless
		}
	}
	if all&isMark != 0 && !touching {
		// Someone may have put spaces round every word.
		for i := range shapes {
			if shapes[i] == spaced {
				shapes[i] = shapeless
			}
		}
	}
}

// isTitle judges a sentence in which no long word is in lower case.
func isTitle(looks []look) bool {
	var words, long, capitals int
	for _, l := range looks {
		if l&hasCase == 0 {
			continue
		}
		if words++; l&isLong != 0 && words > 1 {
			long++
		}
		if l&hasUpper != 0 {
			capitals++
		}
	}
	return long >= 2 || words >= 3 && capitals == words
}

// spacing returns the variant of the mark at i.
func spacing(looks []look, s *corpus.Sentence, i int) shape {
	sides := shape(looks[i] & variantBits)
	if sides != 0 {
		return sides
	}
	if i > 0 && !s.SpaceAfter(i-1) {
		sides += touchesPrevious
	}
	if i+1 < len(looks) && !s.SpaceAfter(i) {
		sides += touchesNext
	}
	return sides
}
