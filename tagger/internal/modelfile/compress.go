package modelfile

import (
	"bytes"
	"compress/flate"
	"io"
)

// Compressed reads or writes, in DEFLATE form, the values that fields lists.
func (c *Codec) Compressed(fields func(*Codec)) {
	var data []byte
	inner := &Codec{reading: c.reading}
	if c.reading {
		c.Bytes(&data)
		var err error
		if inner.data, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), maxSize)); err != nil {
			c.err = ErrDamaged
			return
		}
	}
	if fields(inner); inner.err != nil {
		c.err = inner.err
	}
	if !c.reading {
		// Neither a valid level nor a buffer gives an error.
		var buffer bytes.Buffer
		w, _ := flate.NewWriter(&buffer, flate.DefaultCompression)
		_, _ = w.Write(inner.data)
		_ = w.Close()
		data = buffer.Bytes()
		c.Bytes(&data)
	}
}
