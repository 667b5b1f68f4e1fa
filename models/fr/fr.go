// Package fr holds the built-in French model. The README of package models
// gives its sources and its licence.
package fr

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/embedded"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed fr.model.zst
var file []byte

var model embedded.Model

// Model returns the French model.
func Model() *tagger.Model { return model.Decompress(file) }
