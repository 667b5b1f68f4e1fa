package corpus

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// An Entry allows a word one tag.
type Entry struct {
	Word string
	Tags
}

// ReadLexicon reads a word list. Each line has a word and then one or more
// tags, and a word may have several lines. A tag goes in UPOS if it is UD's and
// in XPOS otherwise. A word that holds a space needs a tab after it, or a file
// named .csv. Of the options, Name and Encoding apply.
func ReadLexicon(r io.Reader, o ReadOptions) ([]Entry, error) {
	var entries []Entry
	in := NewReader(r, ReadOptions{Name: o.Name, Encoding: o.Encoding, Format: Tokens})
	for {
		block, err := in.ReadBlock()
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err == nil {
			err = block.checkEncoding()
		}
		if err != nil {
			return nil, err
		}
		for at, line := range linesOf(block.text) {
			cells := lexiconCells(line, FormatOf(o.Name) == CSV)
			if len(cells) == 0 || entries == nil && isHeaderRow(cells) {
				continue
			}
			if cell(cells, 1) == "" {
				return nil, block.errorAt(at, errNoWord)
			}
			before := len(entries)
			if entries = appendEntries(entries, cell(cells, 1), cells[1:]); len(entries) == before {
				return nil, block.errorAt(at, errNoTag(cell(cells, 1)))
			}
		}
	}
}

func isHeaderRow(cells []string) bool {
	_, ok := headerColumns(cells)
	return ok
}

// lexiconCells returns the cells of a line, or none for a comment. A line that
// starts with # is one, unless tags follow.
func lexiconCells(line string, csv bool) []string {
	if !isRow(line) {
		return nil
	}
	cells := splitRow(nil, line, true)
	if csv {
		comma := ','
		if i := strings.LastIndexAny(line, ",;"); i >= 0 {
			comma = rune(line[i])
		}
		cells = nil
		if err := eachRow(line, comma, func(row csvRow) error { cells = row.cells; return nil }); err != nil {
			cells = []string{line}
		}
	}
	notTag := func(s string) bool { return !looksLikeTag(s) }
	if line[0] == '#' && !strings.Contains(line, "\t") && (len(cells) == 1 || slices.ContainsFunc(cells[1:], notTag)) {
		return nil
	}
	return cells
}

func appendEntries(entries []Entry, word string, cells []string) []Entry {
	for _, tags := range cells {
		for _, tag := range fieldsOf(tags) {
			if IsUPOS(tag) {
				entries = append(entries, Entry{word, Tags{UPOS: tag}})
			} else {
				entries = append(entries, Entry{word, Tags{XPOS: tag}})
			}
		}
	}
	return entries
}
