// Package models holds the models that come with hmmtag. README.md says what
// they were trained on and under which licence they may be used.
package models

import (
	_ "embed"
	"sync"

	"github.com/hmmtag/hmmtag/tagger"
)

//go:generate go run ./internal/build -o en.model

//go:embed en.model
var englishFile []byte

var english = sync.OnceValue(func() *tagger.Model {
	m, err := tagger.Decode(englishFile)
	if err != nil {
		panic("the embedded English model: " + err.Error())
	}
	return m
})

// English returns the English model, which gives each word a Universal
// Dependencies tag (UPOS) and a Penn Treebank tag (XPOS).
func English() *tagger.Model { return english() }
