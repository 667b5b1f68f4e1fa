package corpus

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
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
		dst = append(emit.JSON(append(dst, `"file":`...), s.File), ',')
	}
	dst = append(dst, `"tokens":[`...)
	rule := newRuler(&s.source)
	for i := range s.Tokens {
		t := &s.Tokens[i]
		dst = emit.JSON(append(dst, `{"text":`...), t.Text)
		if e.has[UPOS] && t.UPOS != "" {
			dst = emit.JSON(append(dst, `,"upos":`...), t.UPOS)
		}
		if e.has[XPOS] && t.XPOS != "" {
			dst = emit.JSON(append(dst, `,"xpos":`...), t.XPOS)
		}
		if e.opts.Lemmas && t.Lemma != "" {
			dst = emit.JSON(append(dst, `,"lemma":`...), t.Lemma)
		}
		if e.has[Feats] && t.Feats != "" {
			dst = emit.JSON(append(dst, `,"feats":`...), t.Feats)
		}
		if start, end, ok := s.source.span(t); ok {
			dst = emit.Int(append(dst, `,"start":`...), rule.measure(start))
			dst = emit.Int(append(dst, `,"end":`...), rule.measure(end))
		}
		if estimated(s) {
			dst = e.jsonBelief(dst, s, i)
		}
		dst = append(dst, '}', ',')
	}
	dst = emit.CloseArray(dst)
	if len(s.Readings) > 0 && len(s.Tokens) > 0 {
		dst = e.jsonReadings(dst, s)
	}
	return append(dst, '}')
}

func (e *Encoder) jsonBelief(dst []byte, s *Sentence, i int) []byte {
	confidence, others := e.belief(s, i, make([]weighted, 0, 8))
	dst = emit.Probability(append(dst, `,"confidence":`...), confidence)
	dst = append(dst, `,"alternatives":[`...)
	for _, w := range others {
		dst = emit.JSON(append(dst, `{"tag":`...), w.tag)
		dst = append(emit.Probability(append(dst, `,"probability":`...), w.probability), '}', ',')
	}
	return strconv.AppendBool(append(emit.CloseArray(dst), `,"unknown":`...), s.Estimates[i].Unknown)
}

func (e *Encoder) jsonReadings(dst []byte, s *Sentence) []byte {
	dst = append(dst, `,"nbest":[`...)
	for _, r := range e.readings(s, false) {
		dst = emit.SmallProbability(append(dst, `{"probability":`...), r.Probability)
		for set := UPOS; set <= Feats; set++ {
			if !e.has[set] || set == Feats && !slices.ContainsFunc(r.Tags, func(t Tags) bool { return t.Feats != "" }) {
				continue
			}
			dst = append(emit.JSON(append(dst, ','), set.String()), ':', '[')
			for i := range r.Tags {
				dst = append(emit.JSON(dst, r.Tags[i].In(set)), ',')
			}
			dst = emit.CloseArray(dst)
		}
		dst = append(dst, '}', ',')
	}
	return emit.CloseArray(dst)
}
