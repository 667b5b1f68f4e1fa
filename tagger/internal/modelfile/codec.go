package modelfile

import (
	"encoding"
	"encoding/binary"
	"encoding/json"
	"unsafe"
)

// A Codec either writes the values that are passed to it, or reads into them.
// So one function, which lists the values, defines a section both ways.
type Codec struct {
	reading bool
	data    []byte // what has been written, or what is left to read
	err     error
}

// NewReader returns a Codec that reads data.
func NewReader(data []byte) *Codec { return &Codec{reading: true, data: data} }

// Reading reports whether c reads.
func (c *Codec) Reading() bool { return c.reading }

// Err returns the first error that c met.
func (c *Codec) Err() error { return c.err }

// take returns the next n bytes, and skips their padding.
func (c *Codec) take(n uint32) []byte {
	padded := (uint64(n) + 3) &^ 3
	if padded > uint64(len(c.data)) {
		c.data, c.err = nil, ErrDamaged
		return nil
	}
	taken := c.data[:n:n]
	c.data = c.data[padded:]
	return taken
}

// Uint32 reads or writes a number.
func (c *Codec) Uint32(p *uint32) {
	if !c.reading {
		c.data = binary.LittleEndian.AppendUint32(c.data, *p)
	} else if b := c.take(4); b != nil {
		*p = binary.LittleEndian.Uint32(b)
	}
}

// Bytes reads or writes a run of bytes.
func (c *Codec) Bytes(p *[]byte) {
	n := uint32(len(*p))
	if c.Uint32(&n); c.reading && n == 0 {
		*p = nil
	} else if c.reading {
		*p = c.take(n)
	} else {
		c.data = append(append(c.data, *p...), make([]byte, -n&3)...)
	}
}

// String reads or writes a string. One that is read shares the file's memory.
func (c *Codec) String(p *string) {
	data := []byte(*p)
	if c.Bytes(&data); c.reading {
		*p = unsafe.String(unsafe.SliceData(data), len(data))
	}
}

// A Marshaler is a value with a binary form of its own.
type Marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// Binary reads or writes a value in its own form.
func (c *Codec) Binary(v Marshaler) { c.marshalled(v.MarshalBinary, v.UnmarshalBinary) }

func (c *Codec) marshalled(marshal func() ([]byte, error), unmarshal func([]byte) error) {
	var data []byte
	if !c.reading && c.err == nil {
		data, c.err = marshal()
	}
	if c.Bytes(&data); c.reading && unmarshal(data) != nil {
		c.err = ErrDamaged
	}
}

// JSON reads or writes a small value of any shape.
func JSON[T any](c *Codec, p *T) {
	c.marshalled(func() ([]byte, error) { return json.Marshal(p) }, func(data []byte) error { return json.Unmarshal(data, p) })
}

// Table reads or writes records that hold nothing but 32-bit numbers. Where the
// machine allows, they are read without a copy, which makes start-up quick.
func Table[S ~[]T, T any](c *Codec, p *S) {
	var data []byte
	if !c.reading {
		data, _ = binary.Append(nil, binary.LittleEndian, recast[uint32](*p)) // numbers always encode
		c.Bytes(&data)
		return
	}
	c.Bytes(&data)
	aligned := uintptr(unsafe.Pointer(unsafe.SliceData(data)))%4 == 0
	if aligned && binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		*p = recast[T](data)
		return
	}
	numbers := make([]uint32, len(data)/4)
	_, _ = binary.Decode(data, binary.LittleEndian, numbers) // data cannot be short
	*p = recast[T](numbers)
}

// recast returns as many whole values as the memory of s holds.
func recast[To, From any](s []From) []To {
	n := uintptr(len(s)) * unsafe.Sizeof(*new(From)) / unsafe.Sizeof(*new(To))
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(&s[0])), n)
}
