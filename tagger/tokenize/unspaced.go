package tokenize

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/segment"
)

// cutUnspaced emits the words of cur, which is in a script without spaces. The
// last stays open if digits are attached to it.
func (s *scanner) cutUnspaced(prev, cur, next pretoken) {
	run := segment.Run{Text: s.text[cur.start:cur.end], Before: prev.code(), After: next.code()}
	if s.oracle != nil {
		s.oracle.countRun(run, cur.start)
	} else if s.segmenter != nil {
		s.segmenter.Cut(run, func(offset int) {
			if i := cur.start + offset; skipModifiers(s.text, i) == i {
				s.flush(i)
			}
		})
	}
	if next.class != digits || s.attachNumber(cur, next) == detached {
		s.flush(cur.end)
	}
}

// code returns an ASCII byte for the segmenter to know a neighbour by.
func (a pretoken) code() byte {
	if a.class == punct {
		return byte(a.punct &^ repeated)
	}
	return 'a' + byte(a.class)
}

// attachNumber decides whether digits and an unspaced character that touch are
// in one word, as in 500万 and 第5.
func (s *scanner) attachNumber(left, right pretoken) outcome {
	at := instance{task: attachTask, leftShape: shape(left.class), rightShape: shape(right.class)}
	if left.class == unspaced {
		at.left = hashWord(s.text[lastRune(s.text[:left.end]):left.end])
	} else {
		r, _ := utf8.DecodeRuneInString(s.text[right.start:])
		at.right = uint32(r)
	}
	if s.oracle != nil {
		return s.oracle.record(at, s.oracle.alphanumeric(left.end))
	}
	return s.weights.classify(&at)
}

// unwrap returns text without the line breaks that stand for no space, and for
// each of those the offset in the result at which it was, and the number of
// bytes dropped up to there.
func unwrap(text string) (joined string, drops []drop) {
	var b strings.Builder
	from := 0
	for i := range lineBreaks(text) {
		end := len(strings.TrimSuffix(text[:i], "\r"))
		if end > from && splitsWord(text[:end], text[i+1:]) {
			b.WriteString(text[from:end])
			from = i + 1
			drops = append(drops, drop{at: b.Len(), total: from - b.Len()})
		}
	}
	if from == 0 {
		return text, nil
	}
	return b.String() + text[from:], drops
}

// A drop is a place where [unwrap] took out a line break.
type drop struct{ at, total int }

// splitsWord reports whether a line break between two texts may be inside a word.
// Unspaced text is wrapped at any character, so that also holds within a short
// stretch of Latin letters or digits in it.
func splitsWord(before, after string) bool {
	const nearby = 24 // bytes
	left, _ := utf8.DecodeLastRuneInString(before)
	right, _ := utf8.DecodeRuneInString(after)
	switch {
	case after == "" || isSpace(left) || isSpace(right):
		return false
	case isWide(left) || isWide(right):
		return true
	case unicode.IsLower(left) && unicode.IsUpper(right):
		return false
	}
	before, after = before[max(0, len(before)-nearby):], after[:min(len(after), nearby)]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(after, "\n")
	return strings.ContainsFunc(before, isWide) || strings.ContainsFunc(after, isWide)
}

// isWide reports whether r is a letter of an unspaced script, or one of the
// full-width marks that go with them.
func isWide(r rune) bool {
	return r >= 'ก' && (r > 0x3000 && r < 0x3040 || r > 0xff00 && r <= 0xff65 || classOf(r) == unspaced ||
		unicode.IsMark(r) && isUnspaced(r))
}

// lineBreaks yields the offset of each line feed.
func lineBreaks(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; ; i++ {
			n := strings.IndexByte(text[i:], '\n')
			if i += n; n < 0 || !yield(i) {
				return
			}
		}
	}
}
