package table

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// A header is sought among this many rows, since a title may stand above it.
const maxTitleRows = 10

// A Dialect is a way to write CSV.
type Dialect struct {
	Comma    rune
	Spaced   bool // spaces may follow the comma
	Unquoted bool // as in most tab-separated files, a quotation mark is text and a line is a row
}

// A Row is a record and the place of its text.
type Row struct {
	Cells      []string // valid until the next row
	Start, End int
	AfterGap   bool // an empty row comes before it
}

// EachRow calls do on each row of text that is not empty. Its errors are of
// type *csv.ParseError, or come from do.
func (d Dialect) EachRow(text string, do func(Row) error) error {
	read := d.reader(text)
	for end, gap := 0, false; ; {
		cells, next, err := read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		start := end
		for start < next && (text[start] == '\n' || text[start] == '\r') {
			start++
		}
		gap, end = gap || start > end, next
		if Filled(cells) == 0 {
			gap = true
			continue
		}
		if err := do(Row{cells, start, end, gap}); err != nil {
			return err
		}
		gap = false
	}
}

// reader returns a function that gives each record of text, and its end.
func (d Dialect) reader(text string) func() ([]string, int, error) {
	if !d.Unquoted {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.ReuseRecord, r.TrimLeadingSpace = d.Comma, -1, true, d.Spaced
		return func() ([]string, int, error) {
			cells, err := r.Read()
			return cells, int(r.InputOffset()), err
		}
	}
	var cells []string
	rest := text
	return func() ([]string, int, error) {
		if rest == "" {
			return nil, 0, io.EOF
		}
		var line string
		line, rest = scan.CutLine(rest)
		cells = slices.AppendSeq(cells[:0], strings.SplitSeq(line, string(d.Comma)))
		for i, c := range cells {
			if strings.Contains(c, `""`) { // the file has quoting after all
				cells[i] = unquote(c, false)
			}
		}
		return cells, len(text) - len(rest), nil
	}
}

// Ends yields the offset after each whole row of text. It is quicker than parsing
// them: a line ends a row if it leaves an even number of quotation marks behind.
func (d Dialect) Ends(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		end, quotes := 0, 0
		for line := range strings.Lines(text[:scan.LineStart(text, len(text))]) {
			end, quotes = end+len(line), quotes+strings.Count(line, `"`)
			if (d.Unquoted || quotes%2 == 0) && !yield(end) {
				return
			}
		}
	}
}

// Rows returns the rows at the start of a table, up to any fault.
func (d Dialect) Rows(head string) (rows []Row) {
	_ = d.EachRow(head, func(row Row) error { // whoever parses the table reports the fault
		row.Cells = slices.Clone(row.Cells)
		rows = append(rows, row)
		return nil
	})
	return rows
}

// A Header is the row that names the columns of a table.
type Header struct {
	Row
	Comma rune
}

// FindHeader returns the first row that has one of the commas between names of
// columns, one of which is field if that is not empty. Only a title may stand
// above it. Cells is nil if there is none.
func FindHeader(head, commas, field string) Header {
	var vague Header        // the first that names the words and nothing else
	above := map[rune]int{} // the most cells in an earlier row
	lines, tagged := 0, false
	for at, line := range scan.Lines(head) {
		for _, comma := range commas {
			for _, row := range (Dialect{Comma: comma, Spaced: comma != '\t'}).Rows(line) {
				row.Start, row.End = at, scan.LineEnd(head, at)
				if field != "" && findField(row.Cells, field) > 0 || field == "" && IsHeader(row.Cells) {
					return Header{row, comma}
				}
				if vague.Cells == nil && field == "" && NamesWords(row.Cells) && Filled(row.Cells) > above[comma] {
					vague = Header{row, comma}
				}
				above[comma] = max(above[comma], Filled(row.Cells))
				tagged = tagged || slices.ContainsFunc(row.Cells[1:], tagname.IsCommon)
			}
		}
		if lines++; tagged || lines > maxTitleRows {
			break
		}
	}
	return vague
}

// FindDialect returns the dialect of a table that uses one of the commas, and its header.
func FindDialect(head, commas, field string) (Dialect, Header) {
	header := FindHeader(head, commas, field)
	d := Dialect{Comma: header.Comma}
	if header.Cells == nil {
		// The separator is on most lines, though other marks may be commoner in the text.
		most := -1
		for _, comma := range commas {
			n := 0
			for line := range strings.Lines(head) {
				if strings.ContainsRune(line, comma) {
					n++
				}
			}
			if n > most {
				d.Comma, most = comma, n
			}
		}
	}
	d.Spaced = d.Comma != '\t'
	if d.Comma == '\t' {
		body, end := head[header.Start:], 0
		for end = range d.Ends(body) { //nolint:revive // the last is wanted
		}
		d.Unquoted = !strings.Contains(body[:end], `"`) || d.EachRow(body[:end], func(Row) error { return nil }) != nil
	}
	return d, header
}
