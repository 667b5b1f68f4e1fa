package tagger

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"unsafe"

	"github.com/hmmtag/hmmtag/corpus/atomicfile"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
)

// A model file is the magic, the format version, the length of the whole file,
// the sections, and a CRC-32 of all that. A section is its length and its bytes,
// padded to a multiple of four. Numbers are 32 bits, little-endian.
const (
	magic         = "hmmtag\x1a\n"
	formatVersion = 1
	preambleSize  = len(magic) + 8
)

var (
	errNotModel = errors.New("not an hmmtag model")
	errDamaged  = errors.New("the model is damaged")
)

// Load reads a model from a file.
func Load(path string) (*Model, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// A large file of another kind is refused without being read.
	var data bytes.Buffer
	if _, err = io.CopyN(&data, f, int64(len(magic))); err == nil && data.String() == magic {
		if stat, err := f.Stat(); err == nil {
			data.Grow(int(stat.Size()) + bytes.MinRead)
		}
		_, err = data.ReadFrom(f)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	m, err := Decode(data.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Save writes m to a file, which appears whole or not at all. A lexicon from
// [Model.WithLexicon] is not part of it.
func (m *Model) Save(path string) error {
	data, err := m.MarshalBinary()
	if err != nil {
		return err
	}
	f, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer f.Abort()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}

// A section ties a part of a model to its bytes in the file.
type section struct {
	get func() []byte
	set func([]byte)
}

// sections lists the parts of m in the order of the file.
func (m *Model) sections(header, tokenizer *[]byte) []section {
	return []section{
		raw(header), raw(tokenizer),
		raw(&m.text), table((*[]uint32)(&m.index)), table(&m.words), table(&m.senses), table(&m.shapes), table(&m.shapePriors),
		table((*[]uint32)(&m.factors)), table(&m.pairs), table(&m.verblessPairs), raw(&m.arcs), table(&m.scales),
		table(&m.guesser.open), table((*[]uint32)(&m.guesser.index)), raw(&m.guesser.weights),
		raw(&m.counts), raw(&m.habits),
	}
}

func raw[T byte | arc](p *[]T) section {
	return section{func() []byte { return recast[byte](*p) }, func(data []byte) { *p = recast[T](data) }}
}

// table is a section of records whose fields all have 32 bits. On most
// machines they are used where they lie, which is what makes start-up quick.
func table[T uint32 | float32 | word | sense | shapeCount](p *[]T) section {
	return section{
		get: func() []byte {
			data, _ := binary.Append(nil, binary.LittleEndian, recast[uint32](*p))
			return data
		},
		set: func(data []byte) {
			aligned := uintptr(unsafe.Pointer(unsafe.SliceData(data)))%4 == 0
			if aligned && binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
				*p = recast[T](data)
				return
			}
			numbers := make([]uint32, len(data)/4)
			_, _ = binary.Decode(data, binary.LittleEndian, numbers) // it cannot be short
			*p = recast[T](numbers)
		},
	}
}

// recast returns as many whole values as the memory of s holds.
func recast[To, From any](s []From) []To {
	n := uintptr(len(s)) * unsafe.Sizeof(*new(From)) / unsafe.Sizeof(*new(To))
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(&s[0])), n)
}

// MarshalBinary returns the bytes of the model's file.
func (m *Model) MarshalBinary() ([]byte, error) {
	header, err := json.Marshal(m.head)
	if err != nil {
		return nil, err
	}
	tokenizer, err := m.tokenizer.MarshalBinary()
	if err != nil {
		return nil, err
	}
	data := binary.LittleEndian.AppendUint32([]byte(magic), formatVersion)
	data = binary.LittleEndian.AppendUint32(data, 0)
	for _, s := range m.sections(&header, &tokenizer) {
		body := s.get()
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(body))), body...)
		data = append(data, make([]byte, -len(body)&3)...)
	}
	if len(data) >= 1<<31-4 {
		return nil, errors.New("the model is larger than the 2 GiB that a file can hold")
	}
	binary.LittleEndian.PutUint32(data[preambleSize-4:], uint32(len(data)+4))
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// Decode returns the model in the bytes of a model file. The model goes on
// using them, so they must not change.
func Decode(data []byte) (*Model, error) {
	body, err := unwrap(data)
	if err != nil {
		return nil, err
	}
	m := &Model{tokenizer: new(tokenize.Tokenizer)}
	var header, tokenizer []byte
	for _, s := range m.sections(&header, &tokenizer) {
		if len(body) < 4 {
			return nil, errDamaged
		}
		size := uint64(binary.LittleEndian.Uint32(body))
		end := 4 + (size+3)&^3
		if end > uint64(len(body)) {
			return nil, errDamaged
		}
		s.set(body[4 : 4+size : 4+size])
		body = body[end:]
	}
	if json.Unmarshal(header, &m.head) != nil || m.tokenizer.UnmarshalBinary(tokenizer) != nil || !m.valid() {
		return nil, errDamaged
	}
	m.prepare()
	return m, nil
}

// unwrap checks what surrounds the sections, and returns them.
func unwrap(data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errNotModel
	}
	if len(data) < preambleSize+4 {
		return nil, fmt.Errorf("the model is cut short after %d bytes; copy or train it again", len(data))
	}
	version, size := binary.LittleEndian.Uint32(data[len(magic):]), binary.LittleEndian.Uint32(data[preambleSize-4:])
	end := len(data) - 4
	switch {
	case version > formatVersion:
		return nil, fmt.Errorf("the model has format %d, which needs a newer hmmtag (this one reads format %d)", version, formatVersion)
	case uint64(len(data)) < uint64(size):
		return nil, fmt.Errorf("the model is cut short after %d of %d bytes; copy or train it again", len(data), size)
	case binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]):
		return nil, fmt.Errorf("%w (wrong checksum); copy or train it again", errDamaged)
	}
	return data[preambleSize:end], nil
}

// valid reports whether m can be used without reading out of bounds.
func (m *Model) valid() bool {
	states := len(m.head.Labels)
	return states > 1 && states <= MaxLabels+1 && len(m.head.Endings) <= maxEndings &&
		len(m.shapePriors) == int(numShapes)*states &&
		m.window.valid(states) &&
		m.vocabulary.valid(states, len(m.head.Classes), len(m.factors)-states+1) &&
		m.guesser.valid(states)
}
