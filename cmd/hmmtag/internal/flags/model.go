package flags

import (
	"github.com/hmmtag/hmmtag/tagger"
)

// English is the name of the default model.
const English = "en"

// IsModel reports whether the file at path is a tagging model.
func IsModel(path string) bool {
	_, err := tagger.Load(path)
	return err == nil
}
