// Package models finds the models that come with hmmtag by name. Each also has
// a package of its own, such as models/zh. A program links only the models that
// it can reach: one for [English], and all for [Builtins] or [Load].
//
// README.md says what they were trained on and under which licence they may be used.
package models

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/hmmtag/hmmtag/models/de"
	"github.com/hmmtag/hmmtag/models/en"
	"github.com/hmmtag/hmmtag/models/es"
	"github.com/hmmtag/hmmtag/models/fr"
	"github.com/hmmtag/hmmtag/models/ja"
	"github.com/hmmtag/hmmtag/models/pt"
	"github.com/hmmtag/hmmtag/models/ru"
	"github.com/hmmtag/hmmtag/models/zh"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:generate go run ./internal/build
//go:generate go run ./internal/build -common internal/language/common.txt

// English returns the English model, which gives each word a Universal
// Dependencies tag (UPOS) and a Penn Treebank tag (XPOS).
func English() *tagger.Model { return en.Model() }

// A Builtin is a model that comes with hmmtag.
type Builtin struct {
	Name     string // the language's ISO 639-1 code
	Language string // its name in English
	Model    func() *tagger.Model
}

// Builtins lists the built-in models, English first. It loads none of them.
func Builtins() []Builtin {
	return []Builtin{
		{"en", "English", en.Model},
		{"zh", "Chinese", zh.Model},
		{"ja", "Japanese", ja.Model},
		{"de", "German", de.Model},
		{"es", "Spanish", es.Model},
		{"fr", "French", fr.Model},
		{"pt", "Portuguese", pt.Model},
		{"ru", "Russian", ru.Model},
	}
}

// Find returns the built-in model of the given name, if there is one.
func Find(name string) (Builtin, bool) {
	for _, b := range Builtins() {
		if b.Name == name {
			return b, true
		}
	}
	return Builtin{}, false
}

// Load returns the built-in model of the given name, or else reads the file of
// that name. A file that is named like a built-in model needs a path: "./de".
func Load(name string) (*tagger.Model, error) {
	if b, ok := Find(name); ok {
		return b.Model(), nil
	}
	m, err := tagger.Load(name)
	if errors.Is(err, fs.ErrNotExist) {
		var names []string
		for _, b := range Builtins() {
			names = append(names, b.Name)
		}
		return nil, fmt.Errorf("no model %q: %w, and the built-in models are %s", name, fs.ErrNotExist, strings.Join(names, ", "))
	}
	return m, err
}
