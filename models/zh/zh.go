// Package zh holds the built-in Chinese model. The README of package models
// gives its sources and its licence.
package zh

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/embedded"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed zh.model.zst
var file []byte

var model embedded.Model

// Model returns the Chinese model.
func Model() *tagger.Model { return model.Decompress(file) }
