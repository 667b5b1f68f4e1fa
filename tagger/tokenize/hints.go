package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A hint is a set of things that a word may be. Hints are inputs to the
// classifier and its prior, so they stand in for words that a corpus lacks.
type hint uint16

const (
	title            hint = 1 << iota // an abbreviation that never ends a sentence
	capitalTitle                      // the same, if only its first letter is a capital
	shortForm                         // an abbreviation that may end a sentence
	capitalShortForm                  // the same, if it starts with a capital
	numberLabel                       // an abbreviation only before a number
	elided                            // an apostrophe before it marks lost letters
	prefix                            // keeps its hyphen even where compounds are split
	extension                         // ends a domain or a file name, and seldom starts a sentence
	unit                              // a unit of measure
	speechVerb                        // says who spoke a quotation
	proclitic                         // needs a word after it
	possessive                        // is often typed for a pronoun and a verb
	neverPossessed                    // cannot follow a possessive
)

// wordLists holds, for each language, the words that have each hint. A tokenizer
// uses them all, so a word is listed only if it misleads in no other language.
var wordLists = map[string]map[hint]string{
	"English": {
		title:        "mr mrs messrs mme mlle dr drs prof capt lt lieut sgt cpl pvt cmdr supt vs cf eg e.g i.e viz approx incl esp",
		capitalTitle: "ms rev hon gen col maj adm gov sen rep pres mt fr",
		shortForm: `etc inc ltd corp bros jr sr esq dept univ assn ave blvd ibid eds al lbs oz calif fla
			tues thur thurs fri feb apr aug sept oct nov dec`,
		capitalShortForm: "st co ft rd",
		numberLabel:      "no nos nr pp vol vols fig figs eq art sec sect ch chap para op ca ext tel apt ref est jan mar jun jul sep",
		elided:           "tis twas twere twill til em",
		prefix: `anti bi bio co counter cross cyber de e eco ex extra hyper inter intra macro mega micro mid mini
			mis multi neo non over pan post pre pro pseudo quasi re semi socio sub super trans tri ultra un`,
		extension: `com org net edu gov mil int info biz io dev app uk ca au nz za eu fr ch nl ru cn jp ly
			htm html php pdf doc docx xls xlsx ppt pptx txt csv json xml yaml yml md jpg jpeg png gif zip gz exe
			js jsx py rb rs cpp css svg tsv toml ini cfg conf sql dll`,
		unit: "kb mb gb tb kbps mbps hz khz mhz ghz kg mg ml km cm mm lb lbs oz ft mph kw kwh hr hrs min mins sec secs ms",
		speechVerb: `said says asked asks cried shouted yelled screamed called exclaimed whispered muttered murmured replied
			answered added repeated demanded inquired enquired continued remarked snapped gasped wondered thought`,
		possessive:     "its your",
		neverPossessed: "a an the my your our his her their been gonna because about for to at",
		proclitic:      "the a an of and or to with for from by at than",
	},
	"German":              {title: "bzw ggf evtl inkl vgl sog bspw", shortForm: "usw mio mrd jh"},
	"Spanish, Portuguese": {title: "sra srta dra", shortForm: "ltda"},
	"Russian": {
		title:     "англ франц лат греч итал исп укр проф акад ул св",
		shortForm: "гг вв др пр тыс млн млрд руб коп изд ред стр обл чел кв",
	},
}

// hints indexes the lists by [hashWord]. The filter spares most words a look-up.
var hints, hinted = func() (index map[uint32]hint, f *filter) {
	index, f = make(map[uint32]hint, 400), new(filter)
	for _, lists := range wordLists {
		for h, words := range lists {
			for word := range strings.FieldsSeq(words) {
				index[hashWord(word)] |= h
				f.add(uint64(hashWord(word)))
			}
		}
	}
	return index, f
}()

func hintOf(word string) hint {
	if hash := hashWord(word); hinted.has(uint64(hash)) {
		return hints[hash]
	}
	return 0
}

// An abbreviation is what a word's spelling says about a full stop after it. It is
// a first guess, for words that the corpus lacks, and the corpus can overrule it.
type abbreviation uint8

const (
	notAbbreviation abbreviation = iota
	nonFinal                     // more always follows: Mr., e.g.
	mayBeFinal                   // may end a sentence: etc., Inc.
	beforeNumber                 // an abbreviation only before a number: no. 12
	initial                      // one capital: J.
	dotted                       // the last part of U.S. or Ph.D.
)

// abbreviationOf classifies the pretoken a, which a full stop follows.
func abbreviationOf(text string, a pretoken) abbreviation {
	if a.class != letters || a.end-a.start > len("messrs") && text[a.start] < utf8.RuneSelf { // longer than any listed
		return notAbbreviation
	}
	if a.end-a.start <= 2 && byteAt(text, a.start-1) == '.' && isASCIILetter(byteAt(text, a.start-2)) {
		if hintOf(text[a.start-2:a.end])&title != 0 {
			return nonFinal
		}
		return dotted
	}
	first, size := utf8.DecodeRuneInString(text[a.start:])
	capital := unicode.IsUpper(first)
	if a.start+size == a.end {
		switch before := lastCode(text[:a.start]); {
		case before != ' ' && before != '-' && before != '"' && !punctID(before).isOpener():
			return notAbbreviation // it's. 5m.
		case text[a.start] == 'I' && !isInitial(text, a.end+1):
			return notAbbreviation // so am I.
		case capital:
			return initial
		case text[a.start] == 'v':
			return nonFinal
		}
		return beforeNumber
	}
	switch h := hintOf(text[a.start:a.end]); {
	case h&title != 0, h&capitalTitle != 0 && capital && !isASCIIUpper(text[a.end-1]):
		return nonFinal
	case h&shortForm != 0, h&capitalShortForm != 0 && capital:
		return mayBeFinal
	case h&numberLabel != 0:
		return beforeNumber
	}
	return notAbbreviation
}

// isInitial reports whether a capital and a full stop are next, from i.
func isInitial(text string, i int) bool {
	i, blank := skipSpace(text, i)
	return !blank && isASCIIUpper(byteAt(text, i)) && byteAt(text, i+1) == '.'
}
