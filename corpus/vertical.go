package corpus

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// verticalSyntax is a word a line. Its first sentence settles the dialect, since
// a pipe may send no more until it has an answer.
type verticalSyntax struct {
	columns
	header []string
	spaces bool // spaces separate the columns of a row with no tab, which is otherwise one word
	mixed  bool // they do so all the same if a tag seems to follow
	padded bool // there are two columns, which TnT lines up with further tabs

	untagged *ParseError // the first row has no tag: an error if a later one has
}

func newVertical(head string, o *ReadOptions) (*verticalSyntax, error) {
	v := &verticalSyntax{columns: columns{word: 1, tag: 2}, spaces: true}
	var rows [][]string
	for at, line := range scan.Lines(head) {
		if !isRow(line) {
			continue
		}
		cells := v.split(nil, line)
		if len(rows) == 0 && v.header == nil {
			tabs := strings.Contains(line, "\t")
			v.spaces = o.Tags == SomeTags || !tabs && (o.Tags == GoldTags || hasColumns(head, len(cells)))
			v.mixed = tabs && len(cells) > 1
			if c, ok := headerColumns(cells); ok {
				v.columns, v.header = c, cells
				v.choose(o)
				continue
			}
			v.choose(o)
			v.padded = v.word == 1 && v.tag == 2 && len(slices.DeleteFunc(cells, scan.IsBlank)) <= 2
			cells = v.split(nil, line)
		}
		if _, tagged := v.tags(cells); len(rows) == 0 && !tagged {
			v.untagged = &ParseError{o.Name, 1 + strings.Count(head[:at], "\n"), errNoTag(cell(cells, v.word))}
		}
		rows = append(rows, cells)
	}
	if v.header == nil {
		v.findLemmas(rows)
	}
	return v, v.check(rows, o)
}

// hasColumns reports whether spaces cut most rows into this many columns. If not,
// they are inside words, whose later parts must not be dropped as old tags.
func hasColumns(head string, width int) bool {
	var rows []string
	for _, line := range scan.Lines(head) {
		if isRow(line) {
			rows = append(rows, line)
		}
	}
	return width > 1 && most(rows, func(line string) bool {
		cells := splitRow(nil, line, true)
		return len(cells) == width && !endsLikeProse(cell(cells, width))
	})
}

// settlesVertical returns a test for the last line that newVertical needs: the
// first row or, if that has spaces and no tab, the end of its sentence.
func settlesVertical() func(line string) bool {
	spaced := false
	return func(line string) bool {
		spaced = spaced || isRow(line) && !strings.Contains(line, "\t") && len(strings.Fields(line)) > 1
		if spaced {
			return endsSentence(line) || slices.Contains(strings.Fields(line), "SENT")
		}
		return isRow(line)
	}
}

// isRow reports whether a line holds a word, unlike markup and comments.
func isRow(line string) bool {
	if scan.IsBlank(line) {
		return false
	}
	switch line[0] {
	case '<', ' ', '\t':
		return !isMarkup(line)
	case '%':
		word, tag, _ := strings.Cut(line, "\t")
		return !strings.HasPrefix(word, "%%") || !strings.Contains(word, " ") && tagname.IsPlausible(tag)
	case '#': // a word, unless a remark follows
		fields := strings.Fields(line)
		return strings.Contains(line, "\t") || len(fields) < 3 || fields[0] != "#" || tagname.IsPlausible(fields[1])
	case '-':
		return !strings.HasPrefix(line, "-DOCSTART-")
	}
	return true
}

// isMarkup tells a line such as <p> from the row of a word such as <3, to which
// TreeTagger gives the lemma <unknown>.
func isMarkup(line string) bool {
	line = strings.Trim(line, " \t")
	return len(line) > 2 && line[0] == '<' && line[len(line)-1] == '>' && !strings.HasSuffix(line, "\t<unknown>")
}

func (v *verticalSyntax) split(cells []string, line string) []string {
	cells = splitRow(cells, line, v.spaces)
	if v.mixed && len(cells) == 1 {
		if spaced := splitRow(nil, line, true); tagname.IsPlausible(cell(spaced, v.tag)) {
			return spaced
		}
	}
	if v.padded && len(cells) > 2 {
		return slices.DeleteFunc(cells, scan.IsBlank)
	}
	return cells
}

