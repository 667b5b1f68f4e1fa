package trellis

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// A cache remembers the candidates of each form, which is a word as it is
// written, so that a repeated word costs one look-up. Forms lie in order of first
// use, which puts the common ones together. A cache never changes a result.
type cache struct {
	slots      []uint32 // a hash table with linear probing: a form's number, or 0
	forms      []form   // the first is unused
	candidates []emission.Candidate
	seeds      [2]maphash.Seed
	generation int // how often it has been emptied
}

// When a cache passes either size, it is emptied before the next sentence.
const (
	maxForms      = 1 << 16
	maxCandidates = 3 << 16
	sentenceRoom  = 2048 // forms, so that one more sentence fits without a new allocation
)

// A key is a word of under 16 bytes itself, or a 127-bit hash of anything else.
type key struct{ lo, hi uint64 }

// hashed is set in the high half of a key that is a hash, and of no other.
const hashed = 1 << 63

type form struct {
	key       key
	id        int32          // in the vocabulary; set with the first of the lists
	signature word.Signature // likewise
	traits    word.Traits
	lists     [5]span // its candidates in each shape that it can take; 0 until needed
}

// A span is a run of cached candidates: its start, and its length in the low byte.
type span uint32

// list returns the span that holds the candidates for a shape.
func (f *form) list(s word.Shape) *span {
	return &f.lists[listOfShape[s]]
}

// A word has one letter case, so it needs a list for each of the four settings. A
// mark has one setting, and needs a list for each of the four ways to touch its
// neighbours. The fifth list is for either when it is shapeless.
var listOfShape = [word.NumShapes]uint8{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 0, 1, 2, 3, 4}

func newCache() cache {
	return cache{
		slots: make([]uint32, 1<<8),
		forms: make([]form, 1),
		seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()},
	}
}

func (c *cache) makeRoom() {
	if len(c.forms) > maxForms-sentenceRoom || len(c.candidates) > maxCandidates {
		c.generation++
		clear(c.slots)
		c.forms, c.candidates = c.forms[:1], c.candidates[:0]
	}
}

// full reports whether one sentence has added so many candidates that no more may
// be stored, lest their place overflow a span.
func (c *cache) full() bool { return len(c.candidates) > 2*maxCandidates }

// keyOf reads a short word with two overlapping loads, and no loop.
func (c *cache) keyOf(text string) key {
	n := len(text)
	length := uint64(n) << 56
	switch {
	case n == 0:
		return key{}
	case n < 4:
		return key{uint64(text[0]) | uint64(text[n/2])<<8 | uint64(text[n-1])<<16, length}
	case n <= 8:
		return key{load32(text) | load32(text[n-4:])<<32, length}
	case n < 16:
		return key{load64(text), load64(text[n-8:])>>8 | length}
	}
	return key{maphash.String(c.seeds[0], text), maphash.String(c.seeds[1], text) | hashed}
}

// The compiler makes one load of each of these, with no copy.
func load32(s string) uint64 { return uint64(binary.LittleEndian.Uint32([]byte(s[:4]))) }
func load64(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

// taggedKey returns the key of a word together with the tags that it is held to.
func (c *cache) taggedKey(text string, tags corpus.Tags) key {
	e := corpus.Entry{Word: text, Tags: tags}
	return key{maphash.Comparable(c.seeds[0], e), maphash.Comparable(c.seeds[1], e) | hashed}
}

// home returns the first slot in which to look for k.
func (c *cache) home(k key) int {
	hi, lo := bits.Mul64(k.lo^uint64(hashing.Seed), k.hi^uint64(hashing.Multiplier))
	return int((hi^lo)*uint64(hashing.Multiplier)>>33) & (len(c.slots) - 1)
}

// find returns the slot that holds the form with key k, or the empty one that would.
func (c *cache) find(k key) *uint32 {
	for i := c.home(k); ; i = (i + 1) & (len(c.slots) - 1) {
		if slot := &c.slots[i]; *slot == 0 || c.forms[*slot].key == k {
			return slot
		}
	}
}

// add adds a form, and returns its number.
func (c *cache) add(k key, f form) uint32 {
	n := uint32(len(c.forms))
	f.key = k
	c.forms = append(grow(c.forms, 1, maxForms), f)
	*c.find(k) = n
	if 2*len(c.forms) > len(c.slots) {
		c.slots = make([]uint32, min(8*len(c.slots), max(2*maxForms, 2*len(c.slots))))
		for i := 1; i < len(c.forms); i++ {
			*c.find(c.forms[i].key) = uint32(i)
		}
	}
	return n
}

func (c *cache) store(list []emission.Candidate) span {
	s := span(len(c.candidates)<<8 | len(list))
	c.candidates = append(grow(c.candidates, len(list), maxCandidates+1<<12), list...)
	return s
}

func (c *cache) load(s span) []emission.Candidate { return c.candidates[s>>8:][:uint8(s)] }

// grow makes room for n more in a few large steps, up to the usual size. So a
// short text takes little memory, and a long one leaves little garbage.
func grow[T any](s []T, n, usual int) []T {
	if len(s)+n <= cap(s) || len(s) >= usual {
		return s
	}
	return append(make([]T, 0, min(16*(len(s)+n), usual)), s...)
}

// resize returns n elements, in the memory of s if that is enough.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, 2*n)
	}
	return s[:n]
}
