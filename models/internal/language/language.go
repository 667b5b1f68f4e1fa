// Package language tells which built-in language a text is in, without loading
// a model: Chinese, Japanese and Russian by their scripts, and the languages of
// the Latin alphabet by their commonest words.
package language

import (
	_ "embed"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Latin lists the languages that are told apart by their words, English first.
var Latin = [...]string{"en", "de", "es", "fr", "pt"}

// ListLength is the number of common words that are kept for each of them.
const ListLength = 400

// common has a line for each language of Latin: its commonest words, in order,
// each between spaces.
//
//go:embed common.txt
var common string

// These were tuned on the dev files of the treebanks.
const (
	minLead   = 9   // of a language's score over English's
	sureLead  = 40  // of English's over all others, at which no more is read
	minShort  = 0.7 // share of the short words, less one, that a language must list
	shortWord = 3   // letters
)

// scores has an element for each language of Latin.
type scores [len(Latin)]float64

// weigh returns the evidence of a word for each language. By Zipf's law the word
// of rank r has a probability near 1/r, and an unlisted word is taken to have
// rank 3·ListLength, so the log odds are log(3·ListLength / r).
func weigh(word string) (w scores) {
	spaced, lists := " "+word+" ", common
	for i := range w {
		var list string
		list, lists, _ = strings.Cut(lists, "\n")
		if at := strings.Index(list, spaced); at >= 0 {
			w[i] = math.Log(3 * ListLength / float64(strings.Count(list[:at+1], " ")))
		}
	}
	return w
}

// index holds the weights of every listed word.
var index = sync.OnceValue(func() map[string]*scores {
	index := map[string]*scores{}
	for word := range strings.FieldsSeq(common) {
		index[word] = new(weigh(word))
	}
	return index
})

// Building the index takes as long as judging dozens of texts without it, and
// most runs judge one.
const textsBeforeIndex = 20

var texts atomic.Int32 // judged so far, up to textsBeforeIndex

// Of returns the ISO 639-1 code of the language of text, or "en" on any doubt.
func Of(text string) string {
	ascii := !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
	if !ascii {
		text = norm.NFC.String(text)
	}
	latin := ascii || byScript(text, 0) == ""
	indexed := texts.Load() >= textsBeforeIndex || texts.Add(1) > textsBeforeIndex

	var score, shortListed scores
	var short float64
	english, seen := 0, make([]string, 0, 32)
	for _, word := range Words(make([]string, 0, 64), text) {
		var w scores
		if !indexed {
			w = weigh(word)
		} else if listed := index()[word]; listed != nil {
			w = *listed
		}
		if utf8.RuneCountInString(word) <= shortWord {
			short++
			for i := range w {
				if w[i] > 0 {
					shortListed[i]++
				}
			}
		}
		// A word counts once: "no no no" is no more Portuguese than "no".
		if w == (scores{}) || slices.Contains(seen, word) {
			continue
		}
		seen = append(seen, word)
		for i := range w {
			score[i] += w[i]
		}
		if w[0] > 0 {
			english++
		}
		if latin && score[0] > sureLead && score[0]-slices.Max(score[1:]) > sureLead {
			return Latin[0]
		}
	}
	if !latin {
		if name := byScript(text, english); name != "" {
			return name
		}
	}
	best := 0
	for i := range score {
		if score[i] > score[best] {
			best = i
		}
	}
	// A related language, such as Italian or Dutch, scores well too, but has
	// many short words of its own.
	if score[best]-score[0] < minLead || shortListed[best] < minShort*(short-1) {
		return Latin[0]
	}
	return Latin[best]
}

// byScript returns the language whose script most of text is in, or "". Each
// of its common English words weighs more than a word, since English may quote.
func byScript(text string, english int) string {
	var han, kana, russian, cyrillic, other int // letters
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r):
		case r < 'Ѐ':
			other++
		case 'А' <= r && r <= 'я' || r == 'ё' || r == 'Ё':
			russian++
		case unicode.Is(unicode.Cyrillic, r):
			cyrillic++
		case unicode.Is(unicode.Han, r):
			han++
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			kana++
		default:
			other++
		}
	}
	const lettersPerHan, lettersPerEnglishWord = 4, 8
	rest := other + lettersPerEnglishWord*english
	switch {
	case lettersPerHan*(han+kana) > rest+russian && kana > han/10:
		return "ja"
	case lettersPerHan*han > rest+russian:
		return "zh"
	case russian > rest && cyrillic <= russian/100:
		return "ru"
	}
	return ""
}

// Words appends to words, in lower case, the Latin words of text that are
// evidence of its language: not those in addresses or code, and not names, which
// have a capital inside a sentence.
func Words(words []string, text string) []string {
	opening := true
	for field := range strings.FieldsSeq(text) {
		rest := strings.TrimFunc(field, notLetter)
		end := strings.IndexFunc(rest, notLetter)
		if end >= 0 && strings.ContainsAny(rest, "./@_0123456789") {
			rest = ""
		}
		for ; rest != ""; end = strings.IndexFunc(rest, notLetter) {
			if end < 0 {
				end = len(rest)
			}
			if lower := strings.ToLower(rest[:end]); opening || lower == rest[:end] {
				words = append(words, lower)
			}
			rest, opening = strings.TrimLeftFunc(rest[end:], notLetter), false
		}
		last := field[len(field)-1]
		opening = opening || last == '.' || last == '!' || last == '?'
	}
	return words
}

// notLetter reports whether r is anything but a letter of the Latin alphabet.
func notLetter(r rune) bool { return r >= 'ʰ' || !unicode.IsLetter(r) }
