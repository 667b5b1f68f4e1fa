package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// plainName returns the letters of a column's name, in lower case.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Named returns the columns that the names in a header stand for.
func Named(header []string) Columns {
	names := make([]string, len(header))
	for i, name := range header {
		names[i] = plainName(name)
	}
	find := func(wanted string) int {
		for name := range strings.FieldsSeq(wanted) {
			if i := slices.Index(names, name); i >= 0 {
				return i + 1
			}
		}
		return 0
	}
	c := Columns{
		Sentence: find("sentenceid sentid sentencenumber sentenceno sentencenum sentenceidx sentno sentence sent sid"),
		Number:   find("id"),
		Word:     find("word token form wordform words tokens text"),
		UPOS:     find("upos upostag"),
		XPOS:     find("xpos xpostag"),
		Feats:    find("feats"),
		Lemma:    find("lemma lemmas"),
	}
	if c.UPOS == 0 && c.XPOS == 0 {
		c.Tag = find("pos postag partofspeech postags tag tags label")
	}
	return c
}

// IsHeader reports whether a row names a column of words and some other that is known.
func IsHeader(cells []string) bool {
	c := Named(cells)
	return c.Word > 0 && (c.Tagged() || c.Sentence > 0 || c.Number > 0 || c.Lemma > 0)
}

// NamesWords reports whether a row may be a header: it names a column of words,
// and is not that name with a tag beside it.
func NamesWords(cells []string) bool {
	word := Named(cells).Word
	if word == 0 {
		return false
	}
	shouts := tagname.IsPlausible(Cell(cells, word))
	return !slices.ContainsFunc(cells, func(s string) bool {
		return scan.IsNumber(s) || tagname.IsCommon(s) || !shouts && tagname.IsPlausible(s) && len(s) > 1
	})
}

// findField returns the column of a header that has the given name, or 0.
func findField(header []string, name string) int {
	if i := slices.Index(header, name); i >= 0 {
		return i + 1
	}
	return 1 + slices.IndexFunc(header, func(s string) bool { return strings.EqualFold(strings.TrimSpace(s), name) })
}

// Repeats reports whether a row is the header again, as in files joined together.
// With one column there is no telling it from a word.
func (l *Layout) Repeats(cells []string) bool {
	if l.Header == nil || Cell(cells, 1) != Cell(l.Header, 1) || Filled(l.Header) < 2 {
		return false
	}
	for column := 2; column <= max(len(cells), len(l.Header)); column++ {
		if Cell(cells, column) != Cell(l.Header, column) {
			return false
		}
	}
	return true
}

// VerticalHeader returns the first of the rows of vertical text if it is a header,
// and otherwise nil. Above running text, one column named "text" is enough.
func VerticalHeader(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	cells := Split(nil, lines[0])
	named := Named(cells)
	if IsHeader(cells) && (HasTab(lines[0]) || named.Tagged()) {
		return cells
	}
	if plainName(Cell(cells, named.Word)) == "text" && NamesWords(cells) && (HasTab(lines[0]) || len(cells) == 1) &&
		tagname.Most(lines[1:], func(line string) bool { return isPhrase(Cell(SplitTabs(nil, line), named.Word)) }) {
		return cells
	}
	return nil
}
