package tokenize

import (
	"unicode"
	"unicode/utf8"
)

// The answers to [askEnd] and [askSplit].
const (
	no answer = iota
	yes
)

// A tail is the last word and the marks that have come after it.
type tail struct {
	word     atom
	terminal markID // the last mark that often ends sentences
	other    markID // the last mark after that one, or after the word
	bound    bool   // whether the terminal is an abbreviation's full stop
	paused   bool   // whether a comma came last, but for marks like quotes
	goesOn   int    // the offset of a chunk that belongs to this tail
}

// resume keeps the tail only if the chunk at i goes on with it.
func (t *tail) resume(i int) {
	if t.goesOn != i {
		*t = tail{}
	}
}

func (t *tail) addWord(prev, a atom) {
	if a.kind == digits && prev.mark == '[' && t.terminal != 0 {
		return // a footnote: "said.[12]"
	}
	*t = tail{word: a}
}

func (t *tail) addMark(a atom, b answer) {
	switch {
	case a.mark.isTerminal():
		t.terminal, t.other, t.bound, t.paused = a.mark, 0, b != apart, false
	case a.mark == ',':
		t.terminal, t.paused = 0, true
	default:
		t.other = a.mark
	}
}

func (t *tail) addWhole(a atom) {
	if a.kind == address {
		*t = tail{word: a}
	} else {
		t.other = smile
	}
}

// A follower is the start of what comes after a possible end of sentence.
type follower struct {
	start        int
	word         int    // where its first word starts; start if none is near
	lead         markID // the mark that it starts with, if any
	kind         kind   // of the character at word; space at the end of a paragraph
	upper, lower bool   // the case of that character
}

// runsOn reports whether the follower is not plainly the start of a sentence.
func (f *follower) runsOn() bool { return f.kind != space && !f.upper }

func (s *scanner) follower(i int) follower {
	if b := byteAt(s.text, i+1); isASCIILetter(b) && isASCIISpace(s.text[i]) { // the common case
		return follower{start: i + 1, word: i + 1, kind: letters, upper: isASCIIUpper(b), lower: !isASCIIUpper(b)}
	}
	i, blank := skipSpace(s.text, i)
	f := follower{start: i, word: i}
	if blank {
		return f
	}
	r, size, k := kindAt(s.text, i)
	if f.kind = k; k == mark {
		f.lead = markOf(r)
		for n := 0; n < 3 && k == mark; n++ {
			i += size
			r, size, k = kindAt(s.text, i)
		}
		if k != letters && k != digits && k != unspaced || emoticonLen(s.text, f.start) > 0 {
			return f
		}
		f.word, f.kind = i, k
	}
	f.upper, f.lower = unicode.IsUpper(r), unicode.IsLower(r)
	return f
}

// firstWord returns the follower's first word, or what stands in place of one.
func (s *scanner) firstWord(f *follower) atom {
	if f.kind == space {
		return atom{}
	}
	return atomAt(s.text, f.word)
}

// opens reports whether a sentence could start at cur with no space before it.
func (s *scanner) opens(cur, next atom) bool {
	switch cur.kind {
	case letters, unspaced:
		return !s.tail.bound && !s.tail.other.isOpener()
	case digits, address:
		return s.tail.terminal == wideStop && !s.tail.other.isOpener()
	}
	return s.tail.terminal == wideStop && cur.mark.isOpener() && next.kind != digits
}

// maybeEnd decides whether the sentence ends at i, before f.
func (s *scanner) maybeEnd(i int, f *follower) {
	if s.tail.paused || f.kind == space {
		return
	}
	if f.kind == mark && (f.lead.isCloser() || f.lead.isTerminal() || f.lead == ',') {
		s.tail.goesOn = f.start // French "oui. »" and ". . ."
		return
	}
	if s.endsBefore(f, f.start == i) {
		s.endSentence(f.start)
	}
}

func (s *scanner) endsBefore(f *follower, touches bool) bool {
	t := &s.tail
	switch {
	case f.lower && t.terminal == 0:
		return false
	case f.lower && (t.terminal == '!' || t.other != 0 && t.other != smile) && !s.startsSmall():
		return false // Oh! how odd. "Why?" she asked.
	case t.bound && t.other == 0 && abbreviationOf(s.text, t.word) == leading:
		return false
	case f.upper && t.word.kind == letters && !t.bound && !touches &&
		(t.terminal == '?' || t.terminal == '!' || t.terminal == '.' && abbreviationOf(s.text, t.word) != leading):
		return true
	}
	word := s.firstWord(f)
	at := site{
		question: askEnd, mark: t.terminal, before: uint8(t.other), after: uint8(f.lead),
		leftShape: shapeOf(s.text, t.word), rightShape: shapeOf(s.text, word),
	}
	if word.kind == letters {
		at.right = s.identity(word)
	}
	if t.bound || t.terminal == 0 {
		at.left = s.identity(t.word)
	}
	if t.bound {
		at.detail = abbreviated | uint8(abbreviationOf(s.text, t.word))<<4
	}
	if touches && t.terminal&^repeated != wideStop {
		at.detail |= touching
	}
	if t.word.kind != space && t.word.start == s.sentence {
		at.detail |= oneWord
	}
	if s.startsSmall() {
		at.detail |= startsSmall
	}
	if s.lesson != nil {
		return s.lesson.record(at, answer(flag(f.start == s.lesson.next))) == yes
	}
	return s.weights.decide(&at) == yes
}

// The details of an [askEnd] site. Above them is the kind of abbreviation.
const (
	abbreviated = 1 << iota // the full stop belongs to the last word
	touching                // no space follows
	oneWord                 // the sentence has one word so far
	startsSmall             // it began in lower case, so the next may too
)

func (s *scanner) startsSmall() bool {
	r, _ := utf8.DecodeRuneInString(s.text[s.sentence:])
	return unicode.IsLower(r)
}

// endSentence closes the open sentence. The next starts at next.
func (s *scanner) endSentence(next int) {
	if s.findEnds {
		s.out.EndSentence()
	}
	s.sentence, s.quoted, s.tail = next, false, tail{}
}

// usualEnd is the language-neutral answer to [askEnd].
func (at *site) usualEnd() answer {
	switch {
	case at.mark&^repeated == wideStop:
		return yes
	case at.mark == 0, at.detail&touching != 0:
		return no
	case at.detail&abbreviated != 0:
		return no
	case at.rightShape.kind() == letters && at.rightShape&capitalized == 0 && at.detail&startsSmall == 0:
		return no
	}
	return yes
}

// opensSentence reports whether the word on the right has a capital that only
// the start of a sentence would give it.
func (at *site) opensSentence() bool {
	return at.rightShape&capitalized != 0 && at.rightUse == opener
}
