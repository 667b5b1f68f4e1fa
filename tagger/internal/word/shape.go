// Package word splits a written word in two: a folded spelling, under which
// its counts are kept, and a shape, which is what folding took away.
package word

import (
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
)

// A Shape is a setting plus a variant, such as Initial + Capitalised. For a word,
// the variant is its letter case, and the setting says how much that means: a
// capital says much inside a sentence, and little at the start or in a title. For
// a mark or a number, the variant is the sides on which it touches its neighbours.
type Shape uint8

// The settings.
const (
	Inside    Shape = NumVariants * iota // a word inside an ordinary sentence
	Initial                              // the first word of a sentence
	AfterMark                            // after a quote or colon, where a sentence might start
	InTitle                              // in a sentence whose long words all have capitals
	Spacing                              // a mark or number, in text that shows its spaces
	Shapeless                            // nothing to go by, as in a sentence all in one case
	NumShapes
)

// The variants of a word that has letter case.
const (
	Lower Shape = iota
	Capitalised
	Upper
	Mixed
	NumVariants
)

// The variants of a mark or number are sums of these.
const (
	touchesNext Shape = 1 << iota
	touchesPrevious
)

// Setting returns s without its variant.
func (s Shape) Setting() Shape { return s &^ (NumVariants - 1) }

// Variant returns s without its setting.
func (s Shape) Variant() Shape { return s & (NumVariants - 1) }

// Traits are the facts about a shape that a word shows without its sentence.
type Traits uint8

const (
	variantBits        = Traits(NumVariants - 1) // the case, or the side that a curly quote touches
	hasLower    Traits = 2 << iota
	hasUpper
	isLong      // too long to stay in lower case in a title
	isMark      // no letters
	isOpener    // a mark that can come just before a sentence
	isLongLower // long and in lower case, so its sentence is no title
	hasCase     = hasLower | hasUpper
)

// Variant returns the letter case of a word that has one.
func (t Traits) Variant() Shape { return Shape(t & variantBits) }

// TraitsOf returns the traits of a word as it is written.
func TraitsOf(word string) Traits {
	switch word {
	case "``", "“", "`", "‘":
		return isMark | isOpener | Traits(touchesNext)
	case "''", "”":
		return isMark | isOpener | Traits(touchesPrevious)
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
	var long Traits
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
		return hasLower | isLong | isLongLower
	case upper == 0:
		return hasLower
	case lower == 0 && upper == 1:
		return hasUpper | Traits(Capitalised)
	case lower == 0:
		return long | hasUpper | Traits(Upper)
	case upper == 1 && unicode.IsUpper(first):
		return long | hasCase | Traits(Capitalised)
	}
	return long | hasCase | Traits(Mixed)
}

// Shapes returns the shape of each word of s.
func Shapes(s *corpus.Sentence) []Shape {
	shapes, traits := make([]Shape, len(s.Tokens)), make([]Traits, len(s.Tokens))
	for i := range traits {
		traits[i] = TraitsOf(s.Tokens[i].Text)
	}
	FindShapes(shapes, traits, s)
	return shapes
}

// FindShapes is [Shapes] for a caller that has the traits and the memory.
func FindShapes(shapes []Shape, traits []Traits, s *corpus.Sentence) {
	var all Traits
	for _, t := range traits {
		all |= t
	}
	next, later := Initial, Inside // the settings of the next word with case, and of those after it
	if all&hasCase != hasCase {
		next, later = Shapeless, Shapeless
	} else if all&isLongLower == 0 && isTitle(traits) {
		later = InTitle
	}
	touching := false
	for i, t := range traits {
		switch {
		case t&hasCase != 0 && later != Shapeless:
			shapes[i], next = next+t.Variant(), later
		case t&isMark != 0:
			shapes[i] = Spacing + sidesTouched(traits, s, i)
			touching = touching || shapes[i] != Spacing+t.Variant()
			if next == Inside && t&isOpener != 0 {
				next = AfterMark
			}
		default:
			shapes[i] = Shapeless
		}
	}
	if all&isMark != 0 && !touching {
		// Someone may have put spaces round every word.
		for i := range shapes {
			if shapes[i] == Spacing {
				shapes[i] = Shapeless
			}
		}
	}
}

// isTitle judges a sentence in which no long word is in lower case.
func isTitle(traits []Traits) bool {
	var words, long, capitals int
	for _, t := range traits {
		if t&hasCase == 0 {
			continue
		}
		if words++; t&isLong != 0 && words > 1 {
			long++
		}
		if t&hasUpper != 0 {
			capitals++
		}
	}
	return long >= 2 || words >= 3 && capitals == words
}

// sidesTouched returns the variant of the mark at i.
func sidesTouched(traits []Traits, s *corpus.Sentence, i int) Shape {
	sides := traits[i].Variant()
	if sides != 0 {
		return sides
	}
	if i > 0 && !s.SpaceAfter(i-1) {
		sides += touchesPrevious
	}
	if i+1 < len(traits) && !s.SpaceAfter(i) {
		sides += touchesNext
	}
	return sides
}
