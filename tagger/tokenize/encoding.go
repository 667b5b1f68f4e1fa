package tokenize

import (
	"encoding/binary"
	"errors"
	"maps"
	"math/bits"
	"slices"
)

// version is the first byte of both stored forms. It changes with the goldText
// and with the meaning of instances, which hold hashes.
const version = 2

var errDamaged = errors.New("tokenizer data is damaged or of another version")

// MarshalBinary returns the tokenizer in a form that is quick to load.
func (t *Tokenizer) MarshalBinary() ([]byte, error) {
	b := binary.AppendUvarint([]byte{version}, uint64(len(t.weights)))
	for _, e := range t.weights {
		b = binary.LittleEndian.AppendUint64(b, e)
	}
	b = binary.AppendUvarint(b, uint64(len(t.multiwords.list)))
	for _, w := range t.multiwords.list {
		b = append(appendString(b, w.key()), bit(w.ambiguous))
	}
	var counts map[string]uint32
	if t.unspaced != nil {
		counts = t.unspaced.counts
	}
	return appendCounts(b, counts), nil
}

// UnmarshalBinary loads what MarshalBinary returned. It does not retain data.
func (t *Tokenizer) UnmarshalBinary(data []byte) error {
	d := newDecoder(data)
	loaded := Tokenizer{weights: make(classifier, d.length(8))}
	d.require(bits.OnesCount(uint(len(loaded.weights))) <= 1)
	for i := range loaded.weights {
		loaded.weights[i] = d.uint64()
	}
	for range d.length(2) {
		w, ok := parseMultiword(d.string())
		d.require(ok)
		w.ambiguous = d.count() != 0
		loaded.multiwords.add(w)
	}
	if counts := d.counts(); len(counts) > 0 {
		loaded.unspaced = &segmenter{counts: counts}
	}
	if d.failed || len(d.data) > 0 {
		return errDamaged
	}
	*t = loaded
	return nil
}

// MarshalBinary returns all that was learned, so that learning can go on later.
// Sentences added afterwards start a new paragraph.
func (l *Learner) MarshalBinary() ([]byte, error) {
	l.collectEvents("")
	b := binary.AppendUvarint([]byte{version}, uint64(len(l.events)))
	for _, e := range slices.SortedFunc(maps.Keys(l.events), compareEvents) {
		b = binary.AppendUvarint(b, e.words&leftWord)
		b = binary.AppendUvarint(b, e.words>>32)
		b = binary.LittleEndian.AppendUint64(b, e.attrs)
		b = binary.AppendUvarint(b, uint64(l.events[e]))
	}
	b = binary.AppendUvarint(b, uint64(len(l.words)))
	last := uint32(0)
	for _, hash := range slices.Sorted(maps.Keys(l.words)) {
		c := l.words[hash]
		for _, n := range [...]uint32{hash - last, c.first, c.capital, c.small} {
			b = binary.AppendUvarint(b, uint64(n))
		}
		last = hash
	}
	return appendCounts(appendCounts(b, l.splits), l.unspaced), nil
}

// UnmarshalBinary loads what MarshalBinary returned. It does not retain data.
func (l *Learner) UnmarshalBinary(data []byte) error {
	d := newDecoder(data)
	var loaded Learner
	loaded.init()
	for range d.length(11) {
		e := event{uint64(d.count()) | uint64(d.count())<<32, d.uint64()}
		q := task(e.attrs)
		d.require(q < numTasks && e.outcome() < q.outcomes())
		loaded.events[e] = d.count()
	}
	hash := uint32(0)
	for range d.length(4) {
		hash += d.count()
		loaded.words[hash] = wordCounts{d.count(), d.count(), d.count()}
	}
	loaded.splits, loaded.unspaced = d.counts(), d.counts()
	for _, key := range slices.Sorted(maps.Keys(loaded.splits)) {
		w, ok := parseMultiword(key)
		d.require(ok)
		loaded.addCandidate(w)
	}
	if d.failed || len(d.data) > 0 {
		return errDamaged
	}
	*l = loaded
	return nil
}

func appendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

func appendCounts(b []byte, counts map[string]uint32) []byte {
	b = binary.AppendUvarint(b, uint64(len(counts)))
	for _, s := range slices.Sorted(maps.Keys(counts)) {
		b = binary.AppendUvarint(appendString(b, s), uint64(counts[s]))
	}
	return b
}

// A decoder reads a stored form. After a failure it returns only zeros.
type decoder struct {
	data   []byte
	failed bool
}

func newDecoder(data []byte) *decoder {
	d := &decoder{data: data}
	d.require(d.count() == version)
	return d
}

func (d *decoder) require(ok bool) bool {
	if !ok {
		d.data, d.failed = nil, true
	}
	return ok
}

func (d *decoder) count() uint32 {
	n, size := binary.Uvarint(d.data)
	if !d.require(size > 0 && n < 1<<32) {
		return 0
	}
	d.data = d.data[size:]
	return uint32(n)
}

// length reads the length of a list whose items take at least size bytes each.
func (d *decoder) length(size uint64) int {
	n := uint64(d.count())
	if !d.require(n*size <= uint64(len(d.data))) {
		return 0
	}
	return int(n)
}

func (d *decoder) uint64() uint64 {
	if !d.require(len(d.data) >= 8) {
		return 0
	}
	n := binary.LittleEndian.Uint64(d.data)
	d.data = d.data[8:]
	return n
}

func (d *decoder) string() string {
	n := d.length(1)
	s := string(d.data[:n])
	d.data = d.data[n:]
	return s
}

func (d *decoder) counts() map[string]uint32 {
	n := d.length(2)
	counts := make(map[string]uint32, n)
	for range n {
		s, count := d.string(), d.count()
		d.require(s != "" && count > 0)
		counts[s] = count
	}
	return counts
}
