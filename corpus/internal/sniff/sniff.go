// Package sniff tells the format of a file from its first lines.
package sniff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/table"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
	"github.com/hmmtag/hmmtag/corpus/internal/wordtag"
)

// A Layout is a kind of content that shows in the first lines of a file.
type Layout int

// The layouts.
const (
	Text Layout = iota
	CoNLLU
	Vertical
	CSV
	Slash
	Penn
	JSONL
	HTML
	XML
	JSON   // one document, and not a record a line
	Tagged // tags, in some other layout
)

// A Guess is what a file most looks like.
type Guess struct {
	Layout Layout
	Sure   bool // the content can be nothing else
}

// Head returns what the first lines of a file look like. What is mostly a corpus
// is taken for one, so that its faults can be reported. The extension of the
// file's name helps, and so do the tags that are known.
func Head(head, extension string, known tagname.Set) Guess {
	var rows []string
	for _, line := range scan.Lines(head) {
		if table.IsRow(line) && wordtag.IsPennText(line) {
			rows = append(rows, line)
		}
	}
	// Each returns the zero Guess unless the content is of its family.
	return cmp.Or(document(head), conllu(head, rows), titledTable(head, rows), trees(rows, known),
		slash(rows, extension, known), bareTable(rows, known), vertical(rows, known), otherTags(head))
}

// document finds the formats that announce themselves in their first bytes.
func document(head string) Guess {
	head = strings.TrimSpace(head)
	start := strings.ToLower(strings.Join(strings.Fields(head[:min(len(head), 64)]), ""))
	line, rest := scan.CutLine(head)
	isObject := strings.HasPrefix(strings.TrimPrefix(start, "["), `{"`) && strings.Contains(start, `":`)
	switch {
	case strings.HasPrefix(start, "<!doctypehtml"), strings.HasPrefix(start, "<html"):
		return Guess{HTML, true}
	case strings.HasPrefix(start, "<?xml") && !strings.Contains(head, "\n<s>"): // vertical text may have a declaration
		return Guess{XML, true}
	case isObject && start[0] == '{' && (rest == "" || strings.HasSuffix(strings.TrimSpace(line), "}")):
		return Guess{JSONL, true}
	case isObject:
		return Guess{JSON, true}
	}
	return Guess{}
}

func conllu(head string, rows []string) Guess {
	rows = slices.DeleteFunc(slices.Clone(rows), func(line string) bool { return line[0] == '#' })
	hasIDs := strings.Contains(head, "# sent_id =")
	likely := tagname.Most(rows, func(line string) bool {
		fields := strings.Fields(line)
		return scan.IsNumber(fields[0]) && (hasIDs || len(fields) >= 8 && slices.Contains(fields, "_"))
	})
	if plus := strings.HasPrefix(head, "# global.columns"); likely || plus {
		return Guess{CoNLLU, plus || hasIDs || strings.Count(rows[0], "\t") == 9}
	}
	return Guess{}
}

// titledTable finds a table by its header. With tabs it is vertical text, unless
// it has a title or numbers its sentences.
func titledTable(head string, rows []string) Guess {
	h := table.FindHeader(head, ",;\t", "")
	if !table.IsHeader(h.Cells) || len(rows) == 0 {
		return Guess{}
	}
	first, _ := scan.CutLine(head[h.Start:])
	titled := rows[0] != first
	sure := !titled && tagname.Most(rows, func(line string) bool { return strings.ContainsRune(line, h.Comma) })
	if h.Comma != '\t' || titled || table.Named(h.Cells).Sentence > 0 {
		return Guess{CSV, sure}
	}
	return Guess{Vertical, sure}
}

// bareTable finds CSV with no header, whose rows end in a tag.
func bareTable(rows []string, known tagname.Set) Guess {
	tags := make([]string, len(rows))
	for i, line := range rows {
		if at := strings.LastIndexAny(line, ",;"); at > 0 && !strings.ContainsAny(line, " \t") {
			tags[i] = strings.Trim(line[at+1:], `"`)
		}
	}
	if known.Proves(tags) {
		return Guess{CSV, true}
	}
	return Guess{}
}

