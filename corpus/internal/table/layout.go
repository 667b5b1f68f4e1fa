// Package table splits the rows of vertical text and CSV into cells, and works out
// what each column holds.
package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// The errors of [NewLayout].
var (
	ErrColumns     = errors.New("cannot tell which columns hold the words and the tags")
	ErrRunningText = errors.New("holds running text, not a word a row")
	ErrField       = errors.New("no text in the record")
)

// Columns says where things stand in a table. They count from 1; 0 is absent.
type Columns struct {
	Sentence, Number, Word   int
	Tag                      int // of no stated tagset
	UPOS, XPOS, Feats, Lemma int
	Text                     int // running text, in a table that has no column of words
}

// Tagged reports whether some column holds tags.
func (c Columns) Tagged() bool { return c.Tag > 0 || c.UPOS > 0 || c.XPOS > 0 }

// Options is what the caller knows of a table.
type Options struct {
	Word, Tag int    // columns that the user chose
	Field     string // the name or number of a column of running text
	Gold      bool   // the table must have a word a row
	Afresh    bool   // its tags are about to be replaced, so no other column may be taken for them
	Known     tagname.Set
}

// A Layout says what each column of a table holds.
type Layout struct {
	Columns
	Header []string // nil if there is none
	Width  int

	// Unsure is set if there is no header and no column of known tags. What
	// stands beside the first column may then be text as well.
	Unsure bool

	// Others lists the columns that travel with the words, and Names names them.
	Others []int
	Names  []string
}

// A sample is the first rows of a table.
type sample [][]string

// column returns the cells of a column that are not empty.
func (rows sample) column(n int) (cells []string) {
	for _, row := range rows {
		if c := Cell(row, n); c != "" {
			cells = append(cells, c)
		}
	}
	return cells
}

// NewLayout works out the layout of a table from its header, if it has one, and its first rows.
func NewLayout(header []string, rows [][]string, o Options) (*Layout, error) {
	l := &Layout{Columns: Named(header), Header: header, Width: len(header)}
	if header == nil {
		for _, row := range rows {
			l.Width = max(l.Width, len(row))
		}
	}
	var err error
	switch {
	case o.Field != "":
		err = l.chooseField(o.Field)
	case !o.Gold && o.Word == 0 && plainName(Cell(header, l.Word)) == "text" && l.holdsTexts(rows, o):
		l.Columns = Columns{Text: l.Word}
	default:
		l.chooseWords(rows, o)
		err = l.check(rows, o)
	}
	l.listOthers()
	return l, err
}

func (l *Layout) chooseField(field string) error {
	l.Columns = Columns{Text: findField(l.Header, field)}
	if n, err := strconv.Atoi(field); l.Text == 0 && err == nil && 1 <= n && (n <= l.Width || l.Width == 0) {
		l.Text, l.Width = n, max(l.Width, n)
	}
	if l.Text == 0 {
		return fmt.Errorf("%w: the table has no column %q", ErrField, field)
	}
	return nil
}

// holdsTexts tells what a column named "text" holds: whole texts, or a word a row.
func (l *Layout) holdsTexts(rows sample, o Options) bool {
	cells := rows.column(l.Word)
	switch {
	case rows.hasTags(max(l.Tag, l.UPOS, l.XPOS), l.Word, o.Known):
		return tagname.Most(cells, isSentence)
	case l.Sentence > 0:
		return tagname.Most(cells, isPhrase)
	}
	return slices.ContainsFunc(cells, isPhrase) || !l.Tagged() && (l.Width > 1 || len(rows) == 0)
}

// chooseWords settles the columns of a table that has a word a row.
func (l *Layout) chooseWords(rows sample, o Options) {
	unnamed := l.Word == 0
	if unnamed {
		l.Columns = Columns{Word: 1, Tag: 2}
		if l.Width > 1 && o.Word != 1 && o.Tag != 1 {
			l.findNumbers(rows, o.Known)
		}
	}
	if o.Word > 0 {
		l.Word = o.Word
	}
	if o.Tag > 0 {
		l.Tag, l.UPOS, l.XPOS = o.Tag, 0, 0
	}
	vague := unnamed || plainName(Cell(l.Header, l.Tag)) == "label"
	if l.Tag == l.Word || o.Afresh && o.Tag == 0 && vague && !rows.hasTags(l.Tag, l.Word, o.Known) {
		l.Tag = 0
	}
	if !unnamed {
		return
	}
	l.Unsure = o.Afresh && o.Word == 0 && o.Tag == 0
	for n := 1; n <= l.Width; n++ {
		switch {
		case n == l.Word:
		case rows.hasTags(n, l.Word, o.Known):
			l.Unsure = false
		case n != l.Tag && l.Lemma == 0 && l.Tag > 0 && rows.hasLemmas(n, l.Word):
			l.Lemma = n
		}
	}
}

// findNumbers moves the words to column 2 if column 1 counts words or sentences.
func (l *Layout) findNumbers(rows sample, known tagname.Set) {
	if second := slices.Compact(rows.column(2)); len(second) == 1 && (known.Knows(second[0]) || tagname.IsPlausible(second[0])) {
		return // numbers, with the tag that numbers have
	}
	words, sentences, previous := true, true, 0
	for i, row := range rows {
		n, err := strconv.Atoi(Cell(row, 1))
		if err != nil {
			return
		}
		words = words && (n == previous+1 || i == 0 || n <= 1 && (i > 1 || n != previous))
		sentences = sentences && (i == 0 || n == previous || n == previous+1)
		previous = n
	}
	if words {
		l.Columns = Columns{Number: 1, Word: 2, Tag: 3}
	} else if sentences {
		l.Columns = Columns{Sentence: 1, Word: 2, Tag: 3}
	}
}

