package tagger

// A vocabulary holds the folded words of a model, and what was counted of them.
// Each table of records ends with an extra one, which closes the last span.
type vocabulary struct {
	text   []byte
	index  index
	words  []word
	senses []sense
	shapes []shapeCount
}

// A word was seen in training, or listed in a lexicon, or both.
type word struct {
	text   uint32 // where its spelling starts
	senses uint32 // where its senses start
	class  uint32 // the set of tags that the lexicon lists for it; 0 is the empty set
}

// A sense is a word with one label.
type sense struct {
	state       uint32
	count       float32
	scale       float32 // what the factors in left and right are relative to
	left, right uint32  // rows of factors, for the states before and after
	shapes      uint32  // where the counts of its shapes start
}

type shapeCount struct {
	shape uint32
	count float32
}

const noWord = -1

func (v *vocabulary) numWords() int { return len(v.words) - 1 }

// find returns the number of a folded word, or noWord.
func (v *vocabulary) find(folded []byte) int {
	return v.index.find(addText(hashSeed, folded), func(w int) bool {
		return string(v.spelling(w)) == string(folded)
	})
}

func (v *vocabulary) spelling(w int) []byte {
	return v.text[v.words[w].text:v.words[w+1].text]
}

// sensesOf returns the senses of a word, in order of state, and their total count.
func (v *vocabulary) sensesOf(w int) (senses []sense, total float32) {
	if w == noWord {
		return nil, 0
	}
	senses = v.senses[v.words[w].senses:v.words[w+1].senses]
	for i := range senses {
		total += senses[i].count
	}
	return senses, total
}

// shapesOf returns the shapes in which the k-th sense of a word was seen.
func (v *vocabulary) shapesOf(w, k int) []shapeCount {
	k += int(v.words[w].senses)
	return v.shapes[v.senses[k].shapes:v.senses[k+1].shapes]
}

func (v *vocabulary) classOf(w int) uint32 {
	if w == noWord {
		return 0
	}
	return v.words[w].class
}

// valid reports whether every reference in v is within bounds.
func (v *vocabulary) valid(states, classes, rows int) bool {
	if len(v.words) == 0 || len(v.senses) == 0 || !v.index.valid(v.numWords()) {
		return false
	}
	var last word
	for _, w := range v.words {
		if w.text < last.text || w.senses < last.senses || uint(w.class) >= uint(classes) {
			return false
		}
		last = w
	}
	var shapes uint32
	for _, s := range v.senses {
		if s.shapes < shapes || uint(s.state) >= uint(states) || uint(max(s.left, s.right)) >= uint(rows) {
			return false
		}
		shapes = s.shapes
	}
	return uint(last.text) <= uint(len(v.text)) && uint(last.senses) < uint(len(v.senses)) && uint(shapes) <= uint(len(v.shapes))
}
