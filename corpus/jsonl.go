package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
)

// jsonlSyntax is a JSON object on each line, with raw text or with tokens.
type jsonlSyntax struct{ byLine }

func (jsonlSyntax) parse(b *Batch) error {
	number := b.block.line
	for _, line := range linesOf(b.text) {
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
	if err := checkObject(line); err != nil {
		return "", err
	}
	o := b.block.opts
	field := cmp.Or(o.Field, "text")
	record := line[:len(line)-1]
	var text, sentences, tokens string
	for m := range members(line) {
		switch m.name {
		case field:
			text = m.value
		case "sentences":
			sentences, record = m.value, withoutMember(line, m)
		case "tokens":
			tokens = m.value
		}
	}
	if text == "" && o.Field == "" || o.Tags != NoTags {
		switch {
		case firstElement(sentences) == '{':
			return record, b.jsonSentences(sentences)
		case firstElement(tokens) == '{', firstElement(tokens) == '"', firstElement(tokens) == ']' && text == "":
			return record, b.jsonSentences("[" + line + "]")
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
	text = unquoteJSON(text)
	b.cutter.cut(o.Tokenizer.Sentences, &cursor{text: text}, len(text), true)
	return record, nil
}

// A jsonSentence is a sentence as a Writer writes it, or a list of words with
// lists of tags beside it.
type jsonSentence struct {
	Tokens                []jsonToken
	UPOS, XPOS, Tags, POS []string
	POSTags               []string `json:"pos_tags"`
}

type jsonToken struct {
	Text, Word, Form string
	Tags
	Tag, POS   string
	Start, End json.RawMessage // only to see whether two words touch
}

// UnmarshalJSON takes a bare string for a word with no tags.
func (t *jsonToken) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &t.Text)
	}
	type object jsonToken
	return json.Unmarshal(data, (*object)(t))
}

// spread gives each token its tags from the lists.
func (s *jsonSentence) spread() error {
	for field, list := range [][]string{s.UPOS, s.XPOS, s.Tags, s.POS, s.POSTags} {
		if list != nil && len(list) != len(s.Tokens) {
			return fmt.Errorf("the record has %d words and %d tags", len(s.Tokens), len(list))
		}
		for i, tag := range list {
			t := &s.Tokens[i]
			*[]*string{&t.UPOS, &t.XPOS, &t.Tag, &t.POS, &t.POS}[field] = tag
		}
	}
	return nil
}

// jsonSentences adds sentences that are already cut into words. Their offsets
// refer to the text that the words make when they are written out.
func (b *Batch) jsonSentences(array string) error {
	var list []jsonSentence
	if err := json.Unmarshal([]byte(array), &list); err != nil {
		if bad := (*json.UnmarshalTypeError)(nil); errors.As(err, &bad) {
			return fmt.Errorf("%q holds a JSON %s, which is not a word or a tag", strings.ToLower(bad.Field), bad.Value)
		}
		return err
	}
	var text strings.Builder
	var all []Token
	var ends []int
	oneColumn := false
	for _, s := range list {
		if err := s.spread(); err != nil {
			return err
		}
		for i, t := range s.Tokens {
			word := strings.TrimSpace(cmp.Or(t.Text, t.Word, t.Form))
			if word == "" {
				return errors.New(`a token has no "text"`)
			}
			if text.Len() > 0 && (i == 0 || t.Start == nil || !bytes.Equal(t.Start, s.Tokens[i-1].End)) {
				text.WriteByte(' ')
			}
			if tag := cmp.Or(t.POS, t.Tag); tag != "" && t.UPOS == "" && t.XPOS == "" {
				t.XPOS, oneColumn = tag, true
			}
			tags := Tags{tagOf(t.UPOS), tagOf(t.XPOS), tagOf(t.Feats)}
			all = append(all, Token{word, tags, text.Len(), text.Len() + len(word)})
			text.WriteString(word)
		}
		ends = append(ends, len(all))
	}
	replay := func(c *Cutter, _ string) {
		from := 0
		for _, end := range ends {
			for _, t := range all[from:end] {
				c.Word(t.Start, t.End)
				c.tokens[len(c.tokens)-1].Tags = t.Tags
			}
			c.EndSentence()
			from = end
		}
	}
	added := b.cutter.cut(replay, &cursor{text: text.String()}, text.Len(), true)
	for i := range added {
		added[i].OneColumn = oneColumn
	}
	return nil
}

func checkObject(line string) error {
	if line[0] != '{' {
		return errors.New("the line is not a JSON object")
	}
	if _, depth := skipValue(line, 0); depth > MaxDepth {
		return errDeep
	}
	if data := []byte(line); !json.Valid(data) {
		return fmt.Errorf("the line is not valid JSON: %w", json.Unmarshal(data, new(struct{})))
	}
	return nil
}

// A member is a name and value in an object. It is found by hand, and not by
// decoding, so that a record can come back byte for byte.
type member struct {
	name, value string // the value is still JSON
	start, end  int
}

// members yields the members of an object that is valid JSON.
func members(object string) iter.Seq[member] {
	skip := func(at int) int { return len(object) - len(strings.TrimLeft(object[at:], " \t\r,:")) }
	return func(yield func(member) bool) {
		for start := skip(1); object[start] == '"'; {
			nameEnd := skipString(object, start)
			value := skip(nameEnd)
			end, _ := skipValue(object, value)
			if !yield(member{unquoteJSON(object[start:nameEnd]), strings.TrimSpace(object[value:end]), start, end}) {
				return
			}
			start = skip(end)
		}
	}
}

// skipValue returns the end of the value at text[at], and its greatest depth.
func skipValue(text string, at int) (end, deepest int) {
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = skipString(text, at) - 1
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			if depth--; depth < 0 {
				return at, deepest
			}
		case ',':
			if depth == 0 {
				return at, deepest
			}
		}
	}
	return len(text), deepest
}

// skipString returns the end of the string that opens at text[at].
func skipString(text string, at int) int {
	for {
		n := strings.IndexByte(text[at+1:], '"')
		if n < 0 {
			return len(text)
		}
		at += 1 + n
		if backslashes := at - len(strings.TrimRight(text[:at], `\`)); backslashes%2 == 0 {
			return at + 1
		}
	}
}

func unquoteJSON(quoted string) string {
	s := quoted[1 : len(quoted)-1]
	if strings.Contains(s, `\`) {
		var decoded string
		_ = json.Unmarshal([]byte(quoted), &decoded) // the record is known to be valid
		return decoded
	}
	return s
}

// withoutMember returns an object without m and without its closing brace.
func withoutMember(object string, m member) string {
	before, after := strings.TrimRight(object[:m.start], " \t\r"), object[m.end:len(object)-1]
	if before == "{" {
		return before + strings.TrimPrefix(after, ",")
	}
	return strings.TrimSuffix(before, ",") + after
}

// firstElement returns the first byte inside an array, or 0 for another value.
func firstElement(value string) byte {
	if !strings.HasPrefix(value, "[") {
		return 0
	}
	return strings.TrimSpace(value[1:])[0]
}
