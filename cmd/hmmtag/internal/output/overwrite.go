package output

import (
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
)

// RefuseOverwrite fails if writing to path would replace one of the inputs, or
// one of the other files that the command reads, by whatever name or link.
func RefuseOverwrite(path string, inputs []input.File, others ...string) error {
	info, _ := os.Stat(path) // a file that is not there cannot be overwritten
	return Protect(inputs, others).Check(path, info)
}

// A Protected holds the files that a command reads. They are grouped by size, so
// that a folder of outputs can be checked against a folder of inputs.
type Protected map[int64][]fs.FileInfo

// Protect returns the inputs and the other files that a command reads.
func Protect(inputs []input.File, others []string) Protected {
	p := Protected{}
	add := func(info fs.FileInfo) {
		if info != nil && info.Mode().IsRegular() {
			p[info.Size()] = append(p[info.Size()], info)
		}
	}
	for _, in := range inputs {
		add(in.Info)
	}
	for _, path := range others {
		info, _ := os.Stat(path) // it may be the name of an embedded model
		add(info)
	}
	return p
}

// Check fails if output, which is nil if there is none yet, is one of p.
func (p Protected) Check(name string, output fs.FileInfo) error {
	if output != nil && slices.ContainsFunc(p[output.Size()], func(in fs.FileInfo) bool { return os.SameFile(in, output) }) {
		return fmt.Errorf("%s is also an input, and would be overwritten; choose another output", name)
	}
	return nil
}