// hasTags reports whether a column holds known tags. Punctuation shows little,
// since it is its own lemma as well as its own tag.
func (rows sample) hasTags(n, word int, known tagname.Set) bool {
	telling := slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return Cell(row, n) == Cell(row, word) })
	if len(telling) == 0 {
		telling = rows
	}
	return tagname.Most(telling.column(n), known.Knows)
}

// hasLemmas reports whether a column often repeats the word, as even a language
// that inflects much has it do.
func (rows sample) hasLemmas(n, word int) bool {
	same, spelled := 0, 0
	for _, row := range rows {
		if w, lemma := Cell(row, word), Cell(row, n); strings.ContainsFunc(w, unicode.IsLetter) {
			if spelled++; strings.EqualFold(w, lemma) && !tagname.IsCommon(lemma) || lemma == "<unknown>" {
				same++
			}
		}
	}
	return 4*same > spelled
}

// check refuses columns that plainly hold something other than words and their tags.
func (l *Layout) check(rows sample, o Options) error {
	words, tags := rows.column(l.Word), rows.column(max(l.Tag, l.UPOS, l.XPOS))
	tagged := tagname.Most(tags, tagname.IsPlausible)
	for n := 1; n <= l.Width; n++ {
		isText := isPhrase
		switch {
		case l.Width == 1 && len(rows) == 1:
			continue
		case n == l.Word && (tagged || l.Width == 1 || l.Sentence > 0):
			isText = isSentence // a name such as "New York" is one word here
		case n != l.Word && (tagged || o.Word > 0 || Named(l.Header).Word > 0):
			continue
		}
		cells := rows.column(n)
		if l.Header == nil && l.Width > 1 && len(cells) > 1 && !isText(cells[0]) {
			cells = cells[1:] // it may be a header whose names are not known
		}
		if tagname.Most(cells, isText) && (o.Word == 0 || !tagged) {
			return fmt.Errorf("column %d %w", n, ErrRunningText)
		}
	}
	switch {
	case len(rows) < 2:
	case o.Tag == 0 && !o.Afresh && len(rows) > 2 && !tagged && rows.hasLemmas(l.Tag, l.Word) && l.Width > 2:
		return fmt.Errorf("%w: column %d repeats the words, as lemmas do", ErrColumns, l.Tag)
	case o.Word > 0 || l.Width < 2 || rows.hasTags(max(l.Tag, l.UPOS, l.XPOS), l.Word, o.Known) || Named(l.Header).Word > 0:
	case !slices.ContainsFunc(words, func(w string) bool { return !scan.IsNumber(w) }):
		return fmt.Errorf("%w: column %d holds only numbers", ErrColumns, l.Word)
	case o.Known.Proves(words):
		return fmt.Errorf("%w: column %d holds tags, not words", ErrColumns, l.Word)
	}
	return nil
}

// listOthers fills in Others and Names. Columns of annotations get the names that a writer gives them.
func (l *Layout) listOthers() {
	own := map[int]string{l.UPOS: "upos", l.XPOS: "xpos", l.Feats: "feats", l.Lemma: "lemma"}
	for n := 1; n <= l.Width; n++ {
		if n != l.Word && n != l.Text && n != l.Tag && n != l.Sentence {
			l.Others = append(l.Others, n)
			l.Names = append(l.Names, cmp.Or(own[n], l.Name(n)))
		}
	}
}

// Name returns the name of a column: the header's, or one such as "column3".
func (l *Layout) Name(column int) string {
	return cmp.Or(Cell(l.Header, column), "column"+strconv.Itoa(column))
}

// isPhrase reports whether a cell holds several words.
func isPhrase(cell string) bool { return strings.Contains(cell, " ") || isSentence(cell) }

// isSentence reports whether a cell holds more than a name or a compound does.
func isSentence(cell string) bool {
	const longestWord = 7 // characters, in a script that has no spaces
	unspaced := 0
	for _, r := range cell {
		if unicode.In(r, unicode.Han, unicode.Hiragana) {
			unspaced++
		}
	}
	spaces := strings.Count(cell, " ")
	return spaces > 1 || spaces == 1 && EndsLikeProse(cell) || unspaced > longestWord || unspaced > 0 && strings.ContainsAny(cell, "。，！？")
}

// EndsLikeProse reports whether s ends in a letter with punctuation against it.
func EndsLikeProse(s string) bool {
	word := strings.TrimRight(s, `.,;!?"”`)
	last, _ := utf8.DecodeLastRuneInString(word)
	return word != s && unicode.IsLetter(last)
}

// HasTag reports whether a row has anything in a column of tags.
func (l *Layout) HasTag(cells []string) bool {
	return Cell(cells, l.UPOS) != "" || Cell(cells, max(l.Tag, l.XPOS)) != ""
}

// Opens reports whether a row starts a sentence by giving it a new name. The
// name may stand on every row of a sentence, or only on its first.
func (l *Layout) Opens(cells []string, name *string) bool {
	next := Cell(cells, l.Sentence)
	if next == "" || next == *name {
		return false
	}
	*name = next
	return true
}

// CheckRow refuses a row that belies what the first rows showed, if text would be lost with it.
func (l *Layout) CheckRow(cells []string) error {
	if tag := Cell(cells, l.Tag); strings.Contains(tag, " ") && !tagname.IsPlausible(strings.Fields(tag)[0]) {
		return fmt.Errorf("column %d %w", l.Tag, ErrRunningText)
	}
	if number := Cell(cells, max(l.Number, l.Sentence)); l.Header == nil && number != "" && !scan.IsNumber(number) {
		return fmt.Errorf("%w: column 1 has numbers in the first rows, and here %.40q", ErrColumns, number)
	}
	return nil
}
