package tokenize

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

// abbreviationOf classifies the letters a, which a full stop follows.
func abbreviationOf(text string, a atom, sh shape) abbreviation {
	var buf wordBuffer
	if sh.length() <= 2 && byteAt(text, a.start-1) == '.' && isASCIILetter(byteAt(text, a.start-2)) {
		if word := string(buf.lower(text[a.start-2 : a.end])); word == "e.g" || word == "i.e" {
			return leading
		}
		return dotted
	}
	if sh.length() == 1 {
		switch before := sketchLast(text[:a.start]); {
		case before != ' ' && before != '-' && before != '"' && !markID(before).isOpener():
			return notAbbreviation // it's. 5m.
		case sh&capitalized != 0:
			return initial
		case text[a.start] == 'v':
			return leading
		}
		return numbering
	}
	switch string(buf.lower(text[a.start:a.end])) {
	case "mr", "mrs", "messrs", "mme", "mlle", "dr", "drs", "prof", "capt", "lt", "lieut", "sgt", "cpl",
		"pvt", "cmdr", "supt", "vs", "cf", "viz", "approx", "incl", "esp":
		return leading
	case "ms", "rev", "hon", "gen", "col", "maj", "adm", "gov", "sen", "rep", "pres", "mt", "fr":
		if sh&(capitalized|capitalLast) == capitalized {
			return leading
		}
	case "etc", "inc", "ltd", "corp", "bros", "jr", "sr", "esq", "dept", "univ", "assn", "ave", "blvd",
		"ibid", "eds", "al":
		return trailing
	case "st", "co", "ft", "rd":
		if sh&capitalized != 0 {
			return trailing
		}
	case "no", "nos", "nr", "pp", "vol", "vols", "fig", "figs", "eq", "art", "sec", "sect", "ch", "chap",
		"para", "op", "ca", "ext", "tel", "apt", "ref", "est",
		"jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec":
		return numbering
	}
	return notAbbreviation
}
