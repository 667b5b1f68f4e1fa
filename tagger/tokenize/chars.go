package tokenize

import (
	"html"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
)

const zeroWidthJoiner = '\u200d'

func isASCIILetter(b byte) bool { return (b|0x20)-'a' < 26 }
func isASCIIUpper(b byte) bool  { return b-'A' < 26 }
func isASCIIDigit(b byte) bool  { return b-'0' < 10 }
func isASCIISpace(b byte) bool  { return b == ' ' || b-'\t' < 5 }

func isSpace(r rune) bool { return r <= ' ' || r >= 0x7f && corpus.IsSpace(r) }

// skipSpace returns the end of the white space at i, and whether it holds a
// blank line.
func skipSpace(text string, i int) (end int, blank bool) {
	// A carriage return is a line break only where there is no line feed.
	feeds, returns := 0, 0
	for i < len(text) {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		if !isSpace(r) {
			break
		}
		switch r {
		case '\n':
			feeds++
		case '\r':
			returns++
		case '\u2029': // the paragraph separator
			feeds += 2
		}
		i += size
	}
	return i, feeds > 1 || feeds == 0 && returns > 1
}

// byteAt returns text[i], or a space outside the text.
func byteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return ' '
}

// classAt returns the character at i, its size and its class. A byte that is not
// UTF-8 counts as a letter, which it most often is in some other encoding.
func classAt(text string, i int) (r rune, size int, k class) {
	if i >= len(text) {
		return ' ', 0, space
	}
	b := text[i]
	switch {
	case isASCIILetter(b):
		k = letters
	case b <= ' ' || b == 0x7f:
		k = space
	case isASCIIDigit(b):
		k = digits
	case b == '&':
		return entityAt(text, i)
	case b < utf8.RuneSelf:
		k = punct
	default:
		r, size = utf8.DecodeRuneInString(text[i:])
		return r, size, classOf(r)
	}
	return rune(b), 1, k
}

// entityAt is [classAt] for an ampersand. An HTML entity, such as "&quot;", counts
// as the letter or mark that it stands for.
func entityAt(text string, i int) (r rune, size int, k class) {
	size = strings.IndexByte(text[i:min(len(text), i+len("&#x10ffff;"))], ';') + 1
	if size < len("&lt;") {
		return '&', 1, punct
	}
	decoded := html.UnescapeString(text[i : i+size])
	r, n := utf8.DecodeRuneInString(decoded)
	if n < len(decoded) {
		return '&', 1, punct
	}
	if _, _, k = classAt(decoded, 0); k != letters && k != punct {
		return '&', size, symbol
	}
	return r, size, k
}

// classOf returns the class of a character beyond ASCII.
func classOf(r rune) class {
	switch {
	case r >= '‐' && r <= '‧', r == '´', r == '。', r == '、', r == '，':
		return punct
	case r >= 'а' && r <= 'я', r >= 'ø' && r <= 'ÿ', r >= 'ß' && r <= 'ö':
		return letters
	case r >= '一' && r <= '鿿', r >= 'ぁ' && r <= 'ゖ', r >= 'ァ' && r <= 'ヺ':
		return unspaced
	case unicode.IsLetter(r):
		if r >= 'ก' && isUnspaced(r) {
			return unspaced
		}
		return letters
	case r == utf8.RuneError:
		return letters
	case isSpace(r):
		return space
	case unicode.IsNumber(r):
		return digits
	case unicode.IsPunct(r), unicode.Is(unicode.Sc, r), r == '°':
		return punct
	case unicode.IsMark(r), unicode.Is(unicode.Cf, r), r >= 0x1f3fb && r <= 0x1f3ff: // skin tones
		return modifier
	}
	return symbol
}

func isUnspaced(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// A punctID identifies a punctuation mark in one byte. An ASCII mark is its own
// ID. Any other has the ID of an ASCII mark that works alike, or one of these.
type punctID uint8

const (
	openQuote punctID = iota + 1
	closeQuote
	openSingle
	enDash
	emDash
	ellipsis
	fullStop // a mark that only ever ends a sentence: 。 ！ ？ ।
	degree
	otherPunct
	smiley // stands for an emoticon or an emoji

	repeated punctID = 0x80 // added to the ID of a run of marks
)

func punctOf(r rune) punctID {
	switch r {
	case '’', '´', '`':
		return '\''
	case '‐', '‑':
		return '-'
	case '‘':
		return openSingle
	case '“', '„', '«', '‹', '¿', '¡':
		return openQuote
	case '”', '»', '›':
		return closeQuote
	case '–', '‒':
		return enDash
	case '—', '―':
		return emDash
	case '…':
		return ellipsis
	case '，', '、', '،':
		return ','
	case '。':
		return fullStop
	case '؟':
		return '?'
	case '°':
		return degree
	}
	switch {
	case r < utf8.RuneSelf:
		return punctID(r)
	case unicode.Is(unicode.Sentence_Terminal, r):
		return fullStop
	case unicode.Is(unicode.Sc, r):
		return '$'
	case unicode.Is(unicode.Ps, r):
		return '('
	case unicode.Is(unicode.Pe, r):
		return ')'
	}
	return otherPunct
}

func (m punctID) isTerminal() bool {
	m &^= repeated
	return m == '.' || m == '!' || m == '?' || m == ellipsis || m == fullStop
}

func (m punctID) isOpener() bool {
	return m == '(' || m == '[' || m == '{' || m == openQuote || m == openSingle
}

func (m punctID) isCloser() bool {
	return m == ')' || m == ']' || m == '}' || m == closeQuote
}

// fold returns the character that stands for r when words are compared.
func fold(r rune) rune {
	if r == '’' {
		return '\''
	}
	return unicode.ToLower(r)
}

// hashWord hashes a word without regard to case. Saved learners hold these
// hashes, so it must never change.
func hashWord(word string) uint32 {
	var h uint64
	for _, r := range word {
		if r >= utf8.RuneSelf {
			r = fold(r)
		} else if isASCIIUpper(byte(r)) {
			r |= 0x20
		}
		h = (bits.RotateLeft64(h, 23) ^ uint64(r)) * golden
	}
	return uint32(h >> 32)
}

// golden is 2⁶⁴ divided by the golden ratio, a good multiplier for hashing.
const golden = 0x9e3779b97f4a7c15
