package table

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// IsRow reports whether a line of vertical text holds a word, unlike markup and comments.
func IsRow(line string) bool {
	if scan.IsBlank(line) {
		return false
	}
	switch line[0] {
	case '<', ' ', '\t':
		return !IsMarkup(line)
	case '%':
		_, rest := scan.CutTab(line)
		tag, _ := scan.CutTab(rest)
		return !strings.HasPrefix(line, "%%") || tagname.IsPlausible(tag)
	case '#': // a word, unless a remark follows
		fields := strings.Fields(line)
		return strings.Contains(line, "\t") || len(fields) < 3 || fields[0] != "#" || tagname.IsPlausible(fields[1])
	case '-': // CoNLL-2003 starts a document so, with placeholders for tags
		if fields, ok := strings.CutPrefix(line, "-DOCSTART-"); ok {
			return slices.ContainsFunc(strings.Fields(fields), func(s string) bool { return s != "O" && s[0] != '-' })
		}
	}
	return true
}

// IsMarkup tells a line such as <p> from the row of a word such as <3, whose
// lemma may end in a bracket too.
func IsMarkup(line string) bool {
	line = strings.Trim(line, " \t")
	return len(line) > 2 && line[0] == '<' && line[len(line)-1] == '>' && !strings.Contains(line, "\t<") && !strings.Contains(line, ">\t")
}

// Split appends the cells of a row to cells. Tabs separate them, or else spaces.
func Split(cells []string, line string) []string {
	if HasTab(line) {
		return SplitTabs(cells, line)
	}
	for _, field := range scan.Fields(line) {
		cells = append(cells, field)
	}
	return cells
}

// HasTab reports whether a tab stands between two cells of a line.
func HasTab(line string) bool { return strings.Contains(strings.Trim(line, " \t"), "\t") }

// SplitTabs appends the tab-separated cells of a row to cells, without any quoting.
func SplitTabs(cells []string, line string) []string {
	allQuoted := len(line) > 6 && line[0] == '"' && line[1] != '\t' && strings.Contains(line, "\"\t\"")
	for line = strings.TrimLeft(line, "\t"); line != ""; {
		var field string
		field, line = scan.CutTab(line)
		cells = append(cells, unquote(scan.Trim(field), allQuoted))
	}
	return cells
}

// unquote undoes the quoting that a spreadsheet gives the cells of a
// tab-separated file: all of them, or those with a quotation mark or a comma.
func unquote(s string, all bool) string {
	if len(s) < 3 || s[0] != '"' || s[len(s)-1] != '"' {
		return s
	}
	inner := s[1 : len(s)-1]
	if !all && !strings.ContainsAny(inner, `",;`) || strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		return s
	}
	return strings.ReplaceAll(inner, `""`, `"`)
}

// Quote returns a cell that [SplitTabs] reads as s.
func Quote(s string) string {
	if s == "" || s[0] != '"' || len(unquote(s, false)) == len(s) {
		return s
	}
	return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
}

// Cell returns the text in a column, counting from 1, or "" if the row has no such column.
func Cell(cells []string, column int) string {
	if column < 1 || column > len(cells) {
		return ""
	}
	return scan.Trim(cells[column-1])
}

// Filled returns the number of cells that are not blank.
func Filled(cells []string) (n int) {
	for _, c := range cells {
		if !scan.IsBlank(c) {
			n++
		}
	}
	return n
}
