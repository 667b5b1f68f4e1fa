package tokenize

import (
	"encoding/binary"
	"errors"
	"maps"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/segment"
)

// version is the first byte of both stored forms. A saved Learner must open in
// every later release, so its form may only gain parts at the end.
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
		b = append(appendString(b, w.key()), byte(w.scope))
	}
	if t.segmenter == nil {
		return append(b, 0), nil
	}
	data, err := t.segmenter.MarshalBinary()
	return append(binary.AppendUvarint(b, uint64(len(data))), data...), err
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
		w.scope = scope(d.count())
		loaded.multiwords.add(w)
	}
	if data := d.bytes(); len(data) > 0 {
		loaded.segmenter = new(segment.Model)
		d.require(loaded.segmenter.UnmarshalBinary(data) == nil)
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
	b = appendCounts(appendCounts(b, l.splits), l.unspaced.Words)
	return appendCounts(appendPairs(b, &l.unspaced), l.unspaced.Lexicon), nil
}

// pairWords returns the words that pairs may hold, in order: the edges of runs,
// and then the words of the text.
func pairWords(c *segment.Counts) (words []string) {
	for edge := range rune(utf8.RuneSelf) {
		words = append(words, string(edge))
	}
	return append(words, slices.Sorted(maps.Keys(c.Words))...)
}

// appendPairs writes each pair as its count and its distance from the last in a
// square table of all pairs.
func appendPairs(b []byte, c *segment.Counts) []byte {
	words, last := pairWords(c), uint64(0)
	b = binary.AppendUvarint(b, uint64(len(c.Pairs)))
	for _, pair := range c.SortedPairs() {
		row, _ := slices.BinarySearch(words, pair[0])
		column, _ := slices.BinarySearch(words, pair[1])
		cell := uint64(row)*uint64(len(words)) + uint64(column)
		b, last = binary.AppendUvarint(binary.AppendUvarint(b, cell-last), uint64(c.Pairs[pair])), cell
	}
	return b
}

func (d *decoder) pairs(c *segment.Counts) {
	words, cell := pairWords(c), uint64(0)
	size := uint64(len(words))
	for range d.length(2) {
		if cell += d.uvarint(); d.require(cell < size*size) {
			c.Pairs[[2]string{words[cell/size], words[cell%size]}] = d.count()
		}
	}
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
	loaded.splits, loaded.unspaced.Words = d.counts(), d.counts()
	for word := range loaded.unspaced.Words {
		d.require(word != "" && word[0] >= utf8.RuneSelf && utf8.ValidString(word))
	}
	if len(d.data) > 0 { // model format 1 had no more
		d.pairs(&loaded.unspaced)
		loaded.unspaced.Lexicon = d.counts()
	}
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

func (d *decoder) uvarint() uint64 {
	n, size := binary.Uvarint(d.data)
	if !d.require(size > 0) {
		return 0
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) count() uint32 {
	n := d.uvarint()
	if !d.require(n < 1<<32) {
		return 0
	}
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

func (d *decoder) bytes() []byte {
	n := d.length(1)
	b := d.data[:n]
	d.data = d.data[n:]
	return b
}

func (d *decoder) string() string { return string(d.bytes()) }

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
