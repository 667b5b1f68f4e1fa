// Package wordtag parses the notations that write each word with its tag in
// running lines: word/TAG, and the Penn Treebank's trees and chunks.
package wordtag

import (
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// Separator returns the separator that more of the tokens have. A word may hold
// the other one, as in 1/2_CD and my_var/NN, so the later of two breaks a tie.
func Separator(head string) byte {
	var slashes, underscores, later int
	for _, field := range scan.Fields(head) {
		word, tag := Cut(field, '/')
		if tag != "" {
			slashes++
		}
		if other, tag := Cut(field, '_'); tag != "" {
			underscores++
			if len(other) > len(word) && tagname.IsPlausible(tag) && !tagname.IsPlausible(field[len(word)+1:]) {
				later++
			}
		}
	}
	if underscores > slashes || underscores == slashes && 2*later > slashes {
		return '_'
	}
	return '/'
}

// Cut splits a token at its last separator. The tag is empty if it has none.
func Cut(field string, separator byte) (word, tag string) {
	i := strings.LastIndexByte(field[:len(field)-1], separator)
	if i <= 0 || field[len(field)-1] == separator && len(field)-i > 2 {
		return field, ""
	}
	return field[:i], field[i+1:]
}

// CutLabel splits off the number and the tab that some corpora start each line with.
func CutLabel(line string) (label, rest string) {
	if line != "" && line[0]-'0' <= 9 {
		if label, rest = scan.CutTab(line); scan.IsNumber(label) && !scan.IsBlank(rest) {
			return label, rest
		}
	}
	return "", line
}

// CutGroupEnd returns the b/n of the token b/n]nt that closes a group in People's Daily.
func CutGroupEnd(field string, separator byte) (string, bool) {
	i := strings.LastIndexByte(field, ']')
	if i <= 0 {
		return "", false
	}
	_, tag := Cut(field[:i], separator)
	return field[:i], tag != ""
}

// IsLineID reports whether field is how People's Daily numbers its lines.
func IsLineID(field string) bool {
	const shape = "19980101-01-001-001/m"
	return len(field) == len(shape) && field[8] == '-' && field[11] == '-' && strings.HasSuffix(field, "/m") &&
		scan.IsNumber(strings.ReplaceAll(field[:len(shape)-2], "-", ""))
}

// NoTag returns the error for a word that lacks its tag.
func NoTag(word string) error { return fmt.Errorf("the word %.40q has no tag", word) }
