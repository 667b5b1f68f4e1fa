package main

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// refuseOverwrite fails if writing to path would replace one of the inputs, or
// one of the other files that the command reads, by whatever name or link.
func refuseOverwrite(path string, inputs []input, others ...string) error {
	info, _ := os.Stat(path) // a file that is not there cannot be overwritten
	return protect(inputs, others).check(path, info)
}

// A protected holds the files that a command reads. They are grouped by size, so
// that a folder of outputs can be checked against a folder of inputs.
type protected map[int64][]fs.FileInfo

func protect(inputs []input, others []string) protected {
	p := protected{}
	add := func(info fs.FileInfo) {
		if info != nil && info.Mode().IsRegular() {
			p[info.Size()] = append(p[info.Size()], info)
		}
	}
	for _, in := range inputs {
		add(in.info)
	}
	for _, path := range others {
		info, _ := os.Stat(path) // it may be the name of an embedded model
		add(info)
	}
	return p
}

func (p protected) check(name string, output fs.FileInfo) error {
	if output != nil && slices.ContainsFunc(p[output.Size()], func(in fs.FileInfo) bool { return os.SameFile(in, output) }) {
		return fmt.Errorf("%s is also an input, and would be overwritten; choose another output", name)
	}
	return nil
}
