package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
)

func checkObject(line string) error {
	if line[0] != '{' {
		return errors.New("the line is not a JSON object")
	}
	if strings.Count(line, "[")+strings.Count(line, "{") > MaxDepth {
		if _, depth := skipValue(line, 0); depth > MaxDepth {
			return errDeep
		}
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

// members yields the members of a valid JSON value, if it is an object.
func members(object string) iter.Seq[member] {
	return func(yield func(member) bool) {
		for start := 1; object[0] == '{'; {
			if start = skipGap(object, start); object[start] != '"' {
				return
			}
			nameEnd := skipString(object, start)
			value := skipGap(object, nameEnd)
			end, _ := skipValue(object, value)
			if !yield(member{unquoteJSON(object[start:nameEnd]), strings.TrimSpace(object[value:end]), start, end}) {
				return
			}
			start = end
		}
	}
}

// elements yields the elements of a valid JSON value, if it is an array.
func elements(array string) iter.Seq[string] {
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
