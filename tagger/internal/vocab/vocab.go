// Package vocab maps folded words to their IDs, and holds how often each word
// was seen with each state and in each shape.
package vocab

import (
	"math"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// Unknown is the ID of a word that is not in the vocabulary.
const Unknown = -1

// A Vocabulary holds the words that were seen in training or listed in a lexicon.
//
// A record says where its part of the next table starts, and the next record
// says where that ends. So words and entries each end with a spare record.
type Vocabulary struct {
	// Classes holds the ambiguity classes: the sets of tags that the lexicon lists.
	Classes [][]corpus.Tags
	Index   hashing.Index // from the hash of a spelling to the word's ID

	words   []record
	text    []byte
	entries []Entry
	shapes  []ShapeCount
}

type record struct{ text, entries, class uint32 }

// An Entry is a word with one of its states.
type Entry struct {
	State uint32
	Count float32
	// Left and Right are its rows of neighbour factors, and Scale multiplies
	// them both. Package transition fills these in.
	Scale       float32
	Left, Right uint32

	shapes uint32
}

// A ShapeCount says how often an entry was seen in a shape. It is a float32
// whose last bits are given over to the shape.
type ShapeCount uint32

const shapeMask = 1<<5 - 1

// Shape returns the shape.
func (c ShapeCount) Shape() word.Shape { return word.Shape(c & shapeMask) }

// Count returns the count.
func (c ShapeCount) Count() float32 { return math.Float32frombits(uint32(c &^ shapeMask)) }

// New returns the vocabulary of c. Words have the numbers that c gave them.
func New(c *counts.Counts) *Vocabulary {
	classes, classOf := c.Classes()
	v, rows := &Vocabulary{Classes: classes}, c.Emissions.Rows()
	hashes := make([]hashing.Hash, len(c.Words.List))
	for w, text := range c.Words.List {
		v.words = append(v.words, record{uint32(len(v.text)), uint32(len(v.entries)), classOf[w]})
		v.text, hashes[w] = append(v.text, text...), hashing.Of(text)
		for ; len(rows) > 0 && rows[0].Context < counts.Context(w+1, 0); rows = rows[1:] {
			_, state := counts.Split(rows[0].Context)
			v.entries = append(v.entries, Entry{State: uint32(state), Count: float32(rows[0].Total), Scale: 1, shapes: uint32(len(v.shapes))})
			for _, cell := range rows[0].Cells {
				if word.Shape(cell.Outcome) != word.Shapeless {
					v.shapes = append(v.shapes, ShapeCount(math.Float32bits(float32(cell.Count))&^shapeMask|uint32(cell.Outcome)))
				}
			}
		}
	}
	v.words = append(v.words, record{text: uint32(len(v.text)), entries: uint32(len(v.entries))})
	v.entries = append(v.entries, Entry{shapes: uint32(len(v.shapes))})
	v.Index = hashing.NewIndex(hashes)
	return v
}

// Len returns the number of words. Their IDs count from 0.
func (v *Vocabulary) Len() int { return len(v.words) - 1 }

// Find returns the ID of a folded word, or Unknown.
func (v *Vocabulary) Find(folded []byte) int {
	return v.Index.Find(hashing.Of(folded), func(w int) bool { return string(v.Spelling(w)) == string(folded) })
}

// Spelling returns a word, folded.
func (v *Vocabulary) Spelling(w int) []byte { return v.text[v.words[w].text:v.words[w+1].text] }

// Entries returns the entries of a word in order of state, and their total
// count. A word that is unknown, or only listed, has none.
func (v *Vocabulary) Entries(w int) (entries []Entry, total float32) {
	if w == Unknown {
		return nil, 0
	}
	entries = v.entries[v.words[w].entries:v.words[w+1].entries]
	for i := range entries {
		total += entries[i].Count
	}
	return entries, total
}

// Seen reports whether a word was counted in training.
func (v *Vocabulary) Seen(w int) bool {
	return w != Unknown && v.words[w].entries != v.words[w+1].entries
}

// Shapes returns the shapes in which the k-th entry of a word was seen.
func (v *Vocabulary) Shapes(w, k int) []ShapeCount {
	k += int(v.words[w].entries)
	return v.shapes[v.entries[k].shapes:v.entries[k+1].shapes]
}

// Class returns a word's place in Classes, which is 0 if it is not listed.
func (v *Vocabulary) Class(w int) uint32 {
	if w == Unknown {
		return 0
	}
	return v.words[w].class
}

// Part is the section that holds v.
func (v *Vocabulary) Part() modelfile.Part {
	return modelfile.Part{Name: "vocabulary", Version: 1, Fields: func(c *modelfile.Codec) {
		modelfile.JSON(c, &v.Classes)
		modelfile.Table(c, &v.Index)
		modelfile.Table(c, &v.words)
		c.Bytes(&v.text)
		modelfile.Table(c, &v.entries)
		modelfile.Table(c, &v.shapes)
	}}
}

// Valid reports whether every reference in v is within bounds, given the number
// of states and of rows of neighbour factors.
func (v *Vocabulary) Valid(states, rows int) bool {
	if len(v.words) == 0 || len(v.entries) == 0 || !v.Index.Valid(v.Len()) {
		return false
	}
	var last record
	for _, w := range v.words {
		if w.text < last.text || w.entries < last.entries || uint(w.class) >= uint(len(v.Classes)) {
			return false
		}
		last = w
	}
	var shapes uint32
	for _, e := range v.entries {
		if e.shapes < shapes || uint(e.State) >= uint(states) || uint(max(e.Left, e.Right)) >= uint(rows) {
			return false
		}
		shapes = e.shapes
	}
	return uint(last.text) <= uint(len(v.text)) && uint(last.entries) < uint(len(v.entries)) && uint(shapes) <= uint(len(v.shapes))
}
