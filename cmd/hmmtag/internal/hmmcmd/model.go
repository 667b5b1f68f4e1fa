package hmmcmd

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/hmm"
)

// A namedModel is a model with names for its states and symbols.
type namedModel struct {
	*hmm.Model
	states, symbols alphabet
}

// An alphabet numbers the names of states or of symbols. Composed and
// decomposed spellings are the same name.
type alphabet struct {
	kind    string // "state" or "symbol"
	source  string // the model file; without one, the alphabet takes in new names
	names   []string
	numbers map[string]int32
}

func newAlphabet(kind string) alphabet { return alphabet{kind: kind, numbers: map[string]int32{}} }

func (a *alphabet) number(name []byte) (int32, error) {
	if n, ok := a.numbers[string(name)]; ok {
		return n, nil
	}
	if n, ok := a.numbers[string(norm.NFC.Bytes(name))]; ok {
		return n, nil
	}
	if a.source == "" {
		return int32(len(a.names)), a.add(string(name))
	}
	hint := ""
	if bytes.ContainsAny(name, ",;") {
		hint = "; separate symbols with spaces"
	}
	return 0, fmt.Errorf("%s %.40q is not in %s%s", a.kind, name, a.source, hint)
}

func (a *alphabet) add(name string) error {
	key := norm.NFC.String(name)
	_, repeated := a.numbers[key]
	switch {
	case repeated:
		return fmt.Errorf("%s %.40q is listed twice", a.kind, name)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%s %.40q is not UTF-8 text", a.kind, name)
	case name == "" || strings.ContainsFunc(name, isGap):
		return fmt.Errorf("%s %.40q must be one word, since spaces separate the words of a sequence", a.kind, name)
	}
	a.numbers[key] = int32(len(a.names))
	a.names = append(a.names, name)
	return nil
}

// A jsonName is a string, or a number such as the face of a die.
type jsonName string

func (n *jsonName) UnmarshalJSON(data []byte) error {
	if _, err := strconv.ParseFloat(string(data), 64); err == nil {
		*n = jsonName(data)
	} else if json.Unmarshal(data, (*string)(n)) != nil {
		return fmt.Errorf("%.40s is not the name of a state or symbol", data)
	}
	return nil
}

func readNamedModel(path string) (*namedModel, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(withoutBOM(f))
	if err != nil {
		return nil, err
	}
	var file struct {
		States, Symbols []jsonName
		hmm.Params
	}
	if !utf8.Valid(data) {
		return nil, fmt.Errorf("%s: not a JSON model in UTF-8", path)
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, explainJSON(path, data, err)
	}
	m, err := newNamedModel(file.States, file.Symbols, file.Params)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	m.states.source, m.symbols.source = path, path
	return m, nil
}

// explainJSON gives an error its line, and takes Go's types out of it.
func explainJSON(path string, data []byte, err error) error {
	at := func(offset int64) place { return place{path, 1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n"))} }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%v: not valid JSON: %w", at(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := strings.ToLower(e.Field[strings.LastIndexByte(e.Field, '.')+1:])
		shape := "a list of rows of numbers"
		switch field {
		case "":
			field, shape = "a model", "an object"
		case "states", "symbols":
			shape = "a list of names"
		case "initial":
			shape = "a list of numbers"
		}
		return fmt.Errorf("%v: %s must be %s, but has a JSON %s", at(e.Offset), field, shape, e.Value)
	}
	return fmt.Errorf("%s: %w", path, err)
}

func newNamedModel(states, symbols []jsonName, p hmm.Params) (*namedModel, error) {
	keys := []string{"states", "symbols", "initial", "transition", "emission"}
	for k, size := range []int{len(states), len(symbols), len(p.Initial), len(p.Transition), len(p.Emission)} {
		if size == 0 {
			return nil, fmt.Errorf("%q is missing or empty", keys[k])
		}
	}
	m := &namedModel{states: newAlphabet("state"), symbols: newAlphabet("symbol")}
	for k, a := range []*alphabet{&m.states, &m.symbols} {
		for _, name := range [][]jsonName{states, symbols}[k] {
			if err := a.add(string(name)); err != nil {
				return nil, err
			}
		}
	}

	var err error
	switch {
	case len(p.Initial) != len(states):
		err = fmt.Errorf("initial: has %d numbers for %d states", len(p.Initial), len(states))
	case len(p.Emission[0]) != len(symbols):
		err = &hmm.RowError{Part: hmm.Emission, Err: fmt.Errorf("has %d numbers for %d symbols", len(p.Emission[0]), len(symbols))}
	default:
		m.Model, err = hmm.New(p)
	}
	if e, ok := errors.AsType[*hmm.RowError](err); ok && e.Part != hmm.Initial {
		err = fmt.Errorf("%v row %d (state %q): %w", e.Part, e.Row+1, states[e.Row], e.Err)
	}
	return m, err
}

// marshal returns the model as JSON, with a line for each row.
func (m *namedModel) marshal() ([]byte, error) {
	var buf bytes.Buffer
	var err error
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	put := func(before string, value any) {
		buf.WriteString(before)
		err = errors.Join(err, encoder.Encode(value))
		buf.Truncate(buf.Len() - len("\n"))
	}
	putRows := func(before string, rows [][]float64) {
		for _, row := range rows {
			put(before+"\n    ", row)
			before = ","
		}
	}
	p := m.Params()
	put("{\n  \"states\": ", m.states.names)
	put(",\n  \"symbols\": ", m.symbols.names)
	put(",\n  \"initial\": ", p.Initial)
	putRows(",\n  \"transition\": [", p.Transition)
	putRows("\n  ],\n  \"emission\": [", p.Emission)
	buf.WriteString("\n  ]\n}\n")
	return buf.Bytes(), err
}
