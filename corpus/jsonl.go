package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/rawjson"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// jsonlSyntax is a JSON object on each line, with raw text or with tokens.
type jsonlSyntax struct{ byLine }

func (jsonlSyntax) parse(b *Batch) error {
	number := b.block.Line
	for _, line := range scan.Lines(b.text) {
		before := len(b.cutter.sentences)
		record, err := b.jsonRecord(strings.TrimSpace(line))
		if err != nil {
			return &ParseError{b.block.opts.Name, number, err}
		}
		if len(b.cutter.sentences) == before {
			b.cutter.closeSentence()
		}
		added := b.cutter.sentences[before:]
		for i := range added {
			s := &added[i]
			s.Line, s.NewDoc = number, i == 0
			s.source.format, s.source.record = JSONL, record
			s.source.first, s.source.last = i == 0, i == len(added)-1
		}
		number++
	}
	return nil
}

// jsonRecord adds the sentences of a record. It returns the record without its
// closing brace and without any earlier "sentences".
func (b *Batch) jsonRecord(line string) (string, error) {
	if line == "" {
		return "", nil
	}
	if err := rawjson.CheckObject(line); err != nil {
		return "", err
	}
	o := b.block.opts
	field := cmp.Or(o.Field, "text")
	record := line[:len(line)-1]
	var text, sentences, tokens string
	for m := range rawjson.Members(line) {
		switch m.Name {
		case field:
			text = m.Value
		case "sentences":
			sentences, record = m.Value, rawjson.Without(line, m)
		case "tokens":
			tokens = m.Value
		}
	}
	if text == "" && o.Field == "" || o.Tags != NoTags {
		switch {
		case rawjson.FirstElement(sentences) == '{':
			return record, b.jsonSentences(slices.Collect(rawjson.Elements(sentences)))
		case rawjson.FirstElement(tokens) == '{', rawjson.FirstElement(tokens) == '"', rawjson.FirstElement(tokens) == ']' && text == "":
			return record, b.jsonSentences([]string{line})
		}
	}
	switch {
	case text == "":
		return "", fmt.Errorf("%w: it has no %q", ErrField, field)
	case text == "null":
		return record, nil
	case text[0] != '"':
		return "", fmt.Errorf("%w: its %q is not a string", ErrField, field)
	case o.Tokenizer == nil:
		return "", ErrRawText
	}
	text = rawjson.Unquote(text)
	b.cutter.cut(o.Tokenizer.Sentences, &scan.Cursor{Text: text}, len(text), true)
	return record, nil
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
	added := b.cutter.cut(t.replay, &scan.Cursor{Text: string(t.text)}, len(t.text), true)
	for i := range added {
		added[i].OneColumn = t.oneColumn
	}
	return nil
}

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