func trees(rows []string, known tagname.Set) Guess {
	text := strings.Join(rows, "\n")
	if !wordtag.HasTrees(text) {
		return Guess{}
	}
	fields := strings.Fields(text)
	var tags []string
	for i, field := range fields[1:] {
		if field[0] != '(' && strings.HasSuffix(field, ")") {
			tags = append(tags, strings.TrimLeft(fields[i], "("))
		}
	}
	if tagname.Most(fields, func(field string) bool {
		return field[0] == '(' && (field == "(" || tagname.IsPlausible(field[1:])) || field[len(field)-1] == ')'
	}) {
		return Guess{Penn, known.Proves(tags)}
	}
	return Guess{}
}

func slash(rows []string, extension string, known tagname.Set) Guess {
	separator := wordtag.Separator(strings.Join(rows, "\n"))
	var tags []string // for each token; empty if it has none
	for _, line := range rows {
		_, line = wordtag.CutLabel(line)
		for _, field := range scan.Fields(line) {
			if field == "[" || field == "]" || wordtag.IsChunkLayout(field) {
				continue
			}
			// Dates, paths and "and/or." have no tag.
			word, tag := wordtag.Cut(field, separator)
			if tag != "" && !tagname.IsPlausible(tag) && !known.Knows(tag) &&
				(scan.IsNumber(tag[:1]) || table.EndsLikeProse(tag) || strings.IndexByte(word, separator) >= 0) {
				tag = ""
			}
			tags = append(tags, tag)
		}
	}
	sure := !slices.Contains(tags, "") && known.Proves(tags)
	switch {
	case !sure && (len(tags) < 2 || !tagname.Most(tags, func(tag string) bool { return tag != "" })):
		return Guess{}
	case slices.ContainsFunc(rows, wordtag.IsChunkLayout), extension == ".pos" && isPennFile(rows):
		return Guess{Penn, sure}
	}
	return Guess{Slash, sure}
}

// isPennFile tells a .pos file in Penn's manner, whose sentences run over several
// lines, from one that has a whole sentence on each.
func isPennFile(rows []string) bool {
	wholeLines := tagname.Most(rows, func(line string) bool { return !strings.Contains(line, "/") || strings.Contains(line, " ./") })
	return !wholeLines || slices.ContainsFunc(rows, func(line string) bool { return strings.ContainsAny(line, `\|`) })
}

// vertical wants a tag after the word in most rows. Tags in lower case, with
// spaces before them, show only in that a few values fill many rows.
func vertical(rows []string, known tagname.Set) Guess {
	var tags []string
	widths, values, tagged := map[int]bool{}, map[string]bool{}, 0
	for _, line := range rows {
		cells := slices.DeleteFunc(table.Split(nil, line), scan.IsBlank)
		if len(cells) > 2 && scan.IsNumber(cells[0]) && !known.Knows(cells[1]) {
			cells = cells[1:]
		}
		word, tag := table.Cell(cells, 1), table.Cell(cells, 2)
		prose := strings.Contains(tag, " ") || !table.HasTab(line) && table.EndsLikeProse(line) && table.Cell(cells, len(cells)) != word
		if prose {
			tag, cells = "", nil
		}
		shouted := len(cells) > 2 && tagname.IsPlausible(word) && word != tag && (!known.Knows(tag) || tagname.IsWord(tag))
		if tag != "" && (table.HasTab(line) || tagname.IsPlausible(tag) && !shouted) {
			tagged++
		}
		tags, widths[len(cells)], values[tag] = append(tags, tag), true, true
	}
	even := len(widths) == 1 && !values[""]
	switch {
	case 2*tagged > len(rows), even && len(rows) >= 20 && 3*len(values) <= len(rows):
		return Guess{Vertical, known.Proves(tags)}
	case even && widths[2] && len(rows) > 2:
		return Guess{Layout: Tagged}
	}
	return Guess{}
}

// otherTags finds tags in any layout at all.
func otherTags(text string) Guess {
	var words, tags int
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if words++; tagname.IsCommon(word) && len(word) > 1 && !tagname.IsWord(word) {
			tags++
		}
	}
	suffixed := tagname.Most(strings.Fields(text), func(field string) bool {
		i := strings.LastIndexAny(field, `|\#^:=~@`)
		return i > 0 && tagname.IsPlausible(field[i+1:]) && words > 2
	})
	if tags >= 2 && 8*tags >= words || suffixed || HasTaggedElements(text) {
		return Guess{Layout: Tagged}
	}
	return Guess{}
}

// HasTaggedElements reports whether XML has an element for each word, as TEI corpora do.
func HasTaggedElements(text string) bool {
	return strings.Count(text, "</w>")+strings.Count(text, " pos=") > 1
}
