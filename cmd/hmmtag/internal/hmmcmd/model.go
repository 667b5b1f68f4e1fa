package hmmcmd

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/hmm"
)

// A model is a named model and the file that it came from.
type model struct {
	*hmm.NamedModel
	path string // if empty, the model takes in each new name that it meets
}

func readModel(path string) (model, error) {
	f, err := os.Open(path)
	if err != nil {
		return model{}, err
	}
	defer f.Close()
	m, err := hmm.ReadJSON(withoutBOM(f))
	if e, ok := errors.AsType[*hmm.LineError](err); ok {
		return model{}, fmt.Errorf("%v: %w", place{path, e.Line}, e.Err)
	} else if _, named := errors.AsType[*os.PathError](err); named {
		return model{}, err
	} else if err != nil {
		return model{}, fmt.Errorf("%s: %w", path, err)
	}
	if m.RoundedRows > 0 {
		console.Notef("%s: scaled %s of rounded numbers to sum to 1", path, console.CountOf(m.RoundedRows, "row"))
	}
	return model{m, path}, nil
}

func (m model) state(name []byte) (int32, error) { return m.number(&m.StateNames, "state", name) }

func (m model) symbol(name []byte) (int32, error) {
	n, err := m.number(&m.SymbolNames, "symbol", name)
	if err == nil || m.path == "" {
		return n, err
	}
	characters := bytes.Split(norm.NFC.Bytes(name), nil)
	if !slices.ContainsFunc(characters, func(c []byte) bool { _, ok := m.SymbolNames.Number(c); return !ok }) {
		return 0, fmt.Errorf("%w, but its characters are; separate symbols with spaces, as in %.40q", err, bytes.Join(characters, []byte(" ")))
	}
	if bytes.ContainsAny(name, ",;") {
		return 0, fmt.Errorf("%w; separate symbols with spaces", err)
	}
	return 0, err
}

func (m model) number(a *hmm.Alphabet, kind string, name []byte) (int32, error) {
	if n, ok := a.Number(name); ok {
		return n, nil
	}
	if m.path != "" {
		return 0, fmt.Errorf("%s %.40q is not in %s", kind, name, m.path)
	}
	n, err := a.Add(string(name))
	if err != nil {
		return 0, fmt.Errorf("%s %w", kind, err)
	}
	return n, nil
}
