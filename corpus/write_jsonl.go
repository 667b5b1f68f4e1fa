package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (e *Encoder) jsonl(dst []byte, s *Sentence) []byte {
	src := &s.source
	if !e.opts.Records || src.format != JSONL {
		if len(s.Tokens) == 0 && !isEmptyLine(s) {
			return dst
		}
		return append(e.jsonSentence(dst, s), '\n')
	}
	if src.record == "" {
		return append(dst, '\n')
	}
	if src.first {
		dst = append(dst, src.record...)
		if strings.Contains(src.record, ":") {
			dst = append(dst, ',')
		}
		dst = append(dst, `"sentences":[`...)
	}
	if len(s.Tokens) > 0 {
		dst = e.jsonSentence(dst, s)
	}
	if src.last {
		return append(dst, "]}\n"...)
	}
	return append(dst, ',')
}

func (e *Encoder) jsonSentence(dst []byte, s *Sentence) []byte {
	dst = append(dst, '{')
	if e.opts.FileNames {
		dst = append(appendJSON(append(dst, `"file":`...), s.File), ',')
	}
	dst = append(dst, `"tokens":[`...)
	rule := newRuler(&s.source)
	for i := range s.Tokens {
		t := &s.Tokens[i]
		dst = appendJSON(append(dst, `{"text":`...), t.Text)
		if e.has[UPOS] && t.UPOS != "" {
			dst = appendJSON(append(dst, `,"upos":`...), t.UPOS)
		}
		if e.has[XPOS] && t.XPOS != "" {
			dst = appendJSON(append(dst, `,"xpos":`...), t.XPOS)
		}
		if e.opts.Lemmas && t.Lemma != "" {
			dst = appendJSON(append(dst, `,"lemma":`...), t.Lemma)
		}
		if e.has[Feats] && t.Feats != "" {
			dst = appendJSON(append(dst, `,"feats":`...), t.Feats)
		}
		if start, end, ok := s.source.span(t); ok {
			dst = appendInt(append(dst, `,"start":`...), rule.measure(start))
			dst = appendInt(append(dst, `,"end":`...), rule.measure(end))
		}
		if estimated(s) {
			dst = e.jsonBelief(dst, s, i)
		}
		dst = append(dst, '}', ',')
	}
	dst = closeArray(dst)
	if len(s.Readings) > 0 && len(s.Tokens) > 0 {
		dst = e.jsonReadings(dst, s)
	}
	return append(dst, '}')
}

func (e *Encoder) jsonBelief(dst []byte, s *Sentence, i int) []byte {
	confidence, others := e.belief(s, i, make([]weighted, 0, 8))
	dst = appendProbability(append(dst, `,"confidence":`...), confidence)
	dst = append(dst, `,"alternatives":[`...)
	for _, w := range others {
		dst = appendJSON(append(dst, `{"tag":`...), w.tag)
		dst = append(appendProbability(append(dst, `,"probability":`...), w.probability), '}', ',')
	}
	return strconv.AppendBool(append(closeArray(dst), `,"unknown":`...), s.Estimates[i].Unknown)
}

func (e *Encoder) jsonReadings(dst []byte, s *Sentence) []byte {
	dst = append(dst, `,"nbest":[`...)
	for _, r := range e.readings(s, false) {
		dst = appendSmall(append(dst, `{"probability":`...), r.Probability)
		for set := UPOS; set <= Feats; set++ {
			if !e.has[set] || set == Feats && !slices.ContainsFunc(r.Tags, func(t Tags) bool { return t.Feats != "" }) {
				continue
			}
			dst = append(appendJSON(append(dst, ','), set.String()), ':', '[')
			for i := range r.Tags {
				dst = append(appendJSON(dst, r.Tags[i].In(set)), ',')
			}
			dst = closeArray(dst)
		}
		dst = append(dst, '}', ',')
	}
	return closeArray(dst)
}

// closeArray ends an array whose every element is followed by a comma.
func closeArray(dst []byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, ']')
}

// appendJSON appends s as a JSON string. encoding/json would allocate.
func appendJSON(dst []byte, s string) []byte {
	dst = append(dst, '"')
	if out, classes := appendPlain(dst, s); classes&(unusual|quoting) == 0 {
		return append(out, '"')
	}
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029': // some readers end lines at these
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return append(dst, '"')
}
