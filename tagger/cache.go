package tagger

import (
	"hash/maphash"
	"math/bits"

	"github.com/hmmtag/hmmtag/corpus"
)

// A cache remembers the candidates of words as they are written, so that a
// repeated word costs one look-up. Entries and candidates lie in order of first
// use, which puts the common words together. It never changes a result.
type cache struct {
	slots      []uint32 // open-addressed: an entry's number, or 0
	entries    []entry  // the first is unused
	candidates []candidate
	seeds      [2]maphash.Seed
}

// When a cache passes either size, it is emptied before the next sentence.
const (
	maxEntries          = 1 << 16
	maxCachedCandidates = 1 << 18
)

// A key is a short word itself, or the hash of anything longer.
type key struct{ lo, hi uint64 }

// hashed is set in the high half of a key that is a hash, and of no other.
const hashed = 1 << 63

type entry struct {
	key   key
	word  int32 // its number in the vocabulary, once it has a list
	look  look
	lists [5]span // for each shape that the word can take
}

// A span is a run of cached candidates: its start, and its length in the low byte.
type span uint32

// list returns the span that holds the candidates for a shape.
func (e *entry) list(s shape) *span {
	// A word is either spaced or has one variant in four settings.
	const places = "\x00\x00\x00\x00\x01\x01\x01\x01\x02\x02\x02\x02\x03\x03\x03\x03\x00\x01\x02\x03\x04"
	return &e.lists[places[s]]
}

func newCache() cache {
	return cache{
		slots:   make([]uint32, 1<<8),
		entries: make([]entry, 1),
		seeds:   [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()},
	}
}

func (c *cache) makeRoom() {
	if len(c.entries) > maxEntries-2048 || len(c.candidates) > maxCachedCandidates {
		clear(c.slots)
		c.entries, c.candidates = c.entries[:1], c.candidates[:0]
	}
}

// full reports whether one sentence has added so many candidates that no more may
// be stored. A span could not reach them if that went on.
func (c *cache) full() bool { return len(c.candidates) > 2*maxCachedCandidates }

func (c *cache) keyOf(word string) key {
	n := len(word)
	length := uint64(n) << 56
	switch {
	case n == 0:
		return key{}
	case n < 4:
		return key{uint64(word[0]) | uint64(word[n/2])<<8 | uint64(word[n-1])<<16, length}
	case n <= 8:
		return key{load32(word) | load32(word[n-4:])<<32, length}
	case n < 16:
		return key{load64(word), load64(word[n-8:])>>8 | length}
	}
	return key{maphash.String(c.seeds[0], word), maphash.String(c.seeds[1], word) | hashed}
}

// taggedKey returns the key of a word together with the tags that it is held to.
func (c *cache) taggedKey(word string, tags corpus.Tags) key {
	e := corpus.Entry{Word: word, Tags: tags}
	return key{maphash.Comparable(c.seeds[0], e), maphash.Comparable(c.seeds[1], e) | hashed}
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// home returns the first slot in which to look for k.
func (c *cache) home(k key) int {
	hi, lo := bits.Mul64(k.lo^uint64(hashSeed), k.hi^uint64(hashBase))
	return int((hi^lo)*uint64(hashBase)>>33) & (len(c.slots) - 1)
}

// find returns the slot that holds the entry for k, or the empty one that would.
func (c *cache) find(k key) *uint32 {
	for i := c.home(k); ; i = (i + 1) & (len(c.slots) - 1) {
		if slot := &c.slots[i]; *slot == 0 || c.entries[*slot].key == k {
			return slot
		}
	}
}

// add makes an entry for a word that has none, and returns its number.
func (c *cache) add(k key, word string) uint32 {
	n := uint32(len(c.entries))
	c.entries = append(grow(c.entries, 1, maxEntries), entry{key: k, look: lookOf(word)})
	*c.find(k) = n
	if 2*len(c.entries) > len(c.slots) {
		c.slots = make([]uint32, min(8*len(c.slots), max(2*maxEntries, 2*len(c.slots))))
		for i := 1; i < len(c.entries); i++ {
			*c.find(c.entries[i].key) = uint32(i)
		}
	}
	return n
}

func (c *cache) store(list []candidate) span {
	s := span(len(c.candidates)<<8 | len(list))
	c.candidates = append(grow(c.candidates, len(list), maxCachedCandidates+1<<12), list...)
	return s
}

func (c *cache) load(s span) []candidate { return c.candidates[s>>8:][:uint8(s)] }
