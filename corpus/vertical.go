package corpus

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
	"github.com/hmmtag/hmmtag/corpus/internal/wordtag"
)

// With more rows than this to each mark, the marks end documents, not sentences.
const maxRowsPerMark = 200

// verticalSyntax is a word a line. Its first sentence settles the dialect, since
// a pipe may send no more until it has an answer.
type verticalSyntax struct {
	*table.Layout
	known    tagname.Set
	spacing  spacing
	unmarked bool // nothing marks the ends of sentences, so full stops do
	marked   bool // it has markup
	escaped  bool // and so its words may be entities, such as &amp;

	untagged *ParseError // the first row has no tag: an error if a later one has
}

// A spacing says what the spaces mean in a row that has no tab.
type spacing int

const (
	inWords      spacing = iota // "New York" is one word
	beforeTags                  // they separate columns if a tag seems to follow
	betweenCells                // they always do
)

// firstSentence returns a test for the line that ends the first sentence.
func firstSentence() func(line string) bool {
	begun := false
	return func(line string) bool {
		begun = begun || table.IsRow(line)
		return begun && isMark(line)
	}
}

// isMark reports whether a line ends a sentence, whatever its columns are.
func isMark(line string) bool {
	return isBreak(line) || strings.Contains(line, "SENT") && slices.Contains(strings.Fields(line)[1:], "SENT")
}

func isBreak(line string) bool { return scan.IsBlank(line) || strings.TrimSpace(line) == "</s>" }

func newVertical(head string, o *ReadOptions) (v *verticalSyntax, err error) {
	v = new(verticalSyntax)
	var lines []string
	marks, open, firstAt := 0, false, 0
	for at, line := range scan.Lines(head) {
		if v.marked = v.marked || table.IsMarkup(line); table.IsRow(line) {
			if lines, open = append(lines, line), true; len(lines) == 1 {
				firstAt = at
			}
		}
		if open && isMark(line) {
			marks, open = marks+1, false
		}
	}
	v.unmarked = len(lines) > marks*maxRowsPerMark
	v.escaped = v.marked || o.Format == VRT || FormatOf(o.Name) == VRT

	var header []string
	if len(lines) > 0 {
		if cells := table.Split(nil, lines[0]); table.IsHeader(cells) && (table.HasTab(lines[0]) || table.Named(cells).Tagged()) {
			header = cells
		}
	}
	tabs := slices.ContainsFunc(lines, table.HasTab)
	options := o.tableOptions()
	v.known = options.Known
	layout := func(lines []string, split func([]string, string) []string) (*table.Layout, error) {
		rows := make([][]string, len(lines))
		for i, line := range lines {
			if rows[i] = split(nil, line); header == nil && len(rows[i]) > 2 && options.Word+options.Tag == 0 && rows[i][1] == "" {
				rows[i] = slices.DeleteFunc(rows[i], scan.IsBlank) // TnT lines up its tags with further tabs
			}
		}
		return table.NewLayout(header, rows, options)
	}
	if header != nil {
		lines = lines[1:]
	} else if tabs && table.NamesWords(table.SplitTabs(nil, lines[0])) || len(lines) > 0 && lines[0] == "text" {
		// Any names will do for the other columns of a table of texts.
		header = table.SplitTabs(nil, lines[0])
		if v.Layout, err = layout(lines[1:], table.SplitTabs); err == nil && v.Text > 0 && len(lines) > 1 &&
			slices.ContainsFunc(lines[1:], func(line string) bool { return strings.Contains(line, " ") || len(line) > scan.CountChars(line) }) {
			return v, nil
		}
		header = nil
	}

	if !tabs {
		v.Layout, err = layout(lines, table.Split)
		if header != nil || o.WordColumn > 0 || o.TagColumn > 0 || o.Tags == GoldTags {
			v.spacing = betweenCells
		} else if o.Tags == SomeTags || v.Tag > 0 || v.Number > 0 {
			v.spacing = beforeTags
		}
	}
	if v.spacing == inWords {
		if v.Layout, err = layout(lines, table.SplitTabs); v.Tagged() {
			v.spacing = beforeTags
		}
	}
	if len(lines) > 0 {
		if cells := v.split(nil, lines[0]); !v.HasTag(cells) {
			v.untagged = &ParseError{o.Name, 1 + strings.Count(head[:firstAt], "\n") + min(len(header), 1), wordtag.NoTag(table.Cell(cells, v.Word))}
		}
	}
	return v, err
}

