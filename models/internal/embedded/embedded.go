// Package embedded opens the model files that are compiled into a program.
package embedded

import (
	"sync"

	"github.com/hmmtag/hmmtag/tagger"
)

// A Model is decoded when it is first used. Its zero value is ready: if a file
// were named in an initializer, the linker could not drop it when it is unused.
type Model struct {
	once  sync.Once
	model *tagger.Model
}

// Decode returns the model in file, which must be the same in every call.
func (m *Model) Decode(file []byte) *tagger.Model {
	m.once.Do(func() { m.model = tagger.MustDecode(file) })
	return m.model
}
