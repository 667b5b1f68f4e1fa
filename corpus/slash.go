package corpus

import (
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

// slashSyntax is word/TAG or word_TAG, with a sentence on each line.
type slashSyntax struct {
	byLine
	separator byte
}

// newSlash takes the separator that more of the tokens have. A word may hold
// the other one, as in 1/2_CD and my_var/NN, so the later of two breaks a tie.
func newSlash(head string) slashSyntax {
	var slashes, underscores, later int
	for _, field := range scan.Fields(head) {
		word, tag := cutTag(field, '/')
		if tag != "" {
			slashes++
		}
		if other, tag := cutTag(field, '_'); tag != "" {
			underscores++
			if len(other) > len(word) && tagname.IsPlausible(tag) && !tagname.IsPlausible(field[len(word)+1:]) {
				later++
			}
		}
	}
	if underscores > slashes || underscores == slashes && 2*later > slashes {
		return slashSyntax{separator: '_'}
	}
	return slashSyntax{separator: '/'}
}

// cutTag splits a token at its last separator. The tag is empty if it has none.
func cutTag(field string, separator byte) (word, tag string) {
	i := strings.LastIndexByte(field[:len(field)-1], separator)
	if i <= 0 || field[len(field)-1] == separator && len(field)-i > 2 {
		return field, ""
	}
	return field[:i], field[i+1:]
}

func (s slashSyntax) parse(b *Batch) error {
	for at, line := range scan.Lines(b.text) {
		group := -1 // the word of the open sentence that may start a People's Daily group
		for i, field := range scan.Fields(line) {
			if b.cutter.open() == 0 && isLineID(field) {
				continue
			}
			if b.cutter.open() >= MaxSentence {
				group = -1
			}
			if group >= 0 {
				if member, ok := s.cutGroupEnd(field); ok {
					first := &b.cutter.tokens[b.cutter.firstToken+group]
					first.Text, first.Start = first.Text[1:], first.Start+1
					field, group = member, -1
				}
			}
			word, tag := cutTag(field, s.separator)
			if tag == "" && b.block.opts.Tags == GoldTags {
				return b.block.errorAt(at, errNoTag(word))
			}
			b.taggedWord(word, at+i, tagOf(tag))
			if word[0] == '[' && len(word) > 1 {
				group = b.cutter.open() - 1
			}
		}
		b.endWords()
	}
	return nil
}

// cutGroupEnd returns the b/n of the token b/n]nt that closes a group.
func (s slashSyntax) cutGroupEnd(field string) (string, bool) {
	i := strings.LastIndexByte(field, ']')
	if i <= 0 {
		return "", false
	}
	_, tag := cutTag(field[:i], s.separator)
	return field[:i], tag != ""
}

// isLineID reports whether field is how People's Daily numbers its lines.
func isLineID(field string) bool {
	const shape = "19980101-01-001-001/m"
	return len(field) == len(shape) && field[8] == '-' && field[11] == '-' && strings.HasSuffix(field, "/m") &&
		scan.IsNumber(strings.ReplaceAll(field[:len(shape)-2], "-", ""))
}
