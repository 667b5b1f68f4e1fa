package corpus

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
	"github.com/hmmtag/hmmtag/corpus/internal/wordtag"
)

// The word " by itself opens a quoted cell, which swallows the rows up to the next.
var errOpenQuote = errors.New(`the word runs over several lines; if it is a quotation mark, write it as """"`)

// csvTable is what all CSV input has: a dialect and a layout.
type csvTable struct {
	table.Dialect
	*table.Layout
}

// openCSV moves past the header of a table that uses one of the commas, and returns its syntax.
func (r *Reader) openCSV(commas string) (syntax, error) {
	o, head := &r.opts, r.in.Head(nil)
	dialect, header := table.FindDialect(head, commas, o.Field)
	found := dialect.Rows(head[header.End:])
	if header.Cells == nil && len(found) > 1 && o.TagColumn > 0 &&
		!tagname.IsPlausible(table.Cell(found[0].Cells, o.TagColumn)) && tagname.IsPlausible(table.Cell(found[1].Cells, o.TagColumn)) {
		header.Row, found = found[0], found[1:] // in names that are not known
	}
	rows, gaps := make([][]string, len(found)), 0
	for i, row := range found {
		if rows[i] = row.Cells; row.AfterGap {
			gaps++
		}
	}
	layout, err := table.NewLayout(header.Cells, rows, o.tableOptions())
	if err != nil {
		return nil, err
	}
	r.in.Advance(header.End)
	t := csvTable{dialect, layout}
	if t.Text > 0 {
		// A space after a comma is part of a text, unless the header has one too.
		t.Spaced = t.Spaced && strings.Contains(head[header.Start:header.End], string(t.Comma)+" ")
		return textsSyntax{t}, nil
	}
	if header.Cells == nil && t.Width > 1 && o.WordColumn == 0 && o.TagColumn == 0 && !tagname.IsPlausible(table.Cell(rows[0], t.Tag)) &&
		(t.Word == 1 || t.Width > 2) {
		return nil, fmt.Errorf(`%w: no header names them "word" and "tag"`, ErrColumns)
	}
	return &wordsSyntax{t, t.Sentence == 0 && len(rows) > gaps*maxRowsPerMark}, nil
}

// eachRow calls do on each row of a block but a repeated header, and gives errors their lines.
func (t csvTable) eachRow(b *Block, do func(table.Row) error) error {
	err := t.EachRow(b.in.Text, func(row table.Row) error {
		if t.Repeats(row.Cells) {
			return nil
		}
		var err error
		if n := len(row.Cells); n > t.Width && (t.Text > 0 || b.opts.Tags != GoldTags) && table.Filled(row.Cells[t.Width:]) > 0 {
			err = fmt.Errorf("the row has %d cells, and the table %d columns; a cell that holds %q needs quotation marks", n, t.Width, t.Comma)
		} else {
			err = do(row)
		}
		if err != nil {
			return b.errorAt(row.Start, err)
		}
		return nil
	})
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return &ParseError{b.opts.Name, b.in.Line + bad.StartLine - 1, bad.Err}
	}
	return err
}

// lastRow returns the end of the last whole row of window.
func (t csvTable) lastRow(window string) (end int) {
	for next := range t.Ends(window) {
		end = next
	}
	return end
}

// wordsSyntax is a table with a word a row.
type wordsSyntax struct {
	csvTable
	unmarked bool // nothing marks the ends of sentences, so full stops do
}

// A csvSentence follows the rows of a table, to tell where sentences start.
type csvSentence struct {
	name    string
	stopped bool // the last row was a full stop
}

func (w *wordsSyntax) opens(row table.Row, s *csvSentence) bool {
	if w.Sentence > 0 {
		return w.Opens(row.Cells, &s.name)
	}
	opens := row.AfterGap || s.stopped
	s.stopped = w.unmarked && isFullStop(table.Cell(row.Cells, w.Word))
	return opens
}

func (w *wordsSyntax) LastEnd(window string) (end int) {
	var open csvSentence
	_ = w.EachRow(window[:w.lastRow(window)], func(row table.Row) error { // parse reports the faults
		if !w.Repeats(row.Cells) && w.opens(row, &open) {
			end = row.Start
		}
		return nil
	})
	return end
}

func (w *wordsSyntax) ForceEnd(window string) (int, error) {
	n := scan.EndlessRows(window)
	return cmp.Or(w.lastRow(window[:n]), n), nil
}

func (w *wordsSyntax) parse(b *Batch) error {
	var open csvSentence
	end := func(name string) {
		if s := b.endWords(); s != nil {
			s.OneColumn, s.source.layout, s.source.label = w.Tag > 0, w.Layout, emit.Unguard(name)
		}
	}
	err := w.eachRow(&b.block, func(row table.Row) error {
		if name := open.name; w.opens(row, &open) || b.cutter.open() >= MaxMarkedSentence {
			end(name)
		}
		return w.row(b, row)
	})
	end(open.name)
	return err
}

