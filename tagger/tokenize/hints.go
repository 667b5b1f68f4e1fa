package tokenize

import (
	"unicode"
	"unicode/utf8"
)

// An abbreviation is what a word's look says about a full stop after it. It is
// a first guess, for words that the corpus lacks, and the corpus can overrule it.
type abbreviation uint8

const (
	notAbbreviation abbreviation = iota
	leading                      // more always follows: Mr., e.g.
	trailing                     // may end a sentence: etc., Inc.
	numbering                    // an abbreviation only before a number: no. 12
	initial                      // one capital: J.
	dotted                       // the last part of U.S. or Ph.D.
)

// abbreviationOf classifies the atom a, which a full stop follows.
func abbreviationOf(text string, a atom) abbreviation {
	var buf wordBuffer
	if a.kind != letters || a.end-a.start > len("messrs") {
		return notAbbreviation
	}
	if a.end-a.start <= 2 && byteAt(text, a.start-1) == '.' && isASCIILetter(byteAt(text, a.start-2)) {
		if word := string(buf.lower(text[a.start-2 : a.end])); word == "e.g" || word == "i.e" {
			return leading
		}
		return dotted
	}
	first, size := utf8.DecodeRuneInString(text[a.start:])
	capital := unicode.IsUpper(first)
	if a.start+size == a.end {
		switch before := sketchLast(text[:a.start]); {
		case before != ' ' && before != '-' && before != '"' && !markID(before).isOpener():
			return notAbbreviation // it's. 5m.
		case text[a.start] == 'I' && !isInitial(text, a.end+1):
			return notAbbreviation // so am I.
		case capital:
			return initial
		case text[a.start] == 'v':
			return leading
		}
		return numbering
	}
	switch string(buf.lower(text[a.start:a.end])) {
	case "mr", "mrs", "messrs", "mme", "mlle", "dr", "drs", "prof", "capt", "lt", "lieut", "sgt", "cpl",
		"pvt", "cmdr", "supt", "vs", "cf", "eg", "viz", "approx", "incl", "esp":
		return leading
	case "ms", "rev", "hon", "gen", "col", "maj", "adm", "gov", "sen", "rep", "pres", "mt", "fr":
		if capital && !isASCIIUpper(text[a.end-1]) {
			return leading
		}
	case "etc", "inc", "ltd", "corp", "bros", "jr", "sr", "esq", "dept", "univ", "assn", "ave", "blvd",
		"ibid", "eds", "al", "lbs", "oz", "calif", "fla", "tues", "thur", "thurs", "fri",
		"feb", "apr", "aug", "sept", "oct", "nov", "dec":
		return trailing
	case "st", "co", "ft", "rd":
		if capital {
			return trailing
		}
	case "no", "nos", "nr", "pp", "vol", "vols", "fig", "figs", "eq", "art", "sec", "sect", "ch", "chap",
		"para", "op", "ca", "ext", "tel", "apt", "ref", "est",
		"jan", "mar", "jun", "jul", "sep":
		return numbering
	}
	return notAbbreviation
}

// isInitial reports whether a capital and a full stop are next, from i.
func isInitial(text string, i int) bool {
	i, blank := skipSpace(text, i)
	return !blank && isASCIIUpper(byteAt(text, i)) && byteAt(text, i+1) == '.'
}

// isElided reports whether an apostrophe before word marks lost letters.
func isElided(word string) bool {
	var buf wordBuffer
	switch string(buf.lower(word)) {
	case "tis", "twas", "twere", "twill", "til", "em":
		return true
	}
	return false
}

// isPrefix reports whether word is a prefix. A corpus that splits compounds
// often keeps these whole, and shows only a few of them.
func isPrefix(word string) bool {
	var buf wordBuffer
	switch string(buf.lower(word)) {
	case "anti", "bi", "bio", "co", "counter", "cross", "cyber", "de", "e", "eco", "ex", "extra", "hyper",
		"inter", "intra", "macro", "mega", "micro", "mid", "mini", "mis", "multi", "neo", "non", "over", "pan",
		"post", "pre", "pro", "pseudo", "quasi", "re", "semi", "socio", "sub", "super", "trans", "tri", "ultra", "un":
		return true
	}
	return false
}
