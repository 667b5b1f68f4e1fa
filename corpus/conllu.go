package corpus

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

const conlluColumns = 10

// conlluSyntax is CoNLL-U, and CoNLL-X, which has the same columns.
type conlluSyntax struct{ byRow }

// A conlluParser holds what is known of the open sentence.
type conlluParser struct {
	*Batch
	sentenceText   string
	newDoc, newPar bool
	rangeAt        int // the offset of the last range line
	owed           int // how many words of that range are still to come
}

func (conlluSyntax) parse(b *Batch) error {
	p := conlluParser{Batch: b}
	for at, line := range scan.Lines(b.text) {
		blank := scan.IsBlank(line)
		if blank && p.owed > 0 {
			break
		}
		switch {
		case blank:
			p.describe(b.end(scan.LineEnd(b.text, at)))
		case line[0] == '#':
			p.comment(line)
		default:
			if err := p.row(line, at); err != nil {
				return b.block.errorAt(at, err)
			}
		}
	}
	if p.owed > 0 {
		if !b.block.unfinished {
			return b.block.errorAt(p.rangeAt, errors.New("the words of this range do not follow it"))
		}
		b.cutter.multiwords = b.cutter.multiwords[:len(b.cutter.multiwords)-1]
	}
	if s := b.endRest(); s != nil {
		p.describe(s)
	}
	return nil
}

// describe gives a sentence that has just ended what its comments said.
func (p *conlluParser) describe(s *Sentence) {
	s.Text, s.NewDoc, s.NewPar = p.sentenceText, p.newDoc, p.newPar || p.newDoc
	*p = conlluParser{Batch: p.Batch}
}

func (p *conlluParser) comment(line string) {
	key, value, _ := strings.Cut(line[1:], "=")
	switch strings.TrimSpace(key) {
	case "text":
		p.sentenceText = strings.TrimSpace(value)
	case "newdoc", "newdoc id", "newdoc_id":
		p.newDoc = true
	case "newpar", "newpar id":
		p.newPar = true
	}
}

func (p *conlluParser) row(line string, at int) error {
	if n := strings.Count(line, "\t") + 1; n != conlluColumns {
		if n < conlluColumns || strings.Count(strings.TrimRight(line, "\t "), "\t") >= conlluColumns {
			return fmt.Errorf("a CoNLL-U row has 10 fields with tabs between them, and this one has %d", n)
		}
	}
	var fields [6]string
	for i, rest := 0, line; i < len(fields); i++ {
		fields[i], rest = scan.CutTab(rest)
	}
	id, form := fields[0], fields[1]
	if scan.IsBlank(form) {
		return errNoWord
	}
	if !scan.IsNumber(id) {
		return p.specialRow(id, form, at)
	}
	if p.owed == 0 && (p.cutter.open() >= MaxSentence || id == "1" && p.cutter.open() > 0) {
		p.describe(p.end(at))
	}
	t := p.word(form, at+len(id)+1)
	t.Tags = Tags{tagOf(fields[3]), tagOf(fields[4]), tagOf(fields[5])}
	t.Lemma = lemmaOf(fields[2], form)
	p.owed = max(p.owed-1, 0)
	return nil
}

// specialRow reads a range, such as 3-4, or an empty node, such as 4.1.
func (p *conlluParser) specialRow(id, form string, at int) error {
	if word, node, _ := strings.Cut(id, "."); scan.IsNumber(word) && scan.IsNumber(node) {
		return nil
	}
	from, to, _ := strings.Cut(id, "-")
	first, err1 := strconv.Atoi(from)
	last, err2 := strconv.Atoi(to)
	if err1 != nil || err2 != nil || last <= first || last-first >= MaxSentence {
		return fmt.Errorf("%.40q is not a CoNLL-U word ID", id)
	}
	if p.owed > 0 {
		return errors.New("this range starts inside another")
	}
	if n := p.cutter.open(); n > 0 && (first == 1 || n+last-first >= MaxSentence) {
		p.describe(p.end(at))
	}
	p.rangeAt, p.owed = at, last-first+1
	n := p.cutter.open()
	p.cutter.multiwords = append(p.cutter.multiwords, Multiword{form, n, n + p.owed - 1})
	return nil
}

// conlluJoined reports whether the row of word i, or the range line above it,
// says SpaceAfter=No.
func conlluJoined(s *Sentence, i int, inRange bool) bool {
	text := s.source.text
	at, _, ok := s.source.span(&s.Tokens[i])
	if !ok {
		return false
	}
	if at = scan.LineStart(text, at); inRange && at > 0 {
		at = scan.LineStart(text, at-1)
	}
	row, _ := scan.CutLine(text[at:])
	return strings.Contains(row, "SpaceAfter=No")
}
