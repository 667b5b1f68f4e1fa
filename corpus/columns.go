package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// columns says where things stand in a table. They count from 1; 0 is absent.
type columns struct {
	sentence, word, tag int
	upos, xpos, feats   int
	lemma               int
}

// headerColumns reads a row as a header, and reports whether it is one.
func headerColumns(cells []string) (columns, bool) {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = strings.Map(func(r rune) rune {
			if !unicode.IsLetter(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, cell)
	}
	find := func(wanted string) int {
		for name := range strings.FieldsSeq(wanted) {
			if i := slices.Index(names, name); i >= 0 {
				return i + 1
			}
		}
		return 0
	}
	c := columns{
		sentence: find("sentenceid sentid sentencenumber sentenceno sentencenum sentenceidx sentno sentence sent sid"),
		word:     find("word token form wordform words tokens text"),
		upos:     find("upos upostag"),
		xpos:     find("xpos xpostag"),
		feats:    find("feats"),
		lemma:    find("lemma lemmas"),
	}
	if c.upos == 0 && c.xpos == 0 {
		c.tag = find("pos postag partofspeech postags tag tags label")
	}
	return c, c.word > 0 && (c.tagged() || c.sentence > 0)
}

func (c *columns) tagged() bool { return c.tag > 0 || c.upos > 0 || c.xpos > 0 }

// choose applies the caller's choice of columns.
func (c *columns) choose(o *ReadOptions) {
	if o.WordColumn > 0 {
		c.word = o.WordColumn
	}
	if o.TagColumn > 0 {
		c.tag, c.upos, c.xpos = o.TagColumn, 0, 0
	}
	if c.tag == c.word {
		c.tag = 0
	}
}

// findLemmas takes the first spare column for lemmas if it often repeats the word.
func (c *columns) findLemmas(rows [][]string) {
	for column := c.word + 1; column <= max(c.word, c.tag)+1 && c.lemma == 0; column++ {
		same := 0
		for _, cells := range rows {
			if lemma := cell(cells, column); strings.EqualFold(lemma, cell(cells, c.word)) || lemma == "<unknown>" {
				same++
			}
		}
		if column != c.tag && 4*same > len(rows) {
			c.lemma = column
		}
	}
}

// last returns the number of the last column that matters.
func (c *columns) last() int { return max(c.sentence, c.word, c.tag, c.upos, c.xpos, c.feats) }

// tags returns the tags of a row, and whether any cell for them is filled.
func (c *columns) tags(cells []string) (Tags, bool) {
	upos, xpos := cell(cells, c.upos), cell(cells, max(c.tag, c.xpos))
	return Tags{tagOf(upos), tagOf(xpos), tagOf(cell(cells, c.feats))}, upos != "" || xpos != ""
}

// isHeader reports whether a row repeats the header, as in files joined together.
func (c *columns) isHeader(cells, header []string) bool {
	return header != nil && cell(cells, c.word) == cell(header, c.word) &&
		cell(cells, c.last()) == cell(header, c.last()) && len(header) > 1
}

func cell(cells []string, column int) string {
	if column < 1 || column > len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[column-1])
}

// check refuses columns that the caller did not choose, if they plainly hold
// something other than words and their tags.
func (c *columns) check(rows [][]string, o *ReadOptions) error {
	var numbers, texts, tags, lemmas int
	for _, cells := range rows {
		word, tag := cell(cells, c.word), cell(cells, c.tag)
		switch {
		case scan.IsNumber(word):
			numbers++
		case strings.Count(word, " ") > 1:
			texts++
		case tagname.IsCommon(word) && tag != "" && !tagname.IsCommon(tag):
			tags++
		case strings.EqualFold(word, tag) && strings.ContainsFunc(tag, unicode.IsLetter) && !tagname.IsPlausible(tag):
			lemmas++
		}
	}
	n := len(rows)
	switch {
	case o.TagColumn == 0 && o.Tags != NoTags && lemmas >= 3 && lemmas*3 > n:
		return fmt.Errorf("%w: column %d repeats the words, as lemmas do", ErrColumns, c.tag)
	case o.WordColumn > 0 || n < 2:
	case numbers*10 >= n*9:
		return fmt.Errorf("%w: column %d holds only numbers", ErrColumns, c.word)
	case texts*2 > n:
		return fmt.Errorf("%w: column %d holds running text, not a word a row", ErrColumns, c.word)
	case tags*2 > n:
		return fmt.Errorf("%w: column %d holds tags, not words", ErrColumns, c.word)
	}
	return nil
}
