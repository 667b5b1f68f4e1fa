package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

// english is the name of the embedded model.
const english = "en"

// loadModel returns the embedded model, or the one in a file.
func loadModel(name string) (*tagger.Model, error) {
	if name == english {
		return models.English(), nil
	}
	m, err := tagger.Load(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`no model file %q; the built-in model is %q, and "hmmtag train" makes others`, name, english)
	}
	return m, err
}

func isModel(path string) bool {
	_, err := tagger.Load(path)
	return err == nil
}
