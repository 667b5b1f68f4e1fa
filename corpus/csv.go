package corpus

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// A header is sought among this many rows, since a title may stand above it.
const maxTitleRows = 10

// The word " by itself opens a quoted cell, which swallows the rows up to the next.
var errOpenQuote = errors.New(`the word runs over several lines; if it is a quotation mark, write it as """"`)

// csvSyntax is a word a row, as a spreadsheet saves it.
type csvSyntax struct {
	columns
	comma  rune
	header []string
}

// A csvRow is a record and the place of its text.
type csvRow struct {
	cells      []string
	start, end int
	afterGap   bool // an empty row comes before it
}

// eachRow calls do on each row of text that is not empty. Its errors are of
// type *csv.ParseError, or come from do.
func eachRow(text string, comma rune, do func(csvRow) error) error {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord, r.TrimLeadingSpace = comma, -1, true, comma != '\t'
	for end, gap := 0, false; ; {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		start := len(text) - len(strings.TrimLeft(text[end:], "\r\n"))
		gap, end = gap || start > end, int(r.InputOffset())
		if !slices.ContainsFunc(cells, func(s string) bool { return !scan.IsBlank(s) }) {
			gap = true
			continue
		}
		if err := do(csvRow{cells, start, end, gap}); err != nil {
			return err
		}
		gap = false
	}
}

// findHeader returns the syntax of a table that names its columns, and the
// offset of its first word. A row with a tag is no title, and ends the search.
func findHeader(head string) (*csvSyntax, int) {
	rows, tagged := 0, false
	for at, line := range scan.Lines(head) {
		for _, comma := range ",;\t" {
			var found *csvSyntax
			_ = eachRow(line, comma, func(row csvRow) error { // a title need not be valid CSV
				if c, ok := headerColumns(row.cells); ok {
					found = &csvSyntax{columns: c, comma: comma, header: slices.Clone(row.cells)}
				}
				tagged = tagged || slices.ContainsFunc(row.cells[1:], tagname.IsCommon)
				return nil
			})
			if found != nil {
				return found, scan.LineEnd(head, at)
			}
		}
		if rows++; tagged || rows > maxTitleRows {
			break
		}
	}
	return nil, 0
}

// newCSV returns the syntax of a table, and the offset of its first word.
func newCSV(head string, o *ReadOptions) (*csvSyntax, int, error) {
	c, start := findHeader(head)
	if c == nil {
		c = &csvSyntax{comma: ','}
		if strings.Count(head, ";") > strings.Count(head, ",") {
			c.comma = ';'
		}
	}
	var rows [][]string
	firstEnd := 0
	_ = eachRow(head[start:], c.comma, func(row csvRow) error { // parse reports the faults
		rows, firstEnd = append(rows, slices.Clone(row.cells)), cmp.Or(firstEnd, row.end)
		return nil
	})
	if c.header == nil && len(rows) > 0 {
		skip, err := c.guessColumns(rows, o)
		if err != nil {
			return nil, 0, err
		}
		if skip {
			start = firstEnd
		}
	}
	c.choose(o)
	return c, start, c.check(rows, o)
}

// guessColumns sets the columns of a table that has no header of known names. It
// reports whether the first row is a header all the same.
func (c *csvSyntax) guessColumns(rows [][]string, o *ReadOptions) (header bool, err error) {
	c.columns = columns{word: 1, tag: 2}
	if !slices.ContainsFunc(rows, func(cells []string) bool { return len(cells) > 1 }) {
		c.tag = 0
		return slices.Contains([]string{"word", "token", "text"}, strings.ToLower(cell(rows[0], 1))), nil
	}
	if len(rows) > 2 && o.WordColumn != 1 && o.TagColumn != 1 && scan.IsNumber(rows[1][0]) && rows[1][0] == rows[2][0] {
		c.columns = columns{sentence: 1, word: 2, tag: 3}
	}
	c.choose(o)
	first, second := tagname.IsPlausible(cell(rows[0], c.tag)), tagname.IsPlausible(cell(rows[min(1, len(rows)-1)], c.tag))
	if !first && o.WordColumn == 0 && o.TagColumn == 0 {
		return false, fmt.Errorf(`%w: no header names them "word" and "tag"`, ErrColumns)
	}
	return !first && second, nil
}

// opens reports whether row starts a sentence, given the name of the open one.
func (c *csvSyntax) opens(row csvRow, name *string) bool {
	if c.sentence == 0 {
		return row.afterGap
	}
	// The number may stand on every row of a sentence, or only on its first.
	if next := cell(row.cells, c.sentence); next != "" && next != *name {
		*name = next
		return true
	}
	return false
}

func (c *csvSyntax) LastEnd(window string) int {
	end, name := 0, ""
	_ = eachRow(window[:scan.LineStart(window, len(window))], c.comma, func(row csvRow) error { // the last row may be cut
		if c.opens(row, &name) {
			end = row.start
		}
		return nil
	})
	return end
}

func (c *csvSyntax) ForceEnd(window string) (int, error) {
	n := endlessRows(window)
	_ = eachRow(window[:n], c.comma, func(row csvRow) error { // a cell may hold a line break
		n = row.end
		return nil
	})
	return n, nil
}

func (c *csvSyntax) parse(b *Batch) error {
	name := ""
	err := eachRow(b.text, c.comma, func(row csvRow) error {
		if c.opens(row, &name) {
			b.endWords()
		}
		if c.isHeader(row.cells, c.header) {
			return nil
		}
		word := cell(row.cells, c.word)
		if word == "" {
			return b.block.errorAt(row.start, errNoWord)
		}
		if raw := row.cells[c.word-1]; (rune(raw[0]) == c.comma || raw[0] == '\n') && strings.Contains(raw, "\n") {
			return b.block.errorAt(row.start, errOpenQuote)
		}
		tags, tagged := c.tags(row.cells)
		if !tagged && c.tagged() && b.block.opts.Tags == GoldTags {
			return b.block.errorAt(row.start, errNoTag(word))
		}
		word = emit.Unguard(word)
		t := b.taggedWord(word, row.start+max(strings.Index(b.text[row.start:row.end], word), 0), "")
		t.Tags = Tags{emit.Unguard(tags.UPOS), emit.Unguard(tags.XPOS), tags.Feats}
		t.Lemma = lemmaOf(emit.Unguard(cell(row.cells, c.lemma)), word)
		b.splitEither(t)
		return nil
	})
	if bad := (*csv.ParseError)(nil); errors.As(err, &bad) {
		return &ParseError{b.block.opts.Name, b.block.Line + bad.StartLine - 1, bad.Err}
	}
	b.endWords()
	for i := range b.cutter.sentences {
		b.cutter.sentences[i].OneColumn = c.tag > 0
	}
	return err
}
