package segment

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// A table is an open-addressed hash table of strings. It holds their hashes, not
// their text, and always has an empty slot.
type table []entry

// An entry describes a string. From the top it has 35 bits of the string's hash,
// the row of its n-gram feature (22 bits), its [class] (6 bits), and a bit that
// is set if a longer string starts with it. The zero entry is an empty slot.
type entry uint64

const (
	classShift = 1
	rowShift   = 7
	hashShift  = 29
	maxRows    = 1 << (hashShift - rowShift)
)

func (e entry) isPrefix() bool { return e&1 != 0 }
func (e entry) class() class   { return class(e>>classShift) & (1<<(rowShift-classShift) - 1) }
func (e entry) row() int32     { return int32(e>>rowShift) & (maxRows - 1) }

// extend returns the hash of a string with one more character.
func extend(h uint64, r rune) uint64 {
	hi, lo := bits.Mul64(h^uint64(r)^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	return hi ^ lo
}

// home returns the first slot in which the hash h is sought.
func (t table) home(h uint64) uint64 { return h % (1 << hashShift) * uint64(len(t)) >> hashShift }

// prefetch reads the slots of the shortest strings in chars. The reads do not
// wait for one another, as those of the look-ups would. It returns their sum so
// that they are not optimized away.
func (t table) prefetch(chars []rune) (sum entry) {
	var one, two uint64 // the hashes of the last character, and of the last two
	for _, c := range chars {
		sum += t[t.home(extend(two, c))]
		one, two = extend(0, c), extend(one, c)
		sum += t[t.home(one)] + t[t.home(two)]
	}
	return sum
}

// slot returns the slot that holds the hash h, or the empty one where it belongs.
func (t table) slot(h uint64) *entry {
	for i := t.home(h); ; i++ {
		if i == uint64(len(t)) {
			i = 0
		}
		if t[i] == 0 || uint64(t[i])>>hashShift == h>>hashShift {
			return &t[i]
		}
	}
}

func (t table) find(h uint64) entry { return *t.slot(h) }

// A class is what the dictionary knows of a word: the [bucket] of its count in
// the training text (bits 0-2) and in the lexicon (bits 3-5). It is 0 for no word.
type class uint8

// Each class has these rows for each length of word.
const (
	wholeWord = iota
	wordStart
	wordEnd
	rowsPerClass
)

const (
	buckets    = 8
	maxLength  = 5 // longer words share their rows
	firstNGram = scriptRows + buckets*buckets*maxLength*rowsPerClass
)

// bucket maps the counts 0, 1, 2, 3-7, 8-31, 32-127, 128-511 and more to 0-7.
func bucket(count uint32) class {
	if count < 3 {
		return class(count)
	}
	return class(min(bits.Len32(count)/2+2, buckets-1))
}

func (c class) count() int    { return int(c % buckets) }
func (c class) listed() class { return c - c%buckets }

func (c class) row(length, which int) int32 {
	return int32(scriptRows + (int(c)*maxLength+min(length, maxLength)-1)*rowsPerClass + which)
}

// MarshalBinary returns the table as it is in memory, and a byte for each weight.
func (m *Model) MarshalBinary() ([]byte, error) {
	b := binary.LittleEndian.AppendUint32(nil, uint32(len(m.strings)))
	for _, e := range m.strings {
		b = binary.LittleEndian.AppendUint64(b, uint64(e))
	}
	for i := range m.rows {
		for k := range rowSize {
			b = append(b, byte(m.rows[i][k/tags].of(k%tags)))
		}
	}
	return b, nil
}

var errDamaged = errors.New("the segmenter is damaged")

// UnmarshalBinary loads what MarshalBinary returned. It does not retain data.
func (m *Model) UnmarshalBinary(data []byte) error {
	if len(data) < 4 {
		return errDamaged
	}
	n, data := uint64(binary.LittleEndian.Uint32(data)), data[4:]
	if 8*n+firstNGram*rowSize > uint64(len(data)) {
		return errDamaged
	}
	weights := data[8*n:]
	strings, rows := make(table, n), make([]row, len(weights)/rowSize)
	full := true
	for i := range strings {
		e := entry(binary.LittleEndian.Uint64(data[8*i:]))
		if int(e.row()) >= len(rows) {
			return errDamaged
		}
		strings[i], full = e, full && e != 0
	}
	if full {
		return errDamaged
	}
	for i := range rows {
		for k, w := range weights[i*rowSize:][:rowSize] {
			rows[i][k/tags] += scoresOf(k%tags, int16(int8(w)))
		}
	}
	m.strings, m.rows = strings, rows
	return nil
}
