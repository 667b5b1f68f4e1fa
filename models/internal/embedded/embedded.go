// Package embedded opens the model files that are compiled into a program.
package embedded

import (
	"sync"

	"github.com/klauspost/compress/zstd"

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

// Decompress is Decode for a file in Zstandard's form. That halves a model's share
// of the program, and costs about 2 ms at the start for each unpacked megabyte.
func (m *Model) Decompress(file []byte) *tagger.Model {
	m.once.Do(func() {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)) // the option is valid
		defer decoder.Close()
		data, err := decoder.DecodeAll(file, nil)
		if err != nil {
			panic("models: " + err.Error())
		}
		m.model = tagger.MustDecode(data)
	})
	return m.model
}
