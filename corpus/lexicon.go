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
	Lemma string // of the word when it has the tag, if the list says
}

// ReadLexicon reads a word list. Each line has a word and then one or more
// tags, and a word may have several lines. A tag goes in UPOS if it is UD's and
// in XPOS otherwise. A word that holds a space needs a tab after it, or a file
// named .csv. A header chooses the columns, and counts beside tags are ignored.
// Of the options, Name and Encoding apply.
func ReadLexicon(r io.Reader, o ReadOptions) ([]Entry, error) {
	var entries []Entry
	var named columns // by the header, which has width cells
	var width int
	csv := FormatOf(o.Name) == CSV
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
		title := 0 // where it ends
		if csv && entries == nil {
			_, end := findHeader(block.text)
			title = lineStart(block.text, max(end-1, 0))
		}
		for at, line := range linesOf(block.text) {
			cells := lexiconCells(line, csv)
			if len(cells) == 0 || at < title {
				continue
			}
			if entries == nil && isHeaderRow(cells) {
				named, _ = headerColumns(cells)
				width = len(cells)
				continue
			}
			// Under a bare "word tag", further cells are further tags.
			if named.tagged() && (named.word > 1 || width > 2) {
				cells = []string{cell(cells, named.word), cell(cells, named.tag), cell(cells, named.upos), cell(cells, named.xpos)}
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
		if i := strings.LastIndexAny(line, ",;\t"); i >= 0 {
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
	tags := strings.Fields(strings.Join(cells, " "))
	// Numbers with no other tag beside them are the names of classes.
	onlyNumbers := !slices.ContainsFunc(tags, func(tag string) bool { return !isNumber(tag) })
	for _, tag := range tags {
		switch {
		case IsUPOS(tag):
			entries = append(entries, Entry{Word: word, Tags: Tags{UPOS: tag}})
		case onlyNumbers || !isNumber(tag):
			entries = append(entries, Entry{Word: word, Tags: Tags{XPOS: tag}})
		}
	}
	return entries
}