func (w *wordsSyntax) row(b *Batch, row table.Row) error {
	cells := row.Cells
	word := table.Cell(cells, w.Word)
	switch {
	case word == "" && w.Word <= len(cells) && (cells[w.Word-1] != "" || w.Sentence > 0 && table.Cell(cells, w.Sentence) == "" && !w.HasTag(cells)):
		return nil // a space, or the row that stands for an empty text
	case word == "":
		return errNoWord
	case (rune(cells[w.Word-1][0]) == w.Comma || cells[w.Word-1][0] == '\n') && strings.Contains(cells[w.Word-1], "\n"):
		return errOpenQuote
	case w.Tagged() && !w.HasTag(cells) && b.block.opts.Tags == GoldTags:
		return wordtag.NoTag(word)
	}
	if err := w.CheckRow(cells); err != nil {
		return err
	}
	for i := range cells {
		cells[i] = emit.Unguard(scan.Trim(cells[i]))
	}
	b.tableWord(w.Layout, cells, row.Start+max(strings.Index(b.text[row.Start:row.End], cells[w.Word-1]), 0))
	return nil
}

// textsSyntax is a table with running text in one column.
type textsSyntax struct{ csvTable }

func (t textsSyntax) LastEnd(window string) int { return t.lastRow(window) }

func (t textsSyntax) firstEnd(window string) int {
	for end := range t.Ends(window) {
		return end
	}
	return 0
}

// ForceEnd gives up on a row that never ends, so that parse can name its fault.
func (textsSyntax) ForceEnd(window string) (int, error) {
	if len(window) > MaxLine {
		return scan.LineStart(window, len(window)), nil
	}
	return 0, nil
}

func (t textsSyntax) parse(b *Batch) error { return t.eachRecord(&b.block, b.addRecord) }

func (t textsSyntax) lift(b *Block) (first *record, err error) {
	records := 0
	err = t.eachRecord(b, func(rec *record) error {
		first = rec
		records++
		return nil
	})
	if records != 1 {
		first = nil
	}
	return first, err
}

func (t textsSyntax) eachRecord(b *Block, do func(*record) error) error {
	at := b.in.Cursor
	return t.eachRow(b, func(row table.Row) error {
		// A short row may be the rest of a text that has a line break and no quotation marks.
		if n := len(row.Cells); n < t.Text || n < t.Width && t.Unquoted {
			return fmt.Errorf("the row has %d of the table's %d columns", n, t.Width)
		}
		at.Advance(b.in.Offset + row.Start)
		rec := &record{text: row.Cells[t.Text-1], line: at.Line, column: t.Name(t.Text), names: t.Names, values: make([]string, len(t.Others))}
		for i, column := range t.Others {
			if column <= len(row.Cells) {
				rec.values[i] = row.Cells[column-1]
			}
		}
		return do(rec)
	})
}

// A csvHeader holds the columns of CSV output, which its first sentence settles.
type csvHeader struct {
	columns []Column
	fields  []string // of the input, which follow the columns
	byLine  bool     // the records have no fields, so their lines tell them apart
}

func (e *Encoder) newHeader(s *Sentence) *csvHeader {
	h := &csvHeader{columns: e.rowColumns(s)}
	if len(e.opts.Columns) == 0 && s.source.record != nil && len(s.fields()) == 0 {
		h.columns, h.byLine = append(slices.Clip(h.columns), ColumnLine), true
	}
	for _, name := range s.fields() {
		if !e.supersedes(s, name, h.columns) {
			h.fields = append(h.fields, name)
		}
	}
	return h
}

// supersedes reports whether the output has no use for a column of a table of
// words: it has new values in one of the same name, or the user chose others.
func (e *Encoder) supersedes(s *Sentence, name string, columns []Column) bool {
	return s.source.record == nil && (len(e.opts.Columns) > 0 || slices.ContainsFunc(columns, func(c Column) bool { return c.String() == name }))
}

func (h *csvHeader) append(dst []byte) []byte {
	var names []string
	for _, c := range h.columns {
		names = append(names, c.String())
	}
	for _, name := range h.fields {
		names = append(names, freeName(name, names))
	}
	for _, name := range names {
		dst = append(emit.Cell(dst, name), ',')
	}
	return endRow(dst, '\n')
}

// matchFields returns the field of s that each of the header's stands for, or -1.
func (e *Encoder) matchFields(h *csvHeader, s *Sentence) ([]int, error) {
	order := slices.Repeat([]int{-1}, len(h.fields))
next:
	for k, name := range s.fields() {
		for i := range order {
			if h.fields[i] == name && order[i] < 0 {
				order[i] = k
				continue next
			}
		}
		if !e.supersedes(s, name, h.columns) && (!h.byLine || s.source.format != JSONL) {
			return nil, &ParseError{s.File, s.Line, fmt.Errorf("the output has no column for %q, which the first input lacks", name)}
		}
	}
	return order, nil
}

func (e *Encoder) csv(dst []byte, s *Sentence, at *Place) ([]byte, error) {
	// An empty text has a row too, so that its id is not lost.
	empty := len(s.Tokens) == 0
	if empty && !at.isEmptyRecord(s) {
		return dst, nil
	}
	if at.header == nil {
		if at.header = e.newHeader(s); e.opts.BOM {
			dst = append(dst, "\ufeff"...)
		}
		dst = at.header.append(dst)
	}
	order, err := e.matchFields(at.header, s)
	if err != nil {
		return dst, err
	}
	r := e.newRow(s, at, emit.Cell, ',')
	for r.i = range max(len(s.Tokens), 1) {
		dst = r.append(dst, at.header.columns)
		for _, k := range order {
			if k >= 0 {
				dst = emit.Cell(dst, s.field(r.i, k))
			}
			dst = append(dst, ',')
		}
		dst = endRow(dst, '\n')
	}
	return dst, nil
}
