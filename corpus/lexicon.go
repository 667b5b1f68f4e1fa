package corpus

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
	"github.com/hmmtag/hmmtag/corpus/internal/wordtag"
)

// An Entry allows a word one tag. One with no tag only says that it is a word.
type Entry struct {
	Word string
	Tags
	Lemma string // of the word when it has the tag, if the list says
	Count int    // how often the word has the tag, if the list says
}

// ReadLexicon reads a word list. Each line has a word and then any
// tags, and a word may have several lines. A tag goes in UPOS if it is UD's and
// in XPOS otherwise. A word that holds a space needs a tab after it, or a file
// named .csv. A header chooses the columns, and a number beside a tag is its count.
// A lemma may follow its tags, as in TreeTagger's lexicons, if they are in capitals.
// Of the options, Name and Encoding apply.
func ReadLexicon(r io.Reader, o ReadOptions) ([]Entry, error) {
	var entries []Entry
	var named table.Columns // by the header, which has width cells
	var width int
	csv := FormatOf(o.Name) == CSV
	in := NewReader(r, ReadOptions{Name: o.Name, Encoding: o.Encoding, Format: Tokens})
	for {
		block, err := in.ReadBlock()
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err == nil {
			err = block.check()
		}
		if err != nil {
			return nil, err
		}
		title := 0 // where it ends
		if csv && entries == nil {
			if header := table.FindHeader(block.in.Text, ",;\t", ""); table.IsHeader(header.Cells) {
				title = header.Start
			}
		}
		for at, line := range scan.Lines(block.in.Text) {
			cells := lexiconCells(line, csv)
			if len(cells) == 0 || at < title {
				continue
			}
			if entries == nil && table.IsHeader(cells) {
				named = table.Named(cells)
				width = len(cells)
				continue
			}
			// Under a bare "word tag", further cells are further tags.
			lemma := table.Cell(cells, named.Lemma)
			if named.Tagged() && (named.Word > 1 || width > 2) {
				cells = []string{table.Cell(cells, named.Word), table.Cell(cells, named.Tag), table.Cell(cells, named.UPOS), table.Cell(cells, named.XPOS)}
			}
			if table.Cell(cells, 1) == "" {
				return nil, block.errorAt(at, errNoWord)
			}
			before := len(entries)
			if entries = appendEntries(entries, table.Cell(cells, 1), cells[1:]); len(entries) == before {
				word := table.Cell(cells, 1)
				if strings.ContainsAny(word, ",;") { // its tags may be in there
					return nil, block.errorAt(at, fmt.Errorf("%w; if commas or semicolons part the columns, name the file .csv", wordtag.NoTag(word)))
				}
				entries = append(entries, Entry{Word: word})
			}
			setLemma(entries[before:], lemmaOf(lemma, table.Cell(cells, 1)))
		}
	}
}

// lexiconCells returns the cells of a line, or none for a comment. A line that
// starts with # is one, unless tags follow.
func lexiconCells(line string, csv bool) []string {
	if !table.IsRow(line) {
		return nil
	}
	cells := table.Split(nil, line)
	if csv {
		comma := ','
		if i := strings.LastIndexAny(line, ",;\t"); i >= 0 {
			comma = rune(line[i])
		}
		cells = nil
		if err := (table.Dialect{Comma: comma, Spaced: comma != '\t'}).EachRow(line, func(row table.Row) error { cells = row.Cells; return nil }); err != nil {
			cells = []string{line}
		}
	}
	switch word, tag := wordtag.Cut(scan.Trim(line), '/'); {
	case csv || table.HasTab(line) || len(cells) == 0:
	case strings.HasSuffix(line, "\t") && !slices.ContainsFunc(cells[1:], tagname.IsCommon):
		cells = []string{scan.Trim(line)} // a word with a space in it, and no tag
	case len(cells) == 1 && IsUPOS(tag) && tag != "X": // as slash output has it, but not OS/X
		cells = []string{word, tag}
	}
	notTag := func(s string) bool { return !tagname.IsPlausible(s) }
	if line[0] == '#' && !strings.Contains(line, "\t") && (len(cells) == 1 || slices.ContainsFunc(cells[1:], notTag)) {
		return nil
	}
	return cells
}

func appendEntries(entries []Entry, word string, cells []string) []Entry {
	var tags []string
	for _, c := range cells {
		// The lemma of a word such as "New York" has a cell to itself.
		if parts := strings.Fields(c); len(tags) > 0 && strings.Contains(word, " ") && len(parts) > 1 && !tagname.IsPlausible(parts[0]) {
			tags = append(tags, c)
		} else {
			tags = append(tags, parts...)
		}
	}
	// Numbers with no other tag beside them are the names of classes.
	onlyNumbers := !slices.ContainsFunc(tags, func(tag string) bool { return !scan.IsNumber(tag) })
	first := len(entries)
	count := 0 // of the word, as jieba writes it before the tag
	for i, tag := range tags {
		switch {
		case i > 0 && tagname.IsPlausible(tags[i-1]) && len(entries) > first && looksLikeLemma(tag, word):
			setLemma(entries[first:], tag)
		case IsUPOS(tag):
			entries = append(entries, Entry{Word: word, Tags: Tags{UPOS: tag}, Count: count})
		case onlyNumbers || !scan.IsNumber(tag):
			entries = append(entries, Entry{Word: word, Tags: Tags{XPOS: tag}, Count: count})
		case len(entries) == first:
			count, _ = strconv.Atoi(tag) // too large a number gives the largest
		default:
			entries[len(entries)-1].Count, _ = strconv.Atoi(tag)
		}
	}
	return entries
}

// setLemma gives a lemma to those of the entries that have none.
func setLemma(entries []Entry, lemma string) {
	for i := range entries {
		if entries[i].Lemma == "" {
			entries[i].Lemma = lemma
		}
	}
}

// looksLikeLemma tells the lemma of a word from one more of its tags.
func looksLikeLemma(s, word string) bool {
	if s == word {
		return !tagname.IsCommon(s) && strings.ContainsFunc(s, unicode.IsLetter)
	}
	return !tagname.IsPlausible(s) && !strings.ContainsFunc(s, unicode.IsDigit)
}
