package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

const conlluColumns = 10

// conlluSyntax is CoNLL-U, and CoNLL-X, which has the same columns.
type conlluSyntax struct{}

func (conlluSyntax) LastEnd(window string) int           { return scan.AfterLast(window, scan.IsBlank) }
func (conlluSyntax) ForceEnd(window string) (int, error) { return scan.EndlessRows(window), nil }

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
			if err := p.comment(line); err != nil {
				return b.block.errorAt(at, err)
			}
		default:
			if err := p.row(line, at); err != nil {
				return b.block.errorAt(at, err)
			}
		}
	}
	if p.owed > 0 {
		if !b.block.in.Unfinished {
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

func (p *conlluParser) comment(line string) error {
	key, value, _ := strings.Cut(line[1:], "=")
	switch strings.TrimSpace(key) {
	case "text":
		p.sentenceText = strings.TrimSpace(value)
	case "newdoc", "newdoc id", "newdoc_id":
		p.newDoc = true
	case "newpar", "newpar id":
		p.newPar = true
	case "global.columns":
		if strings.Join(strings.Fields(value), " ") != "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC" {
			return errors.New("this is CoNLL-U Plus with columns of its own; only the ten of CoNLL-U, in their order, can be read")
		}
	}
	return nil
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
	if p.owed == 0 && (p.cutter.open() >= MaxMarkedSentence || id == "1" && p.cutter.open() > 0) {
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
	if err1 != nil || err2 != nil || last <= first || last-first >= MaxMarkedSentence {
		return fmt.Errorf("%.40q is not a CoNLL-U word ID", id)
	}
	if p.owed > 0 {
		return errors.New("this range starts inside another")
	}
	if n := p.cutter.open(); n > 0 && (first == 1 || n+last-first >= MaxMarkedSentence) {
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

func (e *Encoder) conllu(dst []byte, s *Sentence, at *Place) []byte {
	if len(s.Tokens) == 0 {
		return dst
	}
	if id := s.Field("id"); id != "" && !at.inRecord {
		dst = append(emit.Field(append(dst, "# newdoc id = "...), id), '\n')
	} else if s.NewDoc {
		dst = append(dst, "# newdoc\n"...)
	}
	if s.NewPar {
		dst = append(dst, "# newpar\n"...)
	}
	dst = append(emit.Int(append(dst, "# sent_id = "...), at.sentences+1), '\n')
	dst = append(appendText(append(dst, "# text = "...), s), '\n')
	if rec := s.source.record; rec != nil {
		for k, name := range rec.names {
			dst = emit.Field(append(dst, "# meta::"...), strings.ReplaceAll(name, "=", "_"))
			dst = append(emit.Field(append(dst, " = "...), strings.TrimSpace(rec.values[k])), '\n')
		}
	}
	dst = e.conlluComments(dst, s)

	rule, multiwords := newRuler(&s.source), s.Multiwords
	inside := -1 // the last word of the last multiword
	for i := range s.Tokens {
		if len(multiwords) > 0 && multiwords[0].First == i {
			m := &multiwords[0]
			dst = emit.Int(append(emit.Int(dst, i+1), '-'), m.Last+1)
			dst = append(emit.Field(append(dst, '\t'), m.Text), "\t_\t_\t_\t_\t_\t_\t_\t"...)
			dst = endMisc(appendSpacing(dst, s, i, m.Last, &rule))
			inside, multiwords = m.Last, multiwords[1:]
		}
		t := &s.Tokens[i]
		dst = append(emit.Field(append(emit.Int(dst, i+1), '\t'), t.Text), '\t')
		if e.opts.Lemmas {
			dst = emit.Field(dst, t.Lemma)
		} else {
			dst = append(dst, '_')
		}
		for set, tag := range [...]string{t.UPOS, t.XPOS, t.Feats} {
			if e.has[set] && tag != "" {
				dst = emit.Field(append(dst, '\t'), tag)
			} else {
				dst = append(dst, '\t', '_')
			}
		}
		if e.opts.Tree {
			dst = append(append(dst, placeholderHead(i)...), '\t', '_', '\t')
		} else {
			dst = append(dst, '\t', '_', '\t', '_', '\t', '_', '\t')
		}
		if estimated(s) {
			dst = e.appendBelief(dst, s, i)
		}
		if i > inside {
			dst = appendSpacing(dst, s, i, i, &rule)
		}
		dst = endMisc(dst)
	}
	return append(dst, '\n')
}

func placeholderHead(i int) string {
	if i == 0 {
		return "\t0\troot"
	}
	return "\t1\tdep"
}

// appendText appends the running text that the tokens spell, on one line.
func appendText(dst []byte, s *Sentence) []byte {
	multiwords := s.Multiwords
	for i := 0; i < len(s.Tokens); i++ {
		first, text := i, s.Tokens[i].Text
		if len(multiwords) > 0 && multiwords[0].First == i {
			i, text, multiwords = multiwords[0].Last, multiwords[0].Text, multiwords[1:]
		}
		if dst = emit.Field(dst, text); i+1 < len(s.Tokens) && s.spaceAfter(first, i) {
			dst = append(dst, ' ')
		}
	}
	return dst
}

func (e *Encoder) conlluComments(dst []byte, s *Sentence) []byte {
	if e.opts.FileNames {
		dst = append(emit.Field(append(dst, "# source = "...), s.File), '\n')
	}
	for n, r := range e.readings(s, true) {
		dst = append(emit.Int(append(dst, "# nbest_"...), n+1), " = "...)
		dst = emit.SmallProbability(dst, r.Probability)
		for i := range r.Tags {
			dst = emit.Unbroken(append(dst, ' '), e.tag(&r.Tags[i]))
		}
		dst = append(dst, '\n')
	}
	return dst
}

// appendSpacing appends the MISC attributes of the surface token that is made of
// words first to last. Every attribute is followed by a bar; see endMisc.
func appendSpacing(dst []byte, s *Sentence, first, last int, rule *ruler) []byte {
	if !s.spaceAfter(first, last) {
		dst = append(dst, "SpaceAfter=No|"...)
	}
	start, _, ok := s.source.span(&s.Tokens[first])
	_, end, lastOK := s.source.span(&s.Tokens[last])
	if ok && lastOK && s.source.raw {
		dst = emit.Int(append(dst, "TokenRange="...), rule.measure(start))
		dst = append(emit.Int(append(dst, ':'), rule.measure(end)), '|')
	}
	return dst
}

func (e *Encoder) appendBelief(dst []byte, s *Sentence, i int) []byte {
	confidence, others := e.belief(s, i, make([]weighted, 0, 8))
	if len(others) > 0 {
		from := len(dst)
		dst = appendRunnersUp(append(dst, "Alternatives="...), others)
		if bytes.IndexByte(dst[from:], '|') >= 0 {
			dst = append(dst[:from], bytes.ReplaceAll(dst[from:], []byte("|"), []byte(`\p`))...)
		}
		dst = append(dst, '|')
	}
	dst = append(emit.Probability(append(dst, "Confidence="...), confidence), '|')
	if s.Estimates[i].Unknown {
		dst = append(dst, "Unknown=Yes|"...)
	}
	return dst
}

// endMisc ends a row whose last column is empty or has a bar too many.
func endMisc(dst []byte) []byte {
	if dst[len(dst)-1] == '|' {
		dst[len(dst)-1] = '\n'
		return dst
	}
	return append(dst, '_', '\n')
}

// copyCoNLLU appends the source of s with its tags put in.
func (e *Encoder) copyCoNLLU(dst []byte, s *Sentence) []byte {
	before := len(dst)
	text, copied := s.source.text, 0
	if len(s.Tokens) > 0 && (e.opts.FileNames || len(s.Readings) > 0) {
		dst, copied = e.copyComments(dst, s)
	}
	for i := range s.Tokens {
		t := &s.Tokens[i]
		_, end, _ := s.source.span(t)
		lemma, rest := scan.CutTab(text[end+1:])
		if dst = emit.Source(dst, text[copied:end+1]); e.opts.Lemmas {
			dst = emit.Field(dst, t.Lemma)
		} else {
			dst = append(dst, lemma...)
		}
		for set, tag := range [...]string{t.UPOS, t.XPOS, t.Feats} {
			var old string
			if old, rest = scan.CutTab(rest); e.has[set] {
				dst = emit.Field(append(dst, '\t'), tag)
			} else {
				dst = append(append(dst, '\t'), old...)
			}
		}
		copied = len(text) - len(rest) - 1
		if e.opts.Tree && strings.HasPrefix(rest, "_\t_\t") {
			dst, copied = append(dst, placeholderHead(i)...), copied+len("\t_\t_")
		}
		if estimated(s) {
			dst, copied = e.copyMisc(dst, s, i, copied, rest)
		}
	}
	dst = emit.EndLine(emit.Source(dst, text[copied:]), before)
	if s.source.last && len(s.Tokens) > 0 {
		dst = append(dst, '\n')
	}
	return dst
}

// copyComments appends the comments that s starts with, less any earlier
// readings, and then the new ones. It returns how far it has copied.
func (e *Encoder) copyComments(dst []byte, s *Sentence) ([]byte, int) {
	for at, line := range scan.Lines(s.source.text) {
		if !strings.HasPrefix(line, "#") {
			// A later piece of a long sentence has no room for comments.
			if id, _ := scan.CutTab(line); at > 0 || id == "1" || strings.HasPrefix(id, "1-") || id == "0.1" {
				dst = e.conlluComments(dst, s)
			}
			return dst, at
		}
		if len(s.Readings) == 0 || !strings.HasPrefix(line, "# nbest_") {
			dst = append(append(dst, line...), '\n')
		}
	}
	return dst, len(s.source.text)
}

// copyMisc appends the rest of word i's row, from source.text[copied], with a
// new belief in MISC. It returns how far it has copied. rest starts at HEAD.
func (e *Encoder) copyMisc(dst []byte, s *Sentence, i, copied int, rest string) ([]byte, int) {
	for range 3 {
		_, rest = scan.CutTab(rest)
	}
	text := s.source.text
	dst = append(dst, text[copied:len(text)-len(rest)]...)
	misc, rest := scan.CutLine(rest)
	for attribute := range strings.SplitSeq(strings.TrimRight(misc, " \t"), "|") {
		switch name, _, _ := strings.Cut(attribute, "="); name {
		case "", "_", "Alternatives", "Confidence", "Unknown":
		default:
			dst = append(append(dst, attribute...), '|')
		}
	}
	return endMisc(e.appendBelief(dst, s, i)), len(text) - len(rest)
}
