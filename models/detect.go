package models

import "github.com/hmmtag/hmmtag/models/internal/language"

// OpeningSize is the most bytes of a text that [Detect] looks at.
const OpeningSize = 2 << 10

// Detect returns the name of the built-in model for the language that a text
// plainly opens in, and "en" on any doubt. It loads and links no model.
func Detect(text string) string {
	return language.Of(text[:min(len(text), OpeningSize)])
}
