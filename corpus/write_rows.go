package corpus

import (
	"strconv"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

func (e *Encoder) slash(dst []byte, s *Sentence) []byte {
	if len(s.Tokens) == 0 && !isEmptyLine(s) {
		return dst
	}
	for _, r := range e.readings(s, true) {
		dst = append(emit.SmallProbability(dst, r.Probability), '\t')
		for i := range s.Tokens {
			dst = e.slashWord(dst, s.Tokens[i].Text, &r.Tags[i])
		}
		dst[len(dst)-1] = '\n'
	}
	if len(s.Readings) > 0 || len(s.Tokens) == 0 {
		return append(dst, '\n')
	}
	for i := range s.Tokens {
		t := &s.Tokens[i]
		dst = e.slashWord(dst, t.Text, &t.Tags)
	}
	dst[len(dst)-1] = '\n'
	return dst
}

func (e *Encoder) slashWord(dst []byte, word string, tags *Tags) []byte {
	dst = append(emit.Unbroken(dst, word), '/')
	return append(emit.Unbroken(dst, e.tag(tags)), ' ')
}

// isEmptyLine reports whether a sentence with no words stands for an empty line
// among sentences that have a line each. Its answer keeps the lines in step.
func isEmptyLine(s *Sentence) bool { return s.source.format == Lines || s.source.format == Tokens }

func (e *Encoder) vertical(dst []byte, s *Sentence) []byte {
	if !e.passes(s) {
		for i := range s.Tokens {
			dst = e.verticalRow(dst, s, i)
		}
		if len(s.Tokens) > 0 {
			dst = append(dst, '\n')
		}
		return dst
	}
	text, copied, before := s.source.text, 0, len(dst)
	for i := range s.Tokens {
		start, end, _ := s.source.span(&s.Tokens[i])
		if row := scan.LineStart(text, start); row > copied {
			dst = appendBetweenRows(dst, s, text[copied:row])
		}
		dst, copied = e.verticalRow(dst, s, i), scan.LineEnd(text, end)
	}
	dst = emit.EndLine(appendBetweenRows(dst, s, text[copied:]), before)
	if s.source.last && e.opts.FileNames && len(s.Tokens) > 0 {
		dst = append(dst, '\n') // or it would run on into the next file
	}
	return dst
}

// appendBetweenRows copies the lines that hold no word. A header is replaced,
// since the columns that it names are not those that are written.
func appendBetweenRows(dst []byte, s *Sentence, text string) []byte {
	copied := 0
	for at, line := range scan.Lines(text) {
		if !isRow(line) || !isHeaderRow(splitRow(nil, line, true)) {
			continue
		}
		if dst = append(emit.Source(dst, text[copied:at]), "word\ttag"...); len(s.Estimates) > 0 {
			dst = append(dst, "\tconfidence\talternatives\tunknown"...)
		}
		copied = at + len(line)
	}
	return emit.Source(dst, text[copied:])
}

func (e *Encoder) verticalRow(dst []byte, s *Sentence, i int) []byte {
	t := &s.Tokens[i]
	dst = emit.Field(append(emit.Field(dst, t.Text), '\t'), e.tag(&t.Tags))
	if estimated(s) {
		confidence, others := e.belief(s, i, make([]weighted, 0, 8))
		dst = append(emit.Probability(append(dst, '\t'), confidence), '\t')
		if dst = appendRunnersUp(dst, others); len(others) == 0 {
			dst = append(dst, '_')
		}
		if s.Estimates[i].Unknown {
			return append(dst, "\tunknown\n"...)
		}
		return append(dst, "\tknown\n"...)
	}
	return append(dst, '\n')
}

func (e *Encoder) csv(dst []byte, s *Sentence, number int) []byte {
	if number == 1 && len(s.Tokens) > 0 {
		dst = e.csvHeader(dst, s)
	}
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if e.opts.FileNames {
			dst = append(emit.Cell(dst, s.File), ',')
		}
		dst = emit.Cell(append(emit.Int(dst, number), ','), t.Text)
		for set, has := range e.has[:Feats] {
			if has {
				dst = emit.Cell(append(dst, ','), t.In(Tagset(set)))
			}
		}
		if estimated(s) {
			confidence, others := e.belief(s, i, make([]weighted, 0, 8))
			dst = append(emit.Probability(append(dst, ','), confidence), ',')
			dst = emit.Cell(dst, string(appendRunnersUp(make([]byte, 0, 64), others)))
			dst = strconv.AppendBool(append(dst, ','), s.Estimates[i].Unknown)
		}
		if e.opts.Lemmas {
			dst = emit.Cell(append(dst, ','), t.Lemma)
		}
		if e.has[Feats] {
			dst = emit.Cell(append(dst, ','), t.Feats)
		}
		dst = append(dst, '\n')
	}
	return dst
}

func (e *Encoder) csvHeader(dst []byte, s *Sentence) []byte {
	if e.opts.FileNames {
		dst = append(dst, "file,"...)
	}
	dst = append(dst, "sentence,word"...)
	for set, has := range e.has[:Feats] {
		if has {
			dst = append(append(dst, ','), Tagset(set).String()...)
		}
	}
	if estimated(s) {
		dst = append(dst, ",confidence,alternatives,unknown"...)
	}
	if e.opts.Lemmas {
		dst = append(dst, ",lemma"...)
	}
	if e.has[Feats] {
		dst = append(dst, ",feats"...)
	}
	return append(dst, '\n')
}
