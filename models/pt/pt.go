// Package pt holds the built-in Portuguese model. The README of package models
// gives its sources and its licence.
package pt

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/embedded"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed pt.model.zst
var file []byte

var model embedded.Model

// Model returns the Portuguese model.
func Model() *tagger.Model { return model.Decompress(file) }
