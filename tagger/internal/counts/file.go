package counts

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/label"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// Precision is the step in which a file keeps counts that are not whole.
const Precision = 1.0 / 256

// Stored is the form in which a file holds [Counts].
type Stored struct {
	Labels label.Set
	Words  []string
	// An ambiguity class is a set of tags that the lexicon lists for some word.
	// The first is the empty set.
	Classes [][]corpus.Tags
	ClassOf []uint32 // by word
	Tallies []byte   `json:"-"`
}

// Part is the section that holds s.
func (s *Stored) Part() modelfile.Part {
	return modelfile.Part{Name: "counts", Version: 1, Fields: func(c *modelfile.Codec) {
		c.Compressed(func(c *modelfile.Codec) {
			modelfile.JSON(c, s)
			c.Bytes(&s.Tallies)
		})
	}}
}

// Classes returns the ambiguity classes of the lexicon, and each word's.
func (c *Counts) Classes() (classes [][]corpus.Tags, classOf []uint32) {
	numbers := Numbering[string]{List: []string{""}, Of: map[string]int{"": 0}}
	classes = [][]corpus.Tags{nil}
	for _, text := range c.Words.List {
		var key []byte
		for _, tags := range c.Listed[text] {
			key = append(key, tags.UPOS+"\t"+tags.XPOS+"\t"+tags.Feats+"\n"...)
		}
		class := numbers.Number(string(key))
		if classOf = append(classOf, uint32(class)); class == len(classes) {
			classes = append(classes, c.Listed[text])
		}
	}
	return classes, classOf
}

// Store returns c in the form for a file.
//
// The tallies are varints. A tally is its number of rows, and the rows. A row is
// the step from the last context, its number of cells, and each cell's outcome
// and count. A whole count n is written 2n, and any other 2n/Precision + 1.
func (c *Counts) Store() *Stored {
	var data []byte
	for _, t := range c.tallies() {
		rows := t.Rows()
		data = binary.AppendUvarint(data, uint64(len(rows)))
		var last uint64
		for _, row := range rows {
			data = binary.AppendUvarint(binary.AppendUvarint(data, row.Context-last), uint64(len(row.Cells)))
			last = row.Context
			for _, cell := range row.Cells {
				steps := max(1, uint64(math.Round(cell.Count/Precision)))
				coded := 2*steps + 1
				if steps%(1/Precision) == 0 {
					coded = 2 * steps / (1 / Precision)
				}
				data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(cell.Outcome)), coded)
			}
		}
	}
	s := &Stored{Labels: c.Labels.List, Words: c.Words.List, Tallies: data}
	s.Classes, s.ClassOf = c.Classes()
	return s
}

// Counts undoes [Counts.Store].
func (s *Stored) Counts() (*Counts, error) {
	c := New()
	for _, l := range s.Labels {
		c.Labels.Number(l)
	}
	ok := slices.Equal(c.Labels.List, s.Labels) && len(s.Labels) <= label.Max+1 && len(s.ClassOf) == len(s.Words)
	for w, text := range s.Words {
		if ok = ok && c.Words.Number(text) == w && uint(s.ClassOf[w]) < uint(len(s.Classes)); ok && s.ClassOf[w] != 0 {
			c.Listed[text] = s.Classes[s.ClassOf[w]]
		}
	}
	data := s.Tallies
	next := func() uint64 {
		n, size := binary.Uvarint(data)
		ok, data = ok && size > 0, data[max(size, 0):]
		return n
	}
	for _, t := range c.tallies() {
		var context uint64
		for rows := next(); ok && rows > 0; rows-- {
			context += next()
			for cells := next(); ok && cells > 0; cells-- {
				outcome, coded := next(), next()
				count := float64(coded / 2)
				if coded%2 == 1 {
					count *= Precision
				}
				ok = ok && count > 0 && c.inRange(t, context, outcome)
				t.Add(context, uint16(outcome), count)
			}
		}
	}
	if !ok || len(c.Emissions.Rows()) == 0 {
		return nil, modelfile.ErrDamaged
	}
	return c, nil
}

// inRange reports whether a cell of a tally refers only to words and states that c has.
func (c *Counts) inRange(t *hmm.Tally, context, outcome uint64) bool {
	first, state, states := context>>16, context&0xffff, uint64(len(c.Labels.List))
	if !c.byWord(t) {
		return (first < states || first == Untagged) && (state < states || state == Untagged) && outcome < states
	}
	outcomes := states
	if t == &c.Emissions {
		outcomes = uint64(word.NumShapes)
	}
	return first < uint64(len(c.Words.List)) && state != label.Boundary && state < states && outcome < outcomes
}

// AddRow adds a multiple of a row to t, as precisely as a file keeps it.
func AddRow(t *hmm.Tally, row hmm.Row, weight float64) {
	for _, cell := range row.Cells {
		if count := math.Round(cell.Count*weight/Precision) * Precision; count > 0 {
			t.Add(row.Context, cell.Outcome, count)
		}
	}
}
