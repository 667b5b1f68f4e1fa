package output

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A Kind is a kind of output, which is known by the way that it opens.
type Kind struct {
	name     string // completes "FILE does not look like"
	verbatim bool   // it is not compressed, even if its name ends in .gz
	matches  func(opening string) bool
	// same, if not nil, gives a file that does not match a second chance: it may
	// be replaced by an output that opens as it does.
	same func(old, opening string) bool
}

// The kinds that always open alike.
var (
	Model    = Kind{name: "a model", verbatim: true, matches: opensWith(`hmmtag\x1a\n`)}
	HMM      = Kind{name: "a model", matches: opensWith(`\s*\{\s*"states"\s*:\s*\[`)}
	Report   = Kind{name: "a report of eval", matches: opensWith(`<!doctype html>\n(<.*\n)*<title>Evaluation on `)}
	Mistakes = Kind{name: "a list of mistakes", matches: opensWith(`.+: (UPOS|XPOS|FEATS|LEMMA)( [AB])? .+ -> `)}
	Trellis  = Kind{name: "a picture of a trellis", matches: opensWith(`<svg .*\n<title>The candidate tags `)}
)

func opensWith(pattern string) func(string) bool {
	return func(opening string) bool { return regexp.MustCompile(`\A` + pattern).MatchString(opening) }
}

// Tagged returns the kind of output that tag writes with a model that has the
// given labels, in any format.
//
// CoNLL-U that tag did not make from raw text may be a treebank. Like any other
// file that does not show itself to be an output, it is replaced only by one
// that opens with the same text, as when a command is run twice.
func Tagged(labels []corpus.Tags) Kind {
	isTag := func(s string) bool {
		return corpus.IsUPOS(s) || s != "" && slices.ContainsFunc(labels, func(l corpus.Tags) bool { return l.XPOS == s || l.UPOS == s })
	}
	return Kind{
		name: "an earlier output of tag",
		matches: func(opening string) bool {
			lines := wholeLines(opening)
			if conlluWord.MatchString(opening) {
				return conlluFromText.MatchString(opening)
			}
			return jsonTokens.MatchString(opening) || isSlash(opening, isTag) ||
				hasTagColumn(tabbedRows(lines), isTag) || hasTagColumn(csvRows(lines), isTag)
		},
		same: func(old, opening string) bool {
			a, b := withoutTags(old), withoutTags(opening)
			if len(old) == openingSize && len(opening) == openingSize {
				a, b = a[:min(len(a), len(b))], b[:min(len(a), len(b))]
			}
			return len(a) > 0 && slices.Equal(a, b)
		},
	}
}

var (
	conlluWord = regexp.MustCompile(`\A(#.*\n|\s*\n)*1(-\d+)?(\t[^\t\n]+){9}\n`)
	// conlluFromText matches a first word that has offsets, and no real head.
	conlluFromText = regexp.MustCompile(`\A(#.*\n)*1.*\t(_\t_|0\troot)\t_\t.*TokenRange=`)
	jsonTokens     = regexp.MustCompile(`\A(\{.*"tokens":\[\{"text":".*?","[ux]pos":|\[\[".*\],\[".*\],\[\d[\d,]*\])`)
)

// wholeLines returns the lines of an opening that are not blank, less the last
// of several if it may be cut short.
func wholeLines(opening string) []string {
	lines := strings.FieldsFunc(opening, func(r rune) bool { return r == '\n' })
	if len(opening) == openingSize && len(lines) > 1 {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// withoutTags returns the lines of an opening, less what a model fills in in CoNLL-U.
func withoutTags(opening string) []string {
	var lines []string
	conllu := conlluWord.MatchString(opening)
	for _, line := range wholeLines(opening) {
		if !conllu {
			lines = append(lines, line)
		} else if f := strings.Split(line, "\t"); len(f) == 10 {
			lines = append(lines, f[0]+"\t"+f[1]+"\t"+f[6])
		}
	}
	return lines
}

// isSlash reports whether most words are word/TAG or word_TAG.
func isSlash(opening string, isTag func(string) bool) bool {
	words, tagged := strings.Fields(opening), 0
	for _, word := range words {
		if i := strings.LastIndexAny(word, "/_"); i > 0 && isTag(word[i+1:]) {
			tagged++
		}
	}
	return 2*tagged > len(words)
}

// tabbedRows returns the rows of a vertical file, less its markup.
func tabbedRows(lines []string) (rows [][]string) {
	for _, line := range lines {
		if row := strings.Split(line, "\t"); len(row) > 1 || line[0] != '<' {
			rows = append(rows, row)
		}
	}
	return rows
}

// csvRows returns the rows of a CSV file that follow its header.
func csvRows(lines []string) [][]string {
	r := csv.NewReader(strings.NewReader(strings.Join(lines[min(1, len(lines)):], "\n")))
	r.FieldsPerRecord = -1
	rows, _ := r.ReadAll() // no rows, if it is not CSV
	return rows
}

// hasTagColumn reports whether a column after the first holds nothing but tags.
func hasTagColumn(rows [][]string, isTag func(string) bool) bool {
	for column := 1; len(rows) > 0 && column < len(rows[0]); column++ {
		if !slices.ContainsFunc(rows, func(row []string) bool { return column >= len(row) || !isTag(row[column]) }) {
			return true
		}
	}
	return false
}