// splitRow appends the cells of a row to cells.
func splitRow(cells []string, line string, spaces bool) []string {
	if spaces && !strings.Contains(strings.TrimSpace(line), "\t") {
		for _, field := range scan.Fields(line) {
			cells = append(cells, field)
		}
		return cells
	}
	allQuoted := len(line) > 6 && line[0] == '"' && line[1] != '\t' && strings.Contains(line, "\"\t\"")
	for line = strings.TrimLeft(line, "\t"); line != ""; {
		var field string
		field, line = scan.CutTab(line)
		cells = append(cells, unquoteCell(strings.TrimSpace(field), allQuoted))
	}
	return cells
}

// unquoteCell undoes the quoting that a spreadsheet gives the cells of a
// tab-separated file: all of them, or those with a quotation mark or a comma.
func unquoteCell(s string, all bool) string {
	if len(s) < 3 || s[0] != '"' || s[len(s)-1] != '"' {
		return s
	}
	inner := s[1 : len(s)-1]
	if !all && !strings.ContainsAny(inner, `",;`) || strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		return s
	}
	return strings.ReplaceAll(inner, `""`, `"`)
}

func endsSentence(line string) bool { return scan.IsBlank(line) || strings.TrimSpace(line) == "</s>" }

func (v *verticalSyntax) LastEnd(window string) int {
	return scan.AfterLast(window, func(line string) bool {
		if !strings.Contains(line, "SENT") || !isRow(line) {
			return endsSentence(line)
		}
		tags, _ := v.tags(v.split(nil, line))
		return tags.XPOS == "SENT"
	})
}

func (v *verticalSyntax) ForceEnd(window string) (int, error) {
	n := endlessRows(window)
	return cmp.Or(scan.AfterLast(window[:n], isFullStop), n), nil
}

func isFullStop(line string) bool {
	word, _ := scan.CutTab(line)
	word, _, _ = strings.Cut(word, " ")
	return word == "." || word == "!" || word == "?" || word == "。"
}

func (v *verticalSyntax) parse(b *Batch) error {
	// A tokenizer's output for TreeTagger marks no sentences. After the last
	// mark in the block, full stops end the sentences of untagged input.
	unmarked := len(b.text)
	if v.untagged != nil {
		unmarked = v.LastEnd(b.text)
	}
	cells := make([]string, 0, 8)
	for at, line := range scan.Lines(b.text) {
		if !isRow(line) {
			if endsSentence(line) {
				v.end(b, scan.LineEnd(b.text, at))
			}
			continue
		}
		if cells = v.split(cells[:0], line); v.isHeader(cells, v.header) {
			continue
		}
		if b.cutter.open() >= MaxSentence {
			v.end(b, at)
		}
		t, err := v.row(b, cells, line, at)
		if err != nil {
			return err
		}
		if t.XPOS == "SENT" || at >= unmarked && isFullStop(line) {
			v.end(b, scan.LineEnd(b.text, at))
		}
	}
	if s := b.endRest(); s != nil {
		s.OneColumn = v.tag > 0
	}
	return nil
}

func (v *verticalSyntax) row(b *Batch, cells []string, line string, at int) (*Token, error) {
	word := cell(cells, v.word)
	if word == "" {
		return nil, b.block.errorAt(at, errNoWord)
	}
	tags, tagged := v.tags(cells)
	if b.block.opts.Tags == GoldTags {
		if tagged && v.untagged != nil {
			return nil, v.untagged
		}
		if !tagged && v.untagged == nil {
			return nil, b.block.errorAt(at, errNoTag(word))
		}
	}
	t := b.word(word, at+max(strings.Index(line, word), 0))
	t.Tags, t.Lemma = tags, lemmaOf(cell(cells, v.lemma), word)
	b.splitEither(t)
	return t, nil
}

func (v *verticalSyntax) end(b *Batch, to int) { b.end(to).OneColumn = v.tag > 0 }
