// Package modelfile reads and writes the container of a model: named sections,
// each with a version. What a section holds is up to the package that owns it.
//
// A file is the magic, the format, the length of the file, the sections, and a
// CRC-32 of all that. A section is a name, a version and a body. Numbers have 32
// bits and are little-endian. A name or a body is its length, its bytes, and
// padding to a multiple of four.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
)

// Format is the format that is written.
const Format = 2

const (
	magic        = "hmmtag\x1a\n"
	preambleSize = len(magic) + 8
	maxSize      = 1<<31 - 1
)

// ErrDamaged says that a file does not hold what it should.
var ErrDamaged = errors.New("the model is damaged")

// A Section is one part of a model.
type Section struct {
	Name    string
	Version uint32
	Body    []byte
}

// A File holds the sections of a model, in order.
type File []Section

// Read returns the bytes of a file, or just its start if it is no model.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var data bytes.Buffer
	if _, err = io.CopyN(&data, f, int64(len(magic))); err == nil && data.String() == magic {
		if stat, err := f.Stat(); err == nil {
			data.Grow(int(min(stat.Size(), maxSize-bytes.MinRead)) + bytes.MinRead)
		}
		_, err = io.CopyN(&data, f, maxSize)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return data.Bytes(), nil
}

// Check returns an error unless data is a whole model file of a known format.
func Check(data []byte) error {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return errors.New("not an hmmtag model")
	}
	if len(data) < preambleSize+4 {
		return fmt.Errorf("the model is cut short after %d bytes; copy or train it again", len(data))
	}
	format, _ := Unwrap(data)
	size, end := binary.LittleEndian.Uint32(data[preambleSize-4:]), len(data)-4
	switch {
	case format > Format:
		return fmt.Errorf("the model has format %d, which needs a newer hmmtag (this one reads format %d)", format, Format)
	case uint64(len(data)) < uint64(size):
		return fmt.Errorf("the model is cut short after %d of %d bytes; copy or train it again", len(data), size)
	case binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]):
		return fmt.Errorf("%w (wrong checksum); copy or train it again", ErrDamaged)
	}
	return nil
}

// Unwrap returns the format of a file that passes [Check], and the bytes of its sections.
func Unwrap(data []byte) (format uint32, sections []byte) {
	return binary.LittleEndian.Uint32(data[len(magic):]), data[preambleSize : len(data)-4]
}

// Parse finds the sections in what [Unwrap] returned. It reads no body.
func Parse(sections []byte) (f File, err error) {
	c := NewReader(sections)
	for len(c.data) > 0 && c.err == nil {
		var s Section
		s.fields(c)
		f = append(f, s)
	}
	return f, c.err
}

func (s *Section) fields(c *Codec) {
	c.String(&s.Name)
	c.Uint32(&s.Version)
	c.Bytes(&s.Body)
}

// MarshalBinary returns the bytes of the file.
func (f File) MarshalBinary() ([]byte, error) {
	c := &Codec{data: append(binary.LittleEndian.AppendUint32([]byte(magic), Format), 0, 0, 0, 0)}
	for _, s := range f {
		s.fields(c)
	}
	if len(c.data) > maxSize-4 {
		return nil, errors.New("the model is larger than the 2 GiB that a file can hold")
	}
	binary.LittleEndian.PutUint32(c.data[preambleSize-4:], uint32(len(c.data)+4))
	return binary.LittleEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data)), nil
}

// A Part ties a section to the values that it holds.
type Part struct {
	Name    string
	Version uint32
	Fields  func(*Codec) // passes each value to the Codec, in order
}

// Put adds a section for each part.
func (f *File) Put(parts ...Part) error {
	for _, p := range parts {
		c := new(Codec)
		if p.Fields(c); c.err != nil {
			return c.err
		}
		*f = append(*f, Section{p.Name, p.Version, c.data})
	}
	return nil
}

func (f File) find(name string) int {
	return slices.IndexFunc(f, func(s Section) bool { return s.Name == name })
}

// Has reports whether f has a section for each part, in the part's version.
func (f File) Has(parts ...Part) bool {
	return !slices.ContainsFunc(parts, func(p Part) bool {
		i := f.find(p.Name)
		return i < 0 || f[i].Version != p.Version
	})
}

// Get fills in the values of each part. They go on using the file's memory.
func (f File) Get(parts ...Part) error {
	for _, p := range parts {
		i := f.find(p.Name)
		if i < 0 {
			return fmt.Errorf("%w (it has no %s)", ErrDamaged, p.Name)
		} else if f[i].Version != p.Version {
			return fmt.Errorf("the model's %s section has version %d, which needs a newer hmmtag", p.Name, f[i].Version)
		}
		c := NewReader(f[i].Body)
		if p.Fields(c); c.err != nil {
			return c.err
		}
	}
	return nil
}
