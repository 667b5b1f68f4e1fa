package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// start opens the input and chooses its syntax.
func (r *Reader) start() error {
	o := &r.opts
	if err := r.in.Open(r.src, o.Encoding); err != nil {
		return err
	}
	// Tagging may be one end of a dialogue, so it looks no further than it must.
	var enough func(line string) bool
	if o.Format != Detect && o.Tags != GoldTags {
		if enough = isRow; o.Format == Vertical {
			enough = settlesVertical()
		}
	}
	if o.Format == Detect {
		head := r.in.Head(nil)
		whole := Block{Cursor: scan.Cursor{Text: head[:scan.LineStart(head, len(head))], Position: r.in.Position}, opts: o}
		err := whole.checkEncoding()
		if err != nil {
			return err
		}
		if !strings.Contains(head, "\n") {
			head = strings.ReplaceAll(head, "\r", "\n")
		}
		if o.Format, err = detect(head, o); err != nil {
			return err
		}
	}
	if o.Format != Text {
		r.in.AcceptBareCR()
	}
	syn, err := r.dialect(enough)
	if err == nil {
		r.syntax = syn
	}
	return err
}

func (r *Reader) dialect(enough func(line string) bool) (syntax, error) {
	switch o := &r.opts; o.Format {
	case Text:
		return &textSyntax{tokenizer: o.Tokenizer}, nil
	case Lines:
		return linesSyntax{}, nil
	case Tokens:
		return tokensSyntax{}, nil
	case CoNLLU:
		return conlluSyntax{}, nil
	case JSONL:
		return jsonlSyntax{}, nil
	case Vertical:
		return newVertical(r.in.Head(enough), o)
	case Slash:
		return newSlash(r.in.Head(enough)), nil
	case Penn:
		return newPenn(r.in.Head(isPennText)), nil
	case CSV:
		syn, start, err := newCSV(r.in.Head(nil), o)
		r.in.Advance(start)
		return syn, err
	default:
		return nil, fmt.Errorf("unknown format %d", o.Format)
	}
}

// detect tells the format from the name of an input and its first lines. What
// looks mostly like a corpus is taken for one, so that its faults are reported
// and it is never mistaken for raw text.
func detect(head string, o *ReadOptions) (Format, error) {
	named := FormatOf(o.Name)
	if named != Detect && named != Text && named != Vertical {
		return named, nil
	}
	var rows []string
	for _, line := range scan.Lines(head) {
		if isRow(line) && isPennText(line) {
			rows = append(rows, line)
		}
	}
	// A tab-separated table is vertical text, unless it has a title or numbers its sentences.
	table, _ := findHeader(head)
	titled := table != nil && len(rows) > 0 && !isHeaderRow(splitRow(nil, rows[0], true))
	switch {
	case looksLikeCoNLLU(rows, strings.Contains(head, "# sent_id =")):
		return CoNLLU, nil
	case table != nil && (table.comma != '\t' || table.sentence > 0 || titled), looksLikeCSV(rows):
		return CSV, nil
	case named == Vertical, table != nil, o.WordColumn > 0, o.TagColumn > 0:
		return Vertical, nil
	case len(rows) == 0:
	case strings.HasPrefix(strings.Join(strings.Fields(rows[0][:min(len(rows[0]), 16)]), ""), `{"`):
		return JSONL, nil
	case looksLikeTrees(rows):
		return Penn, nil
	case looksLikeSlash(rows):
		if slices.ContainsFunc(rows, isPennLayout) || extension(o.Name) == ".pos" && isPennFile(rows) {
			return Penn, nil
		}
		return Slash, nil
	default:
		if vertical, err := looksLikeVertical(rows); vertical || err != nil {
			return Vertical, err
		}
	}
	if o.Tags == GoldTags && looksTagged(head) {
		return Detect, fmt.Errorf("%w: the text seems to have tags, in a layout that is not known", ErrAmbiguous)
	}
	return Text, nil
}

// Resembles returns the format that the start of b would be taken for in a file
// with no name. It lets a caller who assumes raw text warn of a corpus.
func (b *Block) Resembles() Format {
	const enough, fewRows = 2 << 10, 5
	head := b.Text[:min(len(b.Text), enough)]
	format, err := detect(head, &ReadOptions{Tags: NoTags})
	// A few lines of prose can pass for columns, as "Can I go" does.
	if err != nil || b.checkEncoding() != nil || format == Vertical && strings.Count(head, "\n") < fewRows {
		return Text
	}
	return format
}

// most reports whether more than half of the items match.
func most(items []string, match func(string) bool) bool {
	n := 0
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return 2*n > len(items)
}

func looksLikeCoNLLU(rows []string, hasIDs bool) bool {
	rows = slices.DeleteFunc(slices.Clone(rows), func(line string) bool { return line[0] == '#' })
	return most(rows, func(line string) bool {
		fields := strings.Fields(line)
		return scan.IsNumber(fields[0]) &&
			(hasIDs || strings.Count(line, "\t") >= 7 || len(fields) == conlluColumns && slices.Contains(fields, "_"))
	})
}

