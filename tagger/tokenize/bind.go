package tokenize

import "unicode/utf8"

// The answers to [askBinding]: which of its neighbours a mark forms a word with.
const (
	apart        answer = iota // well - worn
	bindLeft                   // Mr.  l'
	bindRight                  // 'n  -il
	bindBoth                   // e-mail  3.5
	cliticAt                   // she 's: a later word of a multiword starts at the mark
	cliticBefore               // do n't: it starts one letter earlier
)

// bindMark decides what the mark cur belongs to.
func (s *scanner) bindMark(prev, cur, next atom) answer {
	if !mayBind(prev, cur, next) {
		return apart
	}
	if cur.mark == '.' && prev.kind == letters {
		f := s.follower(next.start)
		if (next.mark == '"' || next.kind == space && !f.runsOn()) && s.isPlainWord(prev) {
			return apart
		}
	}
	at := site{question: askBinding, mark: cur.mark}
	s.describeSides(&at, prev, next)
	switch {
	case cur.mark == '.':
		s.describeStop(&at, prev, next)
	case cur.mark == '-' && prev.kind == letters:
		at.detail = flag(isPrefix(s.text[prev.start:prev.end]))
	case cur.mark == '\'' && prev.isWord() && !next.isWord():
		// A plural's possessive, or the end of a quotation?
		at.left = 0
		at.detail = flag(s.text[prev.end-1]|0x20 == 's') | flag(s.quoted)<<1
	case cur.mark == '\'' && prev.kind == letters:
		at.detail = s.text[prev.end-1] | 0x20 // "don't", but "gov't"
		at.before, at.after = ' ', ' '        // a clitic ends a compound as it does a word
	case cur.mark == '\'' && next.kind == letters:
		at.detail = flag(isElided(s.text[next.start:next.end]))
	}
	if s.lesson != nil {
		return s.lesson.record(at, s.lesson.binding(prev, cur, next))
	}
	return s.weights.decide(&at)
}

// mayBind rules out the marks that no corpus makes part of a word.
func mayBind(prev, cur, next atom) bool {
	switch m := cur.mark; {
	case m == ',':
		return prev.kind == digits && next.kind == digits
	case m == ':':
		return prev.isWord() && next.isWord()
	case m&repeated != 0 && m != '_'|repeated, m.isOpener() && m != openSingle, m.isCloser(),
		m == '"', m == ';', m == emDash, m.isTerminal() && m != '.':
		return false
	}
	return prev.isWord() || next.isWord()
}

// bindJoint decides whether letters and digits that touch are one word: it is
// asked as if an empty mark stood between them.
func (s *scanner) bindJoint(prev, left, right atom) answer {
	if left.kind == letters && prev.kind != digits {
		return bindBoth // a name such as mp3, not a measure such as 14h30
	}
	at := site{question: askBinding}
	s.describeSides(&at, left, right)
	if s.lesson != nil {
		return s.lesson.record(at, s.lesson.joint(left.end))
	}
	return s.weights.decide(&at)
}

func (s *scanner) describeSides(at *site, left, right atom) {
	at.leftShape, at.rightShape = shapeOf(s.text, left), shapeOf(s.text, right)
	if left.isWord() {
		at.left, at.before = s.identity(left), link(s.text, left.start-1, left.start-2)
	}
	if right.isWord() {
		at.right, at.after = s.identity(right), link(s.text, right.end, right.end+1)
	}
}

// link sums up the byte at i, which is next to a word: an ASCII mark stands for
// itself if the word goes on beyond it, as in "1/2/2020".
func link(text string, i, beyond int) uint8 {
	b, further := byteAt(text, i), byteAt(text, beyond)
	switch {
	case isASCIILetter(b):
		return 'a'
	case isASCIIDigit(b):
		return '0'
	case b > ' ' && b < utf8.RuneSelf && (isASCIILetter(further) || isASCIIDigit(further)):
		return b
	}
	return ' '
}

// describeStop adds what tells an abbreviation's full stop from a sentence's.
func (s *scanner) describeStop(at *site, prev, next atom) {
	class := abbreviationOf(s.text, prev)
	at.detail = uint8(class)
	if next.kind != space {
		return
	}
	at.question = askStop
	if prev.start == s.sentence {
		at.before = 0 // "1." and "a." in a list
	}
	f := s.follower(next.start)
	word := s.firstWord(&f)
	at.rightShape, at.after = shapeOf(s.text, word), uint8(f.lead)
	if class != notAbbreviation {
		at.right = s.identity(word)
	}
}

// isPlainWord reports whether nothing suggests that a is an abbreviation.
// While the corpus is being learned, any word may turn out to be one.
func (s *scanner) isPlainWord(a atom) bool {
	return s.lesson == nil && abbreviationOf(s.text, a) == notAbbreviation &&
		s.weights.usage(s.identity(a))&shortened == 0
}

// identity names a word for the weights. All long numbers of a length are alike.
func (s *scanner) identity(a atom) uint32 {
	switch a.kind {
	case letters:
		return hashWord(s.text[a.start:a.end])
	case digits:
		return uint32(min(a.end-a.start, 9))<<8 | uint32(s.text[a.start])
	}
	return 0
}

// apply cuts around the mark cur as b says.
func (s *scanner) apply(b answer, prev, cur, next atom) {
	left, right := prev.isWord() && b != apart && b != bindRight, next.isWord() && b >= bindRight
	if !left {
		s.flush(cur.start)
	} else if b >= cliticAt {
		cut := cur.start
		if last := lastRune(s.text[:cut]); b == cliticBefore && last > prev.start && isASCIILetter(s.text[last]) {
			cut = last
		}
		if s.cliticCount < len(s.clitics) && cut > s.open {
			s.clitics[s.cliticCount] = cut - s.open
			s.cliticCount++
		}
	}
	if !right {
		s.flush(cur.end)
	}
	if (cur.mark == '\'' || cur.mark == openSingle) && !left && !right {
		s.quoted = next.isWord()
	}
}

// usualBinding is the language-neutral answer to [askBinding].
func (at *site) usualBinding() answer {
	left, right := at.leftShape.kind(), at.rightShape.kind()
	onLeft, onRight := left == letters || left == digits, right == letters || right == digits
	switch m := at.mark; {
	case onLeft && onRight:
		switch m {
		case 0, '.', ',', '\'', '-', '_', '_' | repeated:
			return bindBoth
		case ':', '/':
			if left == digits && right == digits {
				return bindBoth
			}
		case '&':
			if at.leftShape&at.rightShape&capitalized != 0 {
				return bindBoth
			}
		}
	case (m == '#' || m == '@') && right == letters, m == '.' && left == space && right == digits,
		m == '\'' && onRight && at.detail != 0:
		return bindRight
	case m == '.' && at.detail != uint8(notAbbreviation) && at.detail != uint8(numbering) &&
		at.rightShape.length() != closingRole:
		return bindLeft
	}
	return apart
}

// usualStop is the language-neutral answer to [askStop]. A full stop that ends
// the sentence is a word of its own, even after an abbreviation.
func (at *site) usualStop() answer {
	switch class := abbreviation(at.detail); {
	case class == notAbbreviation, at.rightShape.kind() == space:
	case class == numbering:
		if at.rightShape.kind() == digits {
			return bindLeft
		}
	case class == leading, !at.opensSentence():
		return bindLeft
	}
	return apart
}

func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
