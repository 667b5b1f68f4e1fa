package corpus

import (
	"cmp"
	"slices"
	"strings"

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
	return isBreak(line) || strings.Contains(line, "SENT") && slices.Index(strings.Fields(line), "SENT") > 0
}

func isBreak(line string) bool { return scan.IsBlank(line) || strings.TrimSpace(line) == "</s>" }

func newVertical(head string, o *ReadOptions) (*verticalSyntax, error) {
	v, options := new(verticalSyntax), o.tableOptions()
	lines, numbers := v.survey(head)
	v.known, v.escaped = options.Known, v.marked || o.Format == VRT || FormatOf(o.Name) == VRT

	header := table.VerticalHeader(lines)
	if header != nil {
		lines, numbers = lines[1:], numbers[1:]
	}
	var err error
	if !slices.ContainsFunc(lines, table.HasTab) && len(header) != 1 {
		v.Layout, err = table.NewLayout(header, sampleRows(lines, table.Split, header == nil), options)
		if header != nil || o.WordColumn > 0 || o.TagColumn > 0 || o.Tags == GoldTags {
			v.spacing = betweenCells
		} else if o.Tags == SomeTags || v.Tag > 0 || v.Number > 0 {
			v.spacing = beforeTags
		}
	}
	if v.spacing == inWords {
		plain := header == nil && o.WordColumn == 0 && o.TagColumn == 0
		if v.Layout, err = table.NewLayout(header, sampleRows(lines, table.SplitTabs, plain), options); v.Tagged() {
			v.spacing = beforeTags
		}
	}
	if len(lines) > 0 {
		if cells := v.split(nil, lines[0]); !v.HasTag(cells) {
			v.untagged = &ParseError{o.Name, numbers[0], wordtag.NoTag(table.Cell(cells, v.Word))}
		}
	}
	return v, err
}

// survey notes the markup and the ends of sentences in head, and returns its rows and their line numbers.
func (v *verticalSyntax) survey(head string) (lines []string, numbers []int) {
	number, marks, open := 0, 0, false
	for _, line := range scan.Lines(head) {
		if number++; table.IsRow(line) {
			lines, numbers, open = append(lines, line), append(numbers, number), true
		}
		if open && isMark(line) {
			marks, open = marks+1, false
		}
		v.marked = v.marked || table.IsMarkup(line)
	}
	v.unmarked = len(lines) > marks*maxRowsPerMark
	return lines, numbers
}

// sampleRows splits lines into cells. If padded, tabs may line up the tags, as in TnT.
func sampleRows(lines []string, split func([]string, string) []string, padded bool) [][]string {
	rows := make([][]string, len(lines))
	for i, line := range lines {
		if rows[i] = split(nil, line); padded && len(rows[i]) > 2 && rows[i][1] == "" {
			rows[i] = slices.DeleteFunc(rows[i], scan.IsBlank)
		}
	}
	return rows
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
	return scan.IsBlank(word) && strings.Trim(word, " ") != ""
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
