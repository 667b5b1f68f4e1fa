// Package de holds the built-in German model. The README of package models
// gives its sources and its licence.
package de

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/embedded"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed de.model.zst
var file []byte

var model embedded.Model

// Model returns the German model.
func Model() *tagger.Model { return model.Decompress(file) }
