// Package rawjson finds the parts of a JSON value where they lie, without
// decoding it, so that a record can be given back byte for byte.
package rawjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// CheckObject returns an error unless line is a valid JSON object.
func CheckObject(line string) error {
	if line[0] != '{' {
		return errors.New("the line is not a JSON object")
	}
	if strings.Count(line, "[")+strings.Count(line, "{") > scan.MaxDepth {
		if _, depth := skipValue(line, 0); depth > scan.MaxDepth {
			return scan.ErrDeep
		}
	}
	if data := []byte(line); !json.Valid(data) {
		return fmt.Errorf("the line is not valid JSON: %w", json.Unmarshal(data, new(struct{})))
	}
	return nil
}

// A Member is a name and value in an object.
type Member struct {
	Name, Value string // the value is still JSON
	start, end  int
}

// Members yields the members of a valid JSON value, if it is an object.
func Members(object string) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for start := 1; object[0] == '{'; {
			if start = skipGap(object, start); object[start] != '"' {
				return
			}
			nameEnd := skipString(object, start)
			value := skipGap(object, nameEnd)
			end, _ := skipValue(object, value)
			if !yield(Member{Unquote(object[start:nameEnd]), strings.TrimSpace(object[value:end]), start, end}) {
				return
			}
			start = end
		}
	}
}

// Elements yields the elements of a valid JSON value, if it is an array.
func Elements(array string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 1; array[0] == '['; {
			if start = skipGap(array, start); array[start] == ']' {
				return
			}
			end, _ := skipValue(array, start)
			if !yield(strings.TrimSpace(array[start:end])) {
				return
			}
			start = end
		}
	}
}

// skipGap returns the offset of the next name, value or closing bracket.
func skipGap(text string, at int) int {
	for text[at] <= ' ' || text[at] == ',' || text[at] == ':' {
		at++
	}
	return at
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
	for at++; at < len(text); at++ {
		switch text[at] {
		case '"':
			return at + 1
		case '\\':
			at++
		}
	}
	return len(text)
}

// Unquote returns the text of a valid JSON string.
func Unquote(quoted string) string {
	s := quoted[1 : len(quoted)-1]
	if strings.Contains(s, `\`) {
		var decoded string
		_ = json.Unmarshal([]byte(quoted), &decoded) // the record is known to be valid
		return decoded
	}
	return s
}

// Without returns an object without m and without its closing brace.
func Without(object string, m Member) string {
	before, after := strings.TrimRight(object[:m.start], " \t\r"), object[m.end:len(object)-1]
	if before == "{" {
		return before + strings.TrimPrefix(after, ",")
	}
	return strings.TrimSuffix(before, ",") + after
}

// FirstElement returns the first byte inside an array, or 0 for another value.
func FirstElement(value string) byte {
	if !strings.HasPrefix(value, "[") {
		return 0
	}
	return strings.TrimSpace(value[1:])[0]
}
