package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
)

// A Column is a field of the formats that have a row for each word.
type Column int

// The columns.
const (
	ColumnWord Column = iota
	ColumnTag         // of the first tagset
	ColumnUPOS
	ColumnXPOS
	ColumnLemma
	ColumnFeats
	ColumnNumber    // of the word in its sentence, from 1
	ColumnStart     // in characters
	ColumnEnd       // in characters, and excluded
	ColumnMultiword // as it is written, if the word is part of one
	ColumnSentence  // its number in the output, or its name in the input
	ColumnLine      // of the input
	ColumnFile

	// These come with [WriteOptions].Confidence.
	columnConfidence
	columnAlternatives
	columnUnknown
)

var columnNames = [...]string{
	"word", "tag", "upos", "xpos", "lemma", "feats", "number", "start", "end", "multiword", "sentence", "line", "file",
	"confidence", "alternatives", "unknown",
}

// String returns the name that [ParseColumn] takes, and that heads the column.
func (c Column) String() string { return columnNames[c] }

// ParseColumn returns the column with the given name.
func ParseColumn(name string) (Column, error) {
	names := columnNames[:columnConfidence]
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("unknown column %q: the columns are %s", name, strings.Join(names, ", "))
	}
	return Column(i), nil
}

// listColumns returns the columns of a row, with or without those of confidence.
func (e *Encoder) listColumns(confidence bool) []Column {
	var belief []Column
	if confidence {
		belief = []Column{columnConfidence, columnAlternatives, columnUnknown}
	}
	switch {
	case len(e.opts.Columns) > 0:
		return slices.Concat(e.opts.Columns, belief)
	case e.opts.Format == VRT && e.opts.Lemmas:
		return append([]Column{ColumnWord, ColumnTag, ColumnLemma}, belief...)
	case e.opts.Format != CSV:
		return append([]Column{ColumnWord, ColumnTag}, belief...)
	}
	all := slices.Concat([]Column{ColumnFile, ColumnSentence, ColumnWord, ColumnUPOS, ColumnXPOS}, belief, []Column{ColumnLemma, ColumnFeats})
	absent := map[Column]bool{
		ColumnFile: !e.opts.FileNames, ColumnUPOS: !e.has[UPOS], ColumnXPOS: !e.has[XPOS], ColumnLemma: !e.opts.Lemmas, ColumnFeats: !e.has[Feats],
	}
	return slices.DeleteFunc(all, func(c Column) bool { return absent[c] })
}

func (e *Encoder) rowColumns(s *Sentence) []Column {
	if e.opts.Confidence || len(s.Estimates) > 0 {
		return e.confidentColumns
	}
	return e.columns
}

// A row formats the columns of one word after another.
type row struct {
	e         *Encoder
	s         *Sentence
	i         int // the word
	sentence  int // its number
	cell      func(dst []byte, s string) []byte
	separator byte
	ruler     ruler
	others    []weighted // the runners-up, which the column of confidence finds
}

func (e *Encoder) newRow(s *Sentence, at *Place, cell func([]byte, string) []byte, separator byte) row {
	return row{e: e, s: s, sentence: at.sentences + 1, cell: cell, separator: separator, ruler: newRuler(&s.source)}
}

// append appends the columns, each followed by the separator.
func (r *row) append(dst []byte, columns []Column) []byte {
	for _, c := range columns {
		dst = append(r.value(dst, c), r.separator)
	}
	return dst
}

// endRow replaces the last separator.
func endRow(dst []byte, end byte) []byte {
	dst[len(dst)-1] = end
	return dst
}

