package flags

import (
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

// English is the name of the default model.
const English = "en"

// LoadModel returns a built-in model, or the one in a file.
func LoadModel(name string) (*tagger.Model, error) { return models.Load(name) }

// IsModel reports whether the file at path is a tagging model.
func IsModel(path string) bool {
	_, err := tagger.Load(path)
	return err == nil
}
