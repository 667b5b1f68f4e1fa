package input

import (
	"context"
	"errors"
	"io"
	"os"
)

// Spool copies the inputs that are pipes to temporary files, so that all can be
// read more than once. The caller must call remove, even after an error. An
// interrupt removes them too, since a pipe may keep Spool from returning.
func Spool(ctx context.Context, inputs []File) (remove func(), err error) {
	var removals []func()
	remove = func() {
		for _, do := range removals {
			do()
		}
	}
	for i := range inputs {
		in := &inputs[i]
		if in.IsRegular() {
			continue
		}
		from, err := in.OpenRaw()
		if err != nil {
			return remove, err
		}
		to, err := os.CreateTemp("", "hmmtag-")
		if err != nil {
			return remove, err
		}
		removeCopy := func() { _ = os.Remove(to.Name()) } // nothing more can be done
		context.AfterFunc(ctx, removeCopy)
		removals, in.Path = append(removals, removeCopy), to.Name()
		_, copyErr := io.Copy(to, from)
		in.Info, err = to.Stat()
		if err := errors.Join(copyErr, err, to.Close(), from.Close()); err != nil {
			return remove, err
		}
	}
	return remove, nil
}
