// Package es holds the built-in Spanish model. The README of package models
// gives its sources and its licence.
package es

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/embedded"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed es.model.zst
var file []byte

var model embedded.Model

// Model returns the Spanish model.
func Model() *tagger.Model { return model.Decompress(file) }