// split appends the cells of a row to cells.
func (v *verticalSyntax) split(cells []string, line string) []string {
	if v.spacing == betweenCells {
		return table.Split(cells, line)
	}
	cells = table.SplitTabs(cells, line)
	tag := max(v.Tag, v.UPOS, v.XPOS)
	switch {
	case len(cells) == 1 && v.spacing == beforeTags && strings.Contains(line, " "):
		spaced := table.Split(nil, line)
		if t := table.Cell(spaced, tag); tagname.IsPlausible(t) || v.known.Knows(t) || len(spaced) == v.Word && v.Number > 0 {
			return spaced
		}
	case len(cells) > max(v.Width, 2) && tag > 0 && table.Cell(cells, tag) == "": // a tab too many
		return slices.DeleteFunc(cells, func(c string) bool { return c == "" })
	}
	return cells
}

// ends reports whether a row is the last of its sentence.
func (v *verticalSyntax) ends(cells []string, atFullStop bool) bool {
	return table.Cell(cells, max(v.Tag, v.XPOS)) == "SENT" || v.Tag == 0 && len(cells) > 1 && cells[1] == "SENT" ||
		atFullStop && isFullStop(table.Cell(cells, v.Word))
}

func isFullStop(word string) bool {
	switch word {
	case ".", "!", "?", "。", "！", "？":
		return true
	}
	return false
}

func (v *verticalSyntax) LastEnd(window string) int { return v.lastEnd(window, v.unmarked) }

func (v *verticalSyntax) lastEnd(window string, atFullStop bool) int {
	cells := make([]string, 0, 8)
	return scan.AfterLast(window, func(line string) bool {
		if !table.IsRow(line) {
			return isBreak(line)
		}
		return (atFullStop || strings.Contains(line, "SENT")) && v.ends(v.split(cells[:0], line), atFullStop)
	})
}

func (v *verticalSyntax) ForceEnd(window string) (int, error) {
	n := scan.EndlessRows(window)
	return cmp.Or(v.lastEnd(window[:n], true), n), nil
}

func (v *verticalSyntax) parse(b *Batch) error {
	// Full stops also end the sentences of a stretch too long for one block.
	endless := b.block.in.Continued || b.block.in.Unfinished
	cells, name := make([]string, 0, 8), ""
	for at, line := range scan.Lines(b.text) {
		if !table.IsRow(line) {
			if isBreak(line) {
				v.describe(b.end(scan.LineEnd(b.text, at)))
				endless = false
			}
			continue
		}
		if cells = v.split(cells[:0], line); v.Repeats(cells) || isSpaceRow(line) {
			continue
		}
		if opens := v.Opens(cells, &name); opens && b.cutter.open() > 0 || b.cutter.open() >= MaxMarkedSentence {
			v.describe(b.end(at))
		}
		if err := v.row(b, cells, line, at); err != nil {
			return err
		}
		if v.ends(cells, v.unmarked || endless) {
			v.describe(b.end(scan.LineEnd(b.text, at)))
			endless = endless && !v.ends(cells, v.unmarked)
		}
	}
	if s := b.endRest(); s != nil {
		v.describe(s)
	}
	return nil
}

// isSpaceRow finds the row that some taggers give a no-break space. It holds no word.
func isSpaceRow(line string) bool {
	word, _ := scan.CutTab(line)
	return line[0] >= utf8.RuneSelf && scan.IsBlank(word)
}

func (v *verticalSyntax) describe(s *Sentence) {
	s.OneColumn, s.source.layout, s.source.vertical = v.Tag > 0, v.Layout, v
}

var unescaper = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&apos;", "'")

func (v *verticalSyntax) row(b *Batch, cells []string, line string, at int) error {
	word, tagged := table.Cell(cells, v.Word), v.HasTag(cells)
	switch gold := b.block.opts.Tags == GoldTags; {
	case word == "":
		return b.block.errorAt(at, errNoWord)
	case gold && tagged && v.untagged != nil:
		return v.untagged
	case gold && !tagged && v.untagged == nil:
		return b.block.errorAt(at, wordtag.NoTag(word))
	}
	if err := v.CheckRow(cells); err != nil {
		return b.block.errorAt(at, err)
	}
	t := b.tableWord(v.Layout, cells, at+max(strings.Index(line, word), 0))
	if v.escaped && strings.IndexByte(line, '&') >= 0 {
		t.Text, t.Lemma = unescaper.Replace(t.Text), unescaper.Replace(t.Lemma)
	}
	return nil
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
		if r.i < len(s.Tokens) && s.Tokens[r.i].Start-s.source.offset < start+len(line) {
			cells = v.split(cells[:0], line)
			dst = appendPlanned(dst, plan, cells, &r)
			r.i++
		} else if v.Header != nil && table.IsRow(line) && v.Repeats(v.split(cells[:0], line)) {
			dst = appendPlanned(dst, plan, v.Header, nil)
		} else {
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