func (r *row) value(dst []byte, c Column) []byte {
	s := r.s
	switch {
	case c == ColumnFile:
		return r.cell(dst, s.File)
	case c == ColumnLine && len(s.Tokens) == 0:
		return emit.Int(dst, s.Line)
	case len(s.Tokens) == 0:
		return r.cell(dst, "")
	}
	t, text := &s.Tokens[r.i], ""
	switch c {
	case ColumnWord:
		text = t.Text
	case ColumnTag:
		text = r.e.tag(&t.Tags)
	case ColumnUPOS:
		text = t.UPOS
	case ColumnXPOS:
		text = t.XPOS
	case ColumnLemma:
		text = t.Lemma
	case ColumnFeats:
		text = t.Feats
	case ColumnNumber:
		return emit.Int(dst, r.i+1)
	case ColumnLine:
		return emit.Int(dst, s.LineOf(r.i))
	case ColumnSentence:
		if text = s.source.label; text == "" {
			return emit.Int(dst, r.sentence)
		}
	case ColumnStart, ColumnEnd:
		if start, end, ok := s.source.span(t); ok && c == ColumnStart {
			return emit.Int(dst, r.ruler.measure(start))
		} else if ok {
			return emit.Int(dst, r.ruler.measure(end))
		}
	case ColumnMultiword:
		if k := slices.IndexFunc(s.Multiwords, func(m Multiword) bool { return m.First <= r.i && r.i <= m.Last }); k >= 0 {
			text = s.Multiwords[k].Text
		}
	default:
		if estimated(s) {
			return r.belief(dst, c)
		}
	}
	return r.cell(dst, text)
}

func (r *row) belief(dst []byte, c Column) []byte {
	switch unknown := r.s.Estimates[r.i].Unknown; {
	case c == columnConfidence:
		var confidence float64
		confidence, r.others = r.e.belief(r.s, r.i, r.others[:0])
		return emit.Probability(dst, confidence)
	case c == columnAlternatives:
		return r.cell(dst, string(appendRunnersUp(make([]byte, 0, 64), r.others)))
	case r.e.opts.Format == CSV:
		return strconv.AppendBool(dst, unknown)
	case unknown:
		return append(dst, "unknown"...)
	}
	return append(dst, "known"...)
}

// asWritten returns s with one word for each multiword that its words do not
// spell, such as "au" for "à le", so that no text is lost where there is no room for both.
func asWritten(s *Sentence) *Sentence {
	unspelled := func(m Multiword) bool { return s.Tokens[m.First].Start == s.Tokens[m.Last].Start }
	if !s.source.raw || !slices.ContainsFunc(s.Multiwords, unspelled) {
		return s
	}
	c := s.Clone()
	for _, m := range slices.Backward(s.Multiwords) {
		if !unspelled(m) {
			continue
		}
		for i := m.Last; i > m.First; i-- {
			c.joinWords(i)
		}
		c.Tokens[m.First].Text = m.Text
	}
	c.Multiwords = nil
	return &c
}

// joinWords makes one word of word i and the one before, with a "+" between their tags.
func (s *Sentence) joinWords(i int) {
	plus := func(a, b string) string {
		if a == "" && b == "" {
			return ""
		}
		return cmp.Or(a, "_") + "+" + cmp.Or(b, "_")
	}
	join := func(a, b Tags) Tags { return Tags{plus(a.UPOS, b.UPOS), plus(a.XPOS, b.XPOS), plus(a.Feats, b.Feats)} }
	if estimated(s) {
		a, b := s.Estimates[i-1], s.Estimates[i]
		both := Estimate{Unknown: a.Unknown || b.Unknown}
		for _, x := range a.Choices {
			for _, y := range b.Choices {
				both.Choices = append(both.Choices, Choice{join(x.Tags, y.Tags), x.Probability * y.Probability})
			}
		}
		s.Estimates = slices.Replace(s.Estimates, i-1, i+1, both)
	}
	for k, r := range s.Readings {
		s.Readings[k].Tags = slices.Replace(r.Tags, i-1, i+1, join(r.Tags[i-1], r.Tags[i]))
	}
	a, b := &s.Tokens[i-1], &s.Tokens[i]
	a.Tags, a.Lemma = join(a.Tags, b.Tags), plus(a.Lemma, b.Lemma)
	s.Tokens = slices.Delete(s.Tokens, i, i+1)
}
