// Package format1 migrates model files of format 1. It takes out what training
// counted, from which the tables are built afresh.
package format1

import (
	"encoding/binary"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

// A Model holds all that a file of format 1 knows, but for its tables.
type Model struct {
	About            string
	Tagged, Untagged int
	Closed           bool
	Counts           *counts.Counts `json:"-"`
	Learner          []byte         `json:"-"` // a marshalled tokenize.Learner
}

// Format 1 has 18 sections, known by their places. These are the ones needed.
const (
	headerSection = 0  // JSON
	textSection   = 2  // the spellings of all words, end to end
	wordSection   = 4  // a record for each word, and one more
	tallySection  = 16 // as in counts.Stored, with one tally more
	learnSection  = 17
	numSections   = 18
)

type record struct{ textStart, _, class uint32 }

// Read reads the sections of a file of format 1.
func Read(sections []byte) (*Model, error) {
	var header struct {
		Model
		Labels  []corpus.Tags
		Classes [][]corpus.Tags
	}
	var bodies [numSections][]byte
	var words []record
	c := modelfile.NewReader(sections)
	for i := range bodies {
		switch i {
		case headerSection:
			modelfile.JSON(c, &header)
		case wordSection:
			modelfile.Table(c, &words)
		default:
			c.Bytes(&bodies[i])
		}
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	stored := counts.Stored{Labels: header.Labels, Classes: header.Classes, Tallies: withoutSecondTally(bodies[tallySection])}
	for i := 1; i < len(words); i++ {
		start, end := words[i-1].textStart, words[i].textStart
		if start > end || uint(end) > uint(len(bodies[textSection])) {
			return nil, modelfile.ErrDamaged
		}
		stored.Words = append(stored.Words, string(bodies[textSection][start:end]))
		stored.ClassOf = append(stored.ClassOf, words[i-1].class)
	}
	m := header.Model
	m.Learner = bodies[learnSection]
	counted, err := stored.Counts()
	if err != nil {
		return nil, err
	}
	m.Counts = counted.Sorted(stored.Labels...)
	return &m, nil
}

// withoutSecondTally drops the trigrams that came before a sentence's first verb,
// which format 1 counted a second time by themselves.
func withoutSecondTally(tallies []byte) []byte {
	rest := tallies
	next := func() uint64 {
		n, size := binary.Uvarint(rest)
		if size <= 0 {
			n, size = 0, len(rest)
		}
		rest = rest[size:]
		return n
	}
	skipTally := func() (end int) {
		for rows := next(); rows > 0 && len(rest) > 0; rows-- {
			next() // the context
			for numbers := 2 * next(); numbers > 0 && len(rest) > 0; numbers-- {
				next()
			}
		}
		return len(tallies) - len(rest)
	}
	first, second := skipTally(), skipTally()
	return slices.Concat(tallies[:first], tallies[second:])
}
