package guesser

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// The kinds of evidence that the guesser weighs. Their numbers, like the
// features themselves, are part of the file format.
const (
	always = iota
	byPattern
	byLength
	bySuffix
	byPrefix
	byClass
	byStem
	byStemWithTail
	byInflection
	byInflectionWithoutTail
	byLastPart
	byOwnTag
	byKinds
)

const (
	longestWord   = 48 // bytes; the middle of a longer word is ignored
	longestSuffix = 5
	longestPrefix = 4
	longestEnding = 4
	shortestStem  = 3 // characters

	listedMark = 1<<label.Bits - 1 // in a feature, sets an ambiguity class apart from any state
)

// An extractor lists the features of folded words.
type extractor struct {
	vocab *vocab.Vocabulary
	inflections
	features []hashing.Hash

	// The hashes of words that may be related, how each would be, and which exist.
	relatives, relations []hashing.Hash
	found                []uint32
}

func feature(kind uint32) hashing.Hash { return hashing.Seed.Add(kind) }

// extract starts a new list with the features of a word, whose ID is w, that do
// not depend on its own states.
func (x *extractor) extract(text []byte, w int) {
	var short [longestWord]byte
	if len(text) > longestWord {
		copy(short[:], text)
		copy(short[longestWord/2:], text[len(text)-longestWord/2:])
		text = short[:]
	}
	// stems[i] is the hash of the first i characters, which end at cuts[i].
	var stems [longestWord + 1]hashing.Hash
	var cuts [longestWord + 1]uint8
	n, h := 0, hashing.Seed
	for i, b := range text {
		if utf8.RuneStart(b) {
			stems[n], cuts[n] = h, uint8(i)
			n++
		}
		h = h.Add(uint32(b))
	}
	stems[n], cuts[n] = h, uint8(len(text))

	x.features = append(x.features[:0], feature(always), feature(byLength).Add(uint32(min(n, 12))))
	x.addPattern(text)
	for k := 1; k < n && k <= longestSuffix; k++ {
		x.features = append(x.features, hashing.Extend(feature(bySuffix), text[cuts[n-k]:]))
	}
	for k := 1; k < n && k <= longestPrefix; k++ {
		x.features = append(x.features, feature(byPrefix)+stems[k])
	}
	if class := x.vocab.Class(w); class != 0 {
		listed := feature(byClass).Add(class)
		x.features = append(x.features, listed, hashing.Extend(listed, text[cuts[max(n-2, 0)]:]))
	}
	x.addRelatives(text, stems[:n+1], cuts[:n+1])
}

// addRelatives adds the tags of the words that this one may be made from or into.
func (x *extractor) addRelatives(text []byte, stems []hashing.Hash, cuts []uint8) {
	x.relatives, x.relations = x.relatives[:0], x.relations[:0]
	n := len(stems) - 1
	for k := n - 1; k >= shortestStem && k >= n-longestEnding; k-- {
		ending := hashing.Of(text[cuts[k]:])
		x.propose(ending.Add(byStem), stems[k])
		for i, tail := range x.Tails {
			x.propose(ending.Add(byStemWithTail).Add(uint32(i)), hashing.Extend(stems[k], tail))
		}
	}
	hasTail := n > shortestStem && slices.Contains(x.Tails, string(text[cuts[n-1]:]))
	for _, ending := range x.Endings {
		relation := hashing.Of(ending)
		x.propose(relation.Add(byInflection), hashing.Extend(stems[n], ending))
		if hasTail {
			x.propose(relation.Add(byInflectionWithoutTail), hashing.Extend(stems[n-1], ending))
		}
	}
	parts := len(x.relatives) // those from here on are last parts, of which only the longest counts
	if hyphen := bytes.LastIndexByte(text, '-'); hyphen > 0 {
		x.propose(feature(byLastPart).Add('-'), hashing.Of(text[hyphen+1:]))
	} else {
		for k := 2; k+shortestStem < n; k++ {
			x.propose(feature(byLastPart), hashing.Of(text[cuts[k]:]))
		}
	}
	x.found = slices.Grow(x.found[:0], len(x.relatives))[:len(x.relatives)]
	x.vocab.Index.FindAll(x.found, x.relatives)
	for i, found := range x.found {
		if found != 0 {
			if x.addRelative(x.relations[i], int(found-1)); i >= parts {
				break
			}
		}
	}
}

func (x *extractor) propose(relation, other hashing.Hash) {
	x.relations, x.relatives = append(x.relations, relation), append(x.relatives, other)
}

// addRelative adds the main tags of a related word.
func (x *extractor) addRelative(relation hashing.Hash, w int) {
	entries, total := x.vocab.Entries(w)
	for i := range entries {
		if entries[i].Count >= total/10 {
			x.features = append(x.features, relation.Add(entries[i].State))
		}
	}
	if class := x.vocab.Class(w); class != 0 {
		x.features = append(x.features, relation.Add(listedMark).Add(class))
	}
}

// addOwnStates adds the tags that the word is known to have, since a past tense
// is likely to turn up as a participle. The count of the state heldOut is
// taken to be 1 less; the boundary stands for none.
func (x *extractor) addOwnStates(entries []vocab.Entry, heldOut uint32) {
	before := len(x.features)
	for _, s := range entries {
		if s.State == heldOut {
			s.Count--
		}
		if s.Count >= 1 {
			x.features = append(x.features, feature(byOwnTag).Add(s.State))
		}
	}
	if len(x.features) == before {
		x.features = append(x.features, feature(byOwnTag))
	}
}

// addPattern adds which kinds of character the word has, and its first few
// runs of letters, digits and marks.
func (x *extractor) addPattern(text []byte) {
	const letter, digit, symbol, mark = 1, 2, 4, 8
	pattern, last, runs, kinds := feature(byPattern), rune(0), 0, uint32(0)
	for _, r := range string(text) {
		switch {
		case 'a' <= r && r <= 'z' || unicode.IsLetter(r) || unicode.IsMark(r):
			r, kinds = 'a', kinds|letter
		case unicode.IsDigit(r):
			r, kinds = '0', kinds|digit
		case unicode.Is(unicode.So, r):
			r, kinds = '☺', kinds|symbol
		default:
			kinds |= mark
		}
		if r != last && runs < 5 {
			pattern, last, runs = pattern.Add(uint32(r)), r, runs+1
		}
	}
	x.features = append(x.features, pattern, feature(byKinds).Add(kinds))
}
