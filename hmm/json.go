package hmm

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A NamedModel is a model with names for its states and symbols. Its JSON form
// is an object with the keys states, symbols, initial, transition and emission.
type NamedModel struct {
	*Model
	StateNames, SymbolNames Alphabet

	// RoundedRows counts the rows that [ReadJSON] scaled to sum to 1.
	RoundedRows int
}

// An Alphabet numbers names from 0. Composed and decomposed Unicode spellings
// are the same name. The zero value is an empty Alphabet.
type Alphabet struct {
	names   []string
	numbers map[string]int32
}

// Len returns the number of names.
func (a *Alphabet) Len() int { return len(a.names) }

// Name returns the name that has number n.
func (a *Alphabet) Name(n int32) string { return a.names[n] }

// Number returns the number of a name, and whether it has one.
func (a *Alphabet) Number(name []byte) (n int32, ok bool) {
	if n, ok = a.numbers[string(name)]; !ok {
		n, ok = a.numbers[string(norm.NFC.Bytes(name))]
	}
	return n, ok
}

// Add gives the next number to a new name, which must be one word of text.
func (a *Alphabet) Add(name string) (int32, error) {
	key := norm.NFC.String(name)
	_, repeated := a.numbers[key]
	switch {
	case repeated:
		return 0, fmt.Errorf("%.40q is listed twice", name)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return 0, fmt.Errorf("%.40q is not UTF-8 text", name)
	case name == "" || strings.ContainsFunc(name, unicode.IsSpace) || strings.ContainsRune(name, '\ufeff'):
		return 0, fmt.Errorf("%.40q must be one word, since spaces separate the words of a sequence", name)
	case a.numbers == nil:
		a.numbers = map[string]int32{}
	}
	n := int32(len(a.names))
	a.numbers[key], a.names = n, append(a.names, name)
	return n, nil
}

// The limits of the JSON form. A probability is written in at most 25 bytes.
const (
	maxJSONCells = 1 << 24
	maxJSONBytes = 512 << 20
)

// CheckJSONSize returns an error if a model of this size would have over 2^24
// transition and emission probabilities, which is too many for the JSON form.
func CheckJSONSize(states, symbols int) error { return checkSize(states, symbols, maxJSONCells) }

// A LineError says which line of a JSON model is at fault.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// A jsonName is a string, or a number such as the face of a die.
type jsonName string

func (n *jsonName) UnmarshalJSON(data []byte) error {
	if _, err := strconv.ParseFloat(string(data), 64); err == nil {
		*n = jsonName(data)
	} else if json.Unmarshal(data, (*string)(n)) != nil {
		return fmt.Errorf("%.40q is not the name of a state or symbol", data)
	}
	return nil
}

// ReadJSON reads a model of at most 512 MiB, in UTF-8. A row that misses 1 only
// by rounding, such as 0.33 0.33 0.33, is scaled to sum to 1.
func ReadJSON(r io.Reader) (*NamedModel, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxJSONBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxJSONBytes || bytes.Count(data, []byte(",")) > 2*maxJSONCells:
		return nil, fmt.Errorf("a model can have at most %d MiB and %d probabilities", maxJSONBytes>>20, maxJSONCells)
	case !utf8.Valid(data):
		return nil, errors.New("not a JSON model in UTF-8")
	}
	var file struct {
		States, Symbols []jsonName
		Params
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, explainJSON(data, err)
	}
	return newNamedModel(file.States, file.Symbols, file.Params)
}

// explainJSON gives an error its line, and takes Go's types out of it.
func explainJSON(data []byte, err error) error {
	at := func(offset int64, err error) error {
		return &LineError{1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n")), err}
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return at(e.Offset, fmt.Errorf("not valid JSON: %w", err))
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
		return at(e.Offset, fmt.Errorf("%s must be %s, but has a JSON %s", field, shape, e.Value))
	}
	return err
}

func newNamedModel(states, symbols []jsonName, p Params) (m *NamedModel, err error) {
	if k := slices.Index([]int{len(states), len(symbols), len(p.Initial), len(p.Transition), len(p.Emission)}, 0); k >= 0 {
		return nil, fmt.Errorf("%q is missing or empty", []string{"states", "symbols", "initial", "transition", "emission"}[k])
	}
	if err := CheckJSONSize(len(states), len(symbols)); err != nil {
		return nil, err
	}
	m = new(NamedModel)
	if err := cmp.Or(m.StateNames.addAll("state", states), m.SymbolNames.addAll("symbol", symbols)); err != nil {
		return nil, err
	}
	for _, rows := range p.tables() {
		for _, row := range rows {
			if isRounded(row) && normalize(row) {
				m.RoundedRows++
			}
		}
	}
	switch {
	case len(p.Initial) != len(states):
		err = fmt.Errorf("initial: has %d numbers for %d states", len(p.Initial), len(states))
	case len(p.Emission[0]) != len(symbols):
		err = &RowError{Part: Emission, Err: fmt.Errorf("has %d numbers for %d symbols", len(p.Emission[0]), len(symbols))}
	default:
		if m.Model, err = New(p); err == nil {
			return m, nil
		}
	}
	if e, ok := errors.AsType[*RowError](err); ok && e.Part != Initial {
		err = fmt.Errorf("%v row %d (state %q): %w", e.Part, e.Row+1, states[e.Row], e.Err)
	}
	return nil, err
}

func (a *Alphabet) addAll(kind string, names []jsonName) error {
	for _, name := range names {
		if _, err := a.Add(string(name)); err != nil {
			return fmt.Errorf("%s %w", kind, err)
		}
	}
	return nil
}

// isRounded reports whether a row misses 1 by more than [New] allows, but by no
// more than 0.05 or than rounding explains. Each number but 0 may be off by half
// a unit in the row's last decimal place, which is taken to be the second or later.
func isRounded(row []float64) bool {
	miss := math.Abs(sum(row) - 1)
	if miss <= rowTolerance || slices.Min(row) < 0 || slices.Max(row) > 1 {
		return false
	}
	decimals, numbers := 2, 0.0
	for _, p := range row {
		if p > 0 {
			decimals, numbers = max(decimals, len(strconv.FormatFloat(p, 'f', -1, 64))-len("0.")), numbers+1
		}
	}
	return miss <= min(numbers*math.Pow10(-decimals)/2, 0.05)+1e-12
}

// WriteJSON writes the model with a line for each row. See [CheckJSONSize] for its limit.
func (m *NamedModel) WriteJSON(w io.Writer) error {
	if m.StateNames.Len() != m.States() || m.SymbolNames.Len() != m.Symbols() {
		return errors.New("each state and each symbol needs one name")
	}
	err := CheckJSONSize(m.States(), m.Symbols())
	if err != nil {
		return err
	}
	var line bytes.Buffer
	out, encoder := bufio.NewWriter(w), json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	put := func(before string, value any) {
		line.Reset()
		err = cmp.Or(err, encoder.Encode(value))
		out.WriteString(before)
		out.Write(bytes.TrimSpace(line.Bytes()))
	}
	putRows := func(before string, t table) {
		for row := range slices.Chunk(t.cells, t.width) {
			put(before+"\n    ", row)
			before = ","
		}
	}
	put("{\n  \"states\": ", m.StateNames.names)
	put(",\n  \"symbols\": ", m.SymbolNames.names)
	put(",\n  \"initial\": ", m.tables[Initial].cells)
	putRows(",\n  \"transition\": [", m.tables[Transition])
	putRows("\n  ],\n  \"emission\": [", m.tables[Emission])
	out.WriteString("\n  ]\n}\n")
	return cmp.Or(err, out.Flush())
}
