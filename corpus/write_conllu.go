package corpus

import (
	"bytes"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

func (e *Encoder) conllu(dst []byte, s *Sentence, number int) []byte {
	if e.passes(s) {
		return e.copyCoNLLU(dst, s)
	}
	if len(s.Tokens) == 0 {
		return dst
	}
	if s.NewDoc {
		dst = append(dst, "# newdoc\n"...)
	}
	if s.NewPar {
		dst = append(dst, "# newpar\n"...)
	}
	dst = append(emit.Int(append(dst, "# sent_id = "...), number), '\n')
	dst = append(appendText(append(dst, "# text = "...), s), '\n')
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
	if s.source.format == Text && !hasWrappedWord(s) {
		return emit.OneLine(dst, s.Text)
	}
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
	if f := s.source.format; ok && lastOK && (f == Text || f == JSONL) {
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
	if len(s.Tokens) > 0 {
		dst = e.conlluComments(dst, s)
	}
	text, copied := s.source.text, 0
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

// hasWrappedWord reports whether a word of s is shorter than its place in the text.
func hasWrappedWord(s *Sentence) bool {
	for i := range s.Tokens {
		if t := &s.Tokens[i]; len(t.Text) < t.End-t.Start {
			return true
		}
	}
	return false
}