func looksLikeTrees(rows []string) bool {
	return strings.HasPrefix(strings.TrimSpace(rows[0]), "(") && !strings.HasPrefix(strings.TrimSpace(rows[0]), "(/") &&
		most(strings.Fields(strings.Join(rows, " ")), func(field string) bool {
			return field[0] == '(' && (field == "(" || tagname.IsPlausible(field[1:])) || field[len(field)-1] == ')'
		})
}

func looksLikeSlash(rows []string) bool {
	text := strings.Join(rows, "\n")
	separator := newSlash(text).separator
	var fields, tagged, capitals int
	for _, field := range scan.Fields(text) {
		if field == "[" || field == "]" || isRule(field) {
			continue
		}
		fields++
		word, tag := cutTag(field, separator)
		switch {
		case tag == "" || strings.Contains(word, "://") && !tagname.IsPlausible(tag):
		case tagname.IsCommon(tag):
			tagged++
			capitals++
		case len(tag) <= 24 && !unicode.IsDigit(rune(tag[0])) && !endsLikeProse(tag) &&
			(tagname.IsPlausible(tag) || strings.IndexByte(word, separator) < 0):
			tagged++
		}
	}
	return 2*tagged > fields && fields > 1 || capitals > 0 && 4*capitals >= fields
}

func isPennLayout(line string) bool { return isRule(line) || endsChunk(line) }

// isPennFile tells a .pos file in Penn's manner, whose sentences run over several
// lines, from one that has a whole sentence on each.
func isPennFile(rows []string) bool {
	wholeLines := most(rows, func(line string) bool { return !strings.Contains(line, "/") || strings.Contains(line, " ./") })
	return !wholeLines || slices.ContainsFunc(rows, func(line string) bool { return strings.ContainsAny(line, `\|`) })
}

// endsLikeProse reports whether s ends in a letter with punctuation against it.
func endsLikeProse(s string) bool {
	word := strings.TrimRight(s, `.,;!?"”`)
	last, _ := utf8.DecodeLastRuneInString(word)
	return word != s && unicode.IsLetter(last)
}

func looksLikeCSV(rows []string) bool {
	return most(rows, func(line string) bool {
		i := strings.LastIndexAny(line, ",;")
		return i > 0 && !strings.ContainsAny(line, " \t") && tagname.IsCommon(strings.Trim(line[i+1:], `"`))
	})
}

// looksLikeVertical wants rows of one width whose second column holds tags:
// either they are written like tags, or a few values fill many rows.
func looksLikeVertical(rows []string) (bool, error) {
	widths, values := map[int]int{}, map[string]bool{}
	var wide, tabbed, tagLike, numbered, prose, commonest int
	for _, line := range rows {
		cells := slices.DeleteFunc(splitRow(nil, line, true), scan.IsBlank)
		if len(cells) < 2 {
			continue
		}
		if len(rows) < 4 && len(cells) > 6 && !strings.Contains(line, "\t") {
			return false, nil // a headline, whose second word may be TO
		}
		second := cell(cells, 2)
		wide++
		widths[len(cells)]++
		commonest = max(commonest, widths[len(cells)])
		values[second] = true
		switch last := cell(cells, len(cells)); {
		case endsLikeProse(last) && last != cells[0] && !strings.Contains(line, "\t"), strings.Contains(second, " "):
			prose++
		case scan.IsNumber(cells[0]) && len(cells) > 2 && !tagname.IsPlausible(second):
			numbered++
		case tagname.IsCommon(second), tagname.IsPlausible(second) && (len(cells) == 2 || !tagname.IsPlausible(cells[0]) || cells[0] == second):
			tagLike++
		case strings.Contains(strings.TrimSpace(line), "\t"):
			tabbed++
		}
	}
	if 5*wide < len(rows) || 5*commonest < 3*wide || 4*prose >= wide {
		return false, nil
	}
	if 2*(tagLike+tabbed) > wide || 2*numbered > wide && wide > 2 || wide >= 20 && 3*len(values) <= wide && 10*commonest >= 9*wide {
		return true, nil
	}
	if wide >= 3 && widths[2] == len(rows) {
		return false, fmt.Errorf("%w: every line has two words, and the second may be a tag", ErrAmbiguous)
	}
	return false, nil
}

// looksTagged reports whether text holds tags in any layout at all.
func looksTagged(text string) bool {
	var words, tags, fields, suffixed int
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if words++; tagname.IsCommon(word) && len(word) > 1 && word != "IN" && word != "TO" && word != "PART" {
			tags++
		}
	}
	for _, field := range scan.Fields(text) {
		fields++
		if i := strings.LastIndexAny(field, `|\#^:=~@`); i > 0 && tagname.IsPlausible(field[i+1:]) {
			suffixed++
		}
	}
	return tags >= 2 && 8*tags >= words || suffixed >= 2 && 2*suffixed > fields ||
		strings.Count(text, "</w>")+strings.Count(text, " pos=") > words/20+1
}
