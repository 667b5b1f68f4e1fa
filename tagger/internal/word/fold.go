package word

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold appends to dst the spelling under which the model knows a word. It is in
// lower case and composed, with one kind of quote and bracket, and with zeros
// for the digits of a number. What is lost here comes back as the word's shape.
func Fold(dst []byte, word string) []byte {
	word = plainMark(word)
	start, digits, ascii := len(dst), 0, true
	for _, r := range word {
		switch {
		case 'A' <= r && r <= 'Z':
			r += 'a' - 'A'
		case '0' <= r && r <= '9':
			digits++
		case r < utf8.RuneSelf:
		case r == '’' || r == '‘' || r == 'ʼ':
			r = '\''
		case r == '\u00ad' || r == '\u200b' || r == '\ufeff':
			continue // invisible hints to the typesetter
		default:
			r, ascii = unicode.ToLower(r), false
		}
		dst = utf8.AppendRune(dst, r)
	}
	if digits > 1 {
		for i := start; i < len(dst); i++ {
			if '0' <= dst[i] && dst[i] <= '9' {
				dst[i] = '0'
			}
		}
	}
	if !ascii {
		dst = append(dst[:start], norm.NFC.Bytes(dst[start:])...)
	}
	return dst
}

// Normalise returns a word in its own letter case, but composed, with plain
// apostrophes and with no soft hyphens.
func Normalise(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(norm.NFC.String(text), "’", "'"), "\u00ad", "")
}

// plainMark undoes the spellings of typesetters, of HTML and of the Penn Treebank.
func plainMark(word string) string {
	switch word {
	case "``", "''", "“", "”":
		return `"`
	case "`":
		return "'"
	case "…":
		return "..."
	case "-LRB-":
		return "("
	case "-RRB-":
		return ")"
	case "-LSB-":
		return "["
	case "-RSB-":
		return "]"
	case "-LCB-":
		return "{"
	case "-RCB-":
		return "}"
	}
	if len(word) > 3 && word[0] == '&' && word[len(word)-1] == ';' {
		if plain := html.UnescapeString(word); len(plain) < len(word) {
			return plainMark(plain)
		}
	}
	return word
}
