package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
)

// rows appends a tab-separated row for each word. The other columns of a table
// follow, except old annotations.
func (e *Encoder) rows(dst []byte, s *Sentence, at *Place, cell func([]byte, string) []byte) []byte {
	var fields []int
	if s.source.format != JSONL && (e.opts.Format != VRT || s.source.record == nil) {
		for k, name := range s.fields() {
			if !e.supersedes(s, name, annotations) {
				fields = append(fields, k)
			}
		}
	}
	r, columns := e.newRow(s, at, cell, '\t'), e.rowColumns(s)
	for r.i = range s.Tokens {
		dst = r.append(dst, columns)
		for _, k := range fields {
			dst = append(cell(dst, s.field(r.i, k)), '\t')
		}
		dst = endRow(dst, '\n')
	}
	return dst
}

var annotations = []Column{ColumnUPOS, ColumnXPOS, ColumnLemma, ColumnFeats, columnConfidence, columnAlternatives, columnUnknown}

func (e *Encoder) vertical(dst []byte, s *Sentence, at *Place) []byte {
	if dst = e.rows(dst, s, at, verticalCell); len(s.Tokens) > 0 && !s.source.continues {
		dst = append(dst, '\n')
	}
	return dst
}

const endOfText = "</p>\n</text>\n"

// vrt appends a sentence, and the tags that open its text and its paragraph.
func (e *Encoder) vrt(dst []byte, s *Sentence, at *Place) []byte {
	switch {
	case at.isEmptyRecord(s):
		return append(e.openText(dst, s, at), "</text>\n"...)
	case len(s.Tokens) == 0:
		return dst
	case s.NewDoc || !at.inText || s.source.record != nil && !at.inRecord:
		dst = append(e.openText(dst, s, at), "<p>\n"...)
	case s.NewPar:
		dst = append(dst, "</p>\n<p>\n"...)
	}
	return append(e.rows(append(dst, "<s>\n"...), s, at, emit.XML), "</s>\n"...)
}

// openText ends any open text and starts another. Its id is the record's, or else
// the number of its first sentence.
func (e *Encoder) openText(dst []byte, s *Sentence, at *Place) []byte {
	names, values := []string{"id"}, []string{"t" + strconv.Itoa(at.sentences+1)}
	if len(s.Tokens) == 0 {
		values[0] += "_" + strconv.Itoa(s.Line)
	}
	if e.opts.FileNames {
		names, values = append(names, "file"), append(values, s.File)
	}
	if rec := s.source.record; rec != nil {
		for k, name := range rec.names {
			if name = attributeName(name); name == "id" && !slices.ContainsFunc(rec.names[:k], func(n string) bool { return attributeName(n) == "id" }) {
				values[0] = rec.values[k]
			} else {
				names, values = append(names, freeName(name, names)), append(values, rec.values[k])
			}
		}
	}
	dst = append(e.End(dst, at), "<text"...)
	for i, name := range names {
		dst = emit.Attribute(append(append(append(dst, ' '), name...), '='), values[i])
	}
	return append(dst, ">\n"...)
}

// attributeName returns a name that XML and Corpus Workbench both allow.
func attributeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(name))
	if name[0] <= '9' {
		return "_" + name
	}
	return name
}

// copyVertical appends the source of s, with the new tags in its rows.
func (e *Encoder) copyVertical(dst []byte, s *Sentence, at *Place) []byte {
	v, text, before := s.source.vertical, s.source.text, len(dst)
	r := e.newRow(s, at, verticalCell, '\t')
	if v.escaped {
		r.cell = emit.XML
	}
	plan := e.planRows(v.Layout, s)
	cells := make([]string, 0, 8)
	for start, line := range scan.Lines(text) {
		switch {
		case r.i < len(s.Tokens) && s.Tokens[r.i].Start-s.source.offset < start+len(line):
			cells = v.split(cells[:0], line)
			dst = appendPlanned(dst, plan, cells, &r)
			r.i++
		case v.Header != nil && table.IsRow(line) && v.Repeats(v.split(cells[:0], line)):
			dst = appendPlanned(dst, plan, v.Header, nil)
		default:
			dst = append(append(dst, line...), '\n')
		}
	}
	if s.source.last && e.opts.FileNames && len(dst) > before && len(s.Tokens) > 0 {
		dst = append(dst, '\n') // or it would run on into the next file
	}
	return dst
}

// A slot is a cell of an output row.
type slot struct {
	input int // its column in the input, or 0; -n stands for all columns after n
	value Column
	isNew bool // it gets the value, in place of anything that the input had
}

// planRows returns the cells of a row that is copied. New values replace the
// columns that are known to hold old ones, and the rest follow the tag.
func (e *Encoder) planRows(l *table.Layout, s *Sentence) (plan []slot) {
	wanted := e.rowColumns(s)
	if len(e.opts.Columns) > 0 {
		for _, c := range wanted {
			plan = append(plan, slot{value: c, isNew: true})
		}
		return plan
	}
	replaced := map[int]Column{l.Tag: ColumnTag}
	if e.has[UPOS] {
		replaced[l.UPOS] = ColumnUPOS
	}
	if e.has[XPOS] {
		replaced[l.XPOS] = ColumnXPOS
	}
	delete(replaced, 0)
	added, after := wanted[1:], l.Word // less the word
	for column := range replaced {
		added, after = wanted[2:], max(after, column) // and the tag
	}
	if i := slices.Index(added, ColumnLemma); i >= 0 && l.Lemma > 0 {
		replaced[l.Lemma], added = ColumnLemma, slices.Delete(slices.Clone(added), i, i+1)
	}
	for column := 1; column <= max(after, l.Lemma); column++ {
		if c, ok := replaced[column]; ok {
			plan = append(plan, slot{column, c, true})
		} else {
			plan = append(plan, slot{input: column})
		}
		if column == after {
			for _, c := range added {
				plan = append(plan, slot{value: c, isNew: true})
			}
		}
	}
	return append(plan, slot{input: -max(after, l.Lemma)})
}

// appendPlanned appends a row by its plan, or the header if r is nil.
func appendPlanned(dst []byte, plan []slot, cells []string, r *row) []byte {
	for _, slot := range plan {
		switch {
		case slot.isNew && r != nil:
			dst = append(r.value(dst, slot.value), '\t')
		case slot.input == 0:
			dst = append(append(dst, slot.value.String()...), '\t')
		case slot.input > 0:
			dst = append(append(dst, table.Quote(table.Cell(cells, slot.input))...), '\t')
		default:
			for _, c := range cells[min(-slot.input, len(cells)):] {
				dst = append(append(dst, table.Quote(c)...), '\t')
			}
		}
	}
	return endRow(dst, '\n')
}

func verticalCell(dst []byte, s string) []byte { return emit.Field(dst, table.Quote(s)) }

// checkNothingLost refuses to leave out columns of vertical input that may hold text.
func checkNothingLost(s *Sentence) error {
	v, text := s.source.vertical, s.source.text
	for i := range s.Tokens {
		start, _, ok := s.source.span(&s.Tokens[i])
		if !ok {
			continue
		}
		line, _ := scan.CutLine(text[scan.LineStart(text, start):])
		if cells := v.split(nil, line); table.Filled(cells) > v.Word && !v.known.Knows(table.Cell(cells, v.Word+1)) {
			return &ParseError{s.File, s.LineOf(i), fmt.Errorf("%w: column %d holds no known tags, and would be left out", ErrColumns, v.Word+1)}
		}
	}
	return nil
}
