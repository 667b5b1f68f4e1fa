// Package en holds the built-in English model. The README of package models
// gives its sources and its licence.
package en

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/embedded"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed en.model
var file []byte

var model embedded.Model

// Model returns the English model.
func Model() *tagger.Model { return model.Decode(file) }
