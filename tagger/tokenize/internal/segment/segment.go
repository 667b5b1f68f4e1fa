// Package segment finds the words of scripts that put no spaces between them,
// such as Chinese, Japanese and Thai.
//
// Each character is tagged as the beginning, middle or end of a word, or as a
// word by itself. A linear model scores each tag,
//
//	score(i, tag) = Σ weight(f, i − position of f, tag)
//
// over the features f near character i: character unigrams and bigrams, trigrams
// of scripts, and the starts and ends of the lexicon's words. A word may be
// spelled tag by tag, or be taken whole from the dictionary, which adds a weight
// for its length and frequency. Viterbi finds the path with the highest total.
package segment

import (
	"sync"
	"unicode"
	"unicode/utf8"
)

// The tags. Bit 1 says that a word ends before the character, and bit 0 that one
// ends after it.
const (
	middle = iota
	end
	begin
	single
	tags
)

const (
	rowSize = reach * tags
	reach   = 4    // a feature at i weighs on characters i−1 to i+2
	maxWord = 12   // characters in the longest dictionary word
	maxRun  = 4096 // characters decoded at once
)

// A row holds one feature's weight for each tag of each character in its reach.
type row [reach]scores

// A scores packs a 16-bit number for each tag as Σ score(tag)·2^(16·tag), so that
// one addition adds all four.
type scores uint64

func scoresOf(tag int, score int16) scores { return scores(score) << (16 * tag) }

// of returns the score of one tag. The bias keeps a negative score from borrowing
// from the next.
func (s scores) of(tag int) int16 {
	const bias = 0x8000_8000_8000_8000
	return int16(((s + bias) ^ bias) >> (16 * tag))
}

// A Model is a trained segmenter. It is safe for concurrent use.
type Model struct {
	strings table // n-grams, dictionary words and their prefixes
	rows    []row // those of scripts, then of word classes, then of n-grams
}

// A Run is text with no space or punctuation in it. Before and After are ASCII
// codes of the caller's choice for the kind of character on each side.
type Run struct {
	Text          string
	Before, After byte
}

var lattices = sync.Pool{New: func() any { return new(lattice) }}

// Cut calls cut with each offset in the run's text at which one word ends and
// another starts.
func (m *Model) Cut(r Run, cut func(offset int)) {
	l, _ := lattices.Get().(*lattice)
	defer lattices.Put(l)
	for base := 0; base < len(r.Text); {
		l.load(Run{r.Text[base:], r.Before, r.After})
		m.extract(l, nil)
		for i, tag := range l.decode(m.rows, nil) {
			if at := base + l.ends[i]; tag&end != 0 && at < len(r.Text) {
				cut(at)
			}
		}
		base += l.ends[l.Len()-1]
	}
}

// Knows reports whether word was a word of the training text.
func (m *Model) Knows(word string) bool {
	var h uint64
	for _, r := range word {
		h = extend(h, r)
	}
	return m.strings.find(h).class().count() > 0
}

// extract lists the features and the dictionary words of the loaded run. In
// training, disguise may change the class of the word from first to last.
func (m *Model) extract(l *lattice, disguise func(first, last int, c class) class) {
	l.prefetched = m.strings.prefetch(l.chars)
	features, words, scripts := l.features[:0], l.words[:0], 0
	for i, c := range l.chars {
		at := int32(i)
		if scripts = (scripts*numScripts + scriptOf(c)) % scriptRows; i >= 2 {
			features = append(features, feature{at - 1, int32(scripts)})
		}
		var h uint64
		for n, next := range l.chars[i:] {
			h = extend(h, next)
			e := m.strings.find(h)
			if e.row() != 0 {
				features = append(features, feature{at, e.row()})
			}
			c := e.class()
			if i == 0 || i+n > l.Len() {
				c = 0 // a neighbour's code is in no word, even if hashes collide
			} else if c != 0 && disguise != nil {
				c = disguise(i-1, i-1+n, c)
			}
			switch {
			case c == 0:
			case n == 0:
				features = append(features, feature{at, c.row(1, wholeWord)})
			default:
				words = append(words, word{first: i - 1, last: i - 1 + n, row: c.row(n+1, wholeWord)})
				if listed := c.listed(); listed != 0 {
					features = append(features, feature{at, listed.row(n+1, wordStart)}, feature{at + int32(n), listed.row(n+1, wordEnd)})
				}
			}
			if !e.isPrefix() {
				break
			}
		}
	}
	l.features, l.words = features, words
}

const (
	numScripts = 6
	scriptRows = numScripts * numScripts * numScripts
)

// scriptOf returns a number below numScripts for the kind of a character.
func scriptOf(r rune) int {
	switch {
	case r < utf8.RuneSelf:
		return 0 // the edge of the run
	case r >= 0x3040 && r < 0x30a0:
		return 1 // hiragana
	case r >= 0x30a0 && r < 0x3100, r >= 0xff66 && r < 0xffa0:
		return 2 // katakana
	case r < 0x3000 && unicode.IsMark(r):
		return 3
	}
	switch r {
	case '〇', '零', '一', '二', '两', '兩', '三', '四', '五', '六', '七', '八', '九', '十', '百', '千', '万', '萬', '亿', '億':
		return 4
	}
	return 5
}
