package tagger

import (
	"bytes"
	"unicode"
	"unicode/utf8"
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
	byStemWithE
	byStemWithY
	byInflection
	byInflectionWithoutE
	byLastPart
	byOwnTag
	byKinds
)

const (
	longestWord   = 48 // bytes; the middle of a longer word is ignored
	longestSuffix = 5
	longestPrefix = 4
	longestEnding = 4
	shortestStem  = 3
)

// A describer lists the features of folded words.
type describer struct {
	*vocabulary
	endings  []string // the commonest ways in which the language inflects
	features []hash

	// Words that may exist, how they would be related, and which do exist.
	kin, relations []hash
	found          []uint32
}

func feature(kind uint32) hash { return hashSeed.add(kind) }

// describe starts a new list with all that can be said of a word, whose number
// is w, without knowing its own tags.
func (d *describer) describe(text []byte, w int) {
	var short [longestWord]byte
	if len(text) > longestWord {
		copy(short[:], text)
		copy(short[longestWord/2:], text[len(text)-longestWord/2:])
		text = short[:]
	}
	// stems[i] is the hash of the first i characters, which end at cuts[i].
	var stems [longestWord + 1]hash
	var cuts [longestWord + 1]uint8
	n, h := 0, hashSeed
	for i, b := range text {
		if utf8.RuneStart(b) {
			stems[n], cuts[n] = h, uint8(i)
			n++
		}
		h = h.add(uint32(b))
	}
	stems[n], cuts[n] = h, uint8(len(text))

	d.features = append(d.features[:0], feature(always), feature(byLength).add(uint32(min(n, 12))))
	d.describePattern(text)
	for k := 1; k < n && k <= longestSuffix; k++ {
		d.features = append(d.features, addText(feature(bySuffix), text[cuts[n-k]:]))
	}
	for k := 1; k < n && k <= longestPrefix; k++ {
		d.features = append(d.features, feature(byPrefix)+stems[k])
	}
	if class := d.classOf(w); class != 0 {
		listed := feature(byClass).add(class)
		d.features = append(d.features, listed, addText(listed, text[cuts[max(n-2, 0)]:]))
	}
	d.describeKin(text, stems[:n+1], cuts[:n+1])
}

// describeKin adds the tags of the words that this one may be made from or into.
func (d *describer) describeKin(text []byte, stems []hash, cuts []uint8) {
	d.kin, d.relations = d.kin[:0], d.relations[:0]
	n := len(stems) - 1
	for k := n - 1; k >= shortestStem && k >= n-longestEnding; k-- {
		ending := addText(hashSeed, text[cuts[k]:])
		d.relate(ending.add(byStem), stems[k])
		d.relate(ending.add(byStemWithE), stems[k].add('e'))
		if text[cuts[k]] == 'i' {
			d.relate(ending.add(byStemWithY), stems[k].add('y'))
		}
	}
	for _, ending := range d.endings {
		relation := addText(hashSeed, ending)
		d.relate(relation.add(byInflection), addText(stems[n], ending))
		if n > shortestStem && text[len(text)-1] == 'e' {
			d.relate(relation.add(byInflectionWithoutE), addText(stems[n-1], ending))
		}
	}
	parts := len(d.kin) // of those from here on, only the longest counts
	if hyphen := bytes.LastIndexByte(text, '-'); hyphen > 0 {
		d.relate(feature(byLastPart).add('-'), addText(hashSeed, text[hyphen+1:]))
	} else {
		for k := 2; k+shortestStem < n; k++ {
			d.relate(feature(byLastPart), addText(hashSeed, text[cuts[k]:]))
		}
	}
	d.found = resize(d.found, len(d.kin))
	d.index.findAll(d.found, d.kin)
	for i, found := range d.found {
		if found != 0 {
			if d.describeRelative(d.relations[i], int(found-1)); i >= parts {
				break
			}
		}
	}
}

func (d *describer) relate(relation, other hash) {
	d.relations, d.kin = append(d.relations, relation), append(d.kin, other)
}

// describeRelative adds the main tags of a related word.
func (d *describer) describeRelative(relation hash, w int) {
	senses, total := d.sensesOf(w)
	for i := range senses {
		if senses[i].count >= total/10 {
			d.features = append(d.features, relation.add(senses[i].state))
		}
	}
	if class := d.classOf(w); class != 0 {
		d.features = append(d.features, relation.add(stateMask).add(class))
	}
}

// describeOwn adds the tags that the word is known to have, since a past tense
// is likely to turn up as a participle. One sighting of state except is left out.
func (d *describer) describeOwn(senses []sense, except uint32) {
	before := len(d.features)
	for _, s := range senses {
		if s.state == except {
			s.count--
		}
		if s.count >= 1 {
			d.features = append(d.features, feature(byOwnTag).add(s.state))
		}
	}
	if len(d.features) == before {
		d.features = append(d.features, feature(byOwnTag))
	}
}

// describePattern adds which kinds of character the word has, and its first few
// runs of letters, digits and marks.
func (d *describer) describePattern(text []byte) {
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
			pattern, last, runs = pattern.add(uint32(r)), r, runs+1
		}
	}
	d.features = append(d.features, pattern, feature(byKinds).add(kinds))
}
