// Package ru holds the built-in Russian model. The README of package models
// gives its sources and its licence.
package ru

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/embedded"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed ru.model.zst
var file []byte

var model embedded.Model

// Model returns the Russian model.
func Model() *tagger.Model { return model.Decompress(file) }
