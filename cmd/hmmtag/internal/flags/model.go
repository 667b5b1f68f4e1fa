package flags

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

// English is the name of the embedded model.
const English = "en"

// LoadModel returns the embedded model, or the one in a file.
func LoadModel(name string) (*tagger.Model, error) {
	if name == English {
		return models.English(), nil
	}
	m, err := tagger.Load(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`no model file %q; the built-in model is %q, and "hmmtag train" makes others`, name, English)
	}
	return m, err
}

// IsModel reports whether the file at path is a tagging model.
func IsModel(path string) bool {
	_, err := tagger.Load(path)
	return err == nil
}
