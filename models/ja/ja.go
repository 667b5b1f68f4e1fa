// Package ja holds the built-in Japanese model. The README of package models
// gives its sources and its licence.
package ja

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/embedded"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed ja.model.zst
var file []byte

var model embedded.Model

// Model returns the Japanese model.
func Model() *tagger.Model { return model.Decompress(file) }
