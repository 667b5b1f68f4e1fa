package corpus

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
)

// jsonl appends a sentence as JSONL or as Arrays.
func (e *Encoder) jsonl(dst []byte, s *Sentence, at *Place) []byte {
	src, arrays := &s.source, e.opts.Format == Arrays
	sentence := e.jsonSentence
	if arrays {
		sentence = e.jsonArrays
	}
	switch {
	case !e.opts.Records || src.record == nil:
		if len(s.Tokens) == 0 && !isEmptyLine(s) {
			return dst
		}
		if dst = sentence(dst, s); dst[len(dst)-1] == ',' { // the next piece goes on
			return dst
		}
		return append(dst, '\n')
	case src.format == JSONL && src.record.json == "":
		return append(dst, '\n')
	case src.first && arrays:
		dst = append(dst, '[')
	case src.first:
		dst = append(src.record.appendJSON(dst), `"sentences":[`...)
	}
	if len(s.Tokens) > 0 {
		if at.inRecord {
			dst = append(dst, ',')
		}
		dst = sentence(dst, s)
	}
	if src.last && arrays {
		return append(dst, "]\n"...)
	} else if src.last {
		return append(dst, "]}\n"...)
	}
	return dst
}

// appendJSON appends the record as an object that is open for one more member.
func (rec *record) appendJSON(dst []byte) []byte {
	if rec.json != "" {
		if dst = append(dst, rec.json...); strings.Contains(rec.json, ":") {
			dst = append(dst, ',')
		}
		return dst
	}
	dst = append(dst, '{')
	taken := append(make([]string, 0, 8), "sentences")
	member := func(name, value string) {
		taken = append(taken, freeName(name, taken))
		dst = append(emit.JSON(append(emit.JSON(dst, taken[len(taken)-1]), ':'), value), ',')
	}
	for k, name := range rec.names {
		member(name, rec.values[k])
	}
	member(rec.column, rec.text)
	return dst
}

// jsonArrays appends the words of s, their UPOS, XPOS, lemmas and features, their
// starts and their ends, as seven arrays in one.
func (e *Encoder) jsonArrays(dst []byte, s *Sentence) []byte {
	cell := func(dst []byte, value string) []byte {
		if value == "" {
			return append(dst, "null"...)
		}
		return emit.JSON(dst, value)
	}
	r := e.newRow(s, new(Place), cell, ',')
	dst = append(dst, '[')
	for k, c := range [...]Column{ColumnWord, ColumnUPOS, ColumnXPOS, ColumnLemma, ColumnFeats, ColumnStart, ColumnEnd} {
		shown := [...]bool{true, e.has[UPOS], e.has[XPOS], e.opts.Lemmas, e.has[Feats], true, true}[k]
		dst = append(dst, '[')
		for r.i = range s.Tokens {
			if shown {
				dst = append(r.value(dst, c), ',')
			} else {
				dst = append(dst, "null,"...)
			}
		}
		dst = append(emit.CloseArray(dst), ',')
	}
	return emit.CloseArray(dst)
}

// jsonSentence appends s as an object. The pieces of a long sentence share one,
// unless each has its readings.
func (e *Encoder) jsonSentence(dst []byte, s *Sentence) []byte {
	whole := len(s.Readings) > 0
	if whole || !s.source.continued {
		dst = append(dst, '{')
		if e.opts.FileNames {
			dst = append(emit.JSON(append(dst, `"file":`...), s.File), ',')
		}
		dst = append(dst, `"tokens":[`...)
	}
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
	if !whole && s.source.continues {
		return dst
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
