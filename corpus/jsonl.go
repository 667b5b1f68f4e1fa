package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/rawjson"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// jsonlSyntax is a JSON object on each line, with raw text or with tokens.
type jsonlSyntax struct{}

func (jsonlSyntax) LastEnd(window string) int    { return byLine{}.LastEnd(window) }
func (jsonlSyntax) ForceEnd(string) (int, error) { return 0, nil }
func (jsonlSyntax) firstEnd(window string) int   { return strings.IndexByte(window, '\n') + 1 }

func (jsonlSyntax) parse(b *Batch) error {
	number := b.block.in.Line
	for _, line := range scan.Lines(b.text) {
		rec, tokenized, err := parseRecord(line, number, b.block.opts)
		switch {
		case err != nil:
		case tokenized == nil:
			err = b.addRecord(rec)
		default:
			before := len(b.cutter.sentences)
			err = b.jsonSentences(tokenized)
			b.attach(rec, before, true, true)
		}
		if err != nil {
			return &ParseError{b.block.opts.Name, number, err}
		}
		number++
	}
	return nil
}

func (jsonlSyntax) lift(b *Block) (*record, error) {
	rec, _, err := parseRecord(b.in.Text, b.in.Line, b.opts)
	if err != nil {
		return nil, b.errorAt(0, err)
	}
	return rec, nil
}

var onlyID = []string{"id"}

// parseRecord returns the record on a line, with its text or else with the
// objects that hold its sentences, already cut into words.
func parseRecord(line string, number int, o *ReadOptions) (rec *record, tokenized []string, err error) {
	rec = &record{line: number}
	if line = strings.TrimSpace(line); line == "" {
		return rec, nil, nil
	}
	if err := rawjson.CheckObject(line); err != nil {
		return nil, nil, err
	}
	field := cmp.Or(o.Field, "text")
	rec.json = line[:len(line)-1]
	var text, sentences, tokens string
	for m := range rawjson.Members(line) {
		switch m.Name {
		case field:
			text = m.Value
		case "sentences":
			sentences, rec.json = m.Value, rawjson.Without(line, m)
		case "tokens":
			tokens = m.Value
		case "tags_only":
			rec.tagsOnly = m.Value == "true"
		case "id":
			if rec.names, rec.values = onlyID, []string{m.Value}; m.Value[0] == '"' {
				rec.values[0] = rawjson.Unquote(m.Value)
			}
		}
	}
	if text == "" && o.Field == "" || o.Tags != NoTags {
		switch first := rawjson.FirstElement(tokens); {
		case rawjson.FirstElement(sentences) == '{':
			return rec, slices.Collect(rawjson.Elements(sentences)), nil
		case first == '{', first == '"', first == ']' && text == "":
			return rec, []string{line}, nil
		}
	}
	switch {
	case text == "":
		err = fmt.Errorf("%w: it has no %q", ErrField, field)
	case text[0] == '"':
		rec.text = rawjson.Unquote(text)
	case text != "null":
		err = fmt.Errorf("%w: its %q is not a string", ErrField, field)
	}
	return rec, nil, err
}

// jsonSentences adds sentences that are already cut into words. Their offsets
// refer to the text that the words make when they are written out.
func (b *Batch) jsonSentences(objects []string) error {
	t := &b.json
	*t = jsonText{text: t.text[:0], words: t.words[:0], ends: t.ends[:0], afresh: b.block.opts.Tags == NoTags}
	for _, object := range objects {
		if err := t.addSentence(object); err != nil {
			return err
		}
	}
	b.cutter.marked = true
	added := b.cutter.cut(t.replay, &scan.Cursor{Text: string(t.text)}, len(t.text), true)
	for i := range added {
		added[i].OneColumn = t.oneColumn
	}
	return nil
}

// Words that a record lists are all held at once, unlike those of its running text.
const maxRecordWords = 250_000

// A jsonText collects the words of a record, and the text that they make.
type jsonText struct {
	text      []byte
	words     []Token
	ends      []int  // of the sentences, in words
	lastEnd   string // the "end" of the last word, as written
	oneColumn bool
	afresh    bool // the tags are about to be replaced, so any value will do
}

// addSentence reads a sentence as a Writer writes it, or a list of words with
// lists of tags beside it.
func (t *jsonText) addSentence(object string) error {
	first := len(t.words)
	var lists []rawjson.Member
	t.lastEnd = ""
	for m := range rawjson.Members(object) {
		if m.Name != "tokens" {
			lists = append(lists, m)
			continue
		}
		for token := range rawjson.Elements(m.Value) {
			if err := t.addWord(token); err != nil {
				return err
			}
		}
	}
	words := t.words[first:]
	for _, m := range lists {
		if tagField(new(Token), m.Name) == nil || rawjson.FirstElement(m.Value) == 0 {
			continue
		}
		tags := slices.Collect(rawjson.Elements(m.Value))
		if len(tags) != len(words) {
			return fmt.Errorf("the record has %d words and %d tags", len(words), len(tags))
		}
		for i, tag := range tags {
			if err := t.setTag(&words[i], m.Name, tag); err != nil {
				return err
			}
		}
	}
	t.ends = append(t.ends, len(t.words))
	return nil
}

func (t *jsonText) addWord(token string) error {
	if len(t.words) == maxRecordWords {
		return errors.New("the record lists more words than the limit of 250,000; give each sentence a line")
	}
	var word Token
	text, start, end := token, "", ""
	for m := range rawjson.Members(token) {
		switch m.Name {
		case "text", "word", "form":
			text = m.Value
		case "start":
			start = m.Value
		case "end":
			end = m.Value
		default:
			if err := t.setTag(&word, m.Name, m.Value); err != nil {
				return err
			}
		}
	}
	if text[0] != '"' || scan.IsBlank(rawjson.Unquote(text)) {
		return errors.New(`a token has no "text"`)
	}
	if len(t.text) > 0 && (start == "" || start != t.lastEnd) {
		t.text = append(t.text, ' ')
	}
	word.Start = len(t.text)
	t.text = append(t.text, strings.TrimSpace(rawjson.Unquote(text))...)
	word.End = len(t.text)
	t.words, t.lastEnd = append(t.words, word), end
	return nil
}

// tagField returns where a member of the given name belongs, or nil.
func tagField(tags *Token, name string) *string {
	switch name {
	case "upos":
		return &tags.UPOS
	case "xpos", "tag", "tags", "pos", "pos_tags":
		return &tags.XPOS
	case "feats":
		return &tags.Feats
	case "lemma", "lemmas":
		return &tags.Lemma
	}
	return nil
}

func (t *jsonText) setTag(tags *Token, name, value string) error {
	field := tagField(tags, name)
	if field == nil || value == "null" || value[0] != '"' && (t.afresh || field == &tags.Lemma) {
		return nil
	}
	if value[0] != '"' {
		return fmt.Errorf("%q holds %.20s, which is not the name of a tag", name, value)
	}
	if vague := field == &tags.XPOS && name != "xpos"; !vague || *field == "" {
		*field, t.oneColumn = tagOf(rawjson.Unquote(value)), t.oneColumn || vague && tags.UPOS == ""
	}
	return nil
}

// replay gives the words to a Cutter, as a tokenizer would.
func (t *jsonText) replay(c *Cutter, _ string) {
	from := 0
	for _, end := range t.ends {
		for _, word := range t.words[from:end] {
			c.Word(word.Start, word.End)
			added := &c.tokens[len(c.tokens)-1]
			added.Tags, added.Lemma = word.Tags, word.Lemma
		}
		c.EndSentence()
		from = end
	}
}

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
