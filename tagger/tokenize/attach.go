package tokenize

import "unicode/utf8"

// The outcomes of [attachTask] and [periodTask]. The last two make a multiword
// token.
const (
	detached     outcome = iota // well - worn
	attachLeft                  // Mr.  l'
	attachRight                 // 'n  -il
	attachBoth                  // e-mail  3.5
	cliticAt                    // she 's: a clitic starts at the mark
	cliticBefore                // do n't: it starts one letter earlier
)

// attachPunct decides which neighbours the punctuation mark cur is attached to.
func (s *scanner) attachPunct(prev, cur, next pretoken) outcome {
	if !mayAttach(prev, cur, next) {
		return detached
	}
	if cur.punct == '.' && prev.class == letters {
		f := s.rightContext(next.start)
		if (next.punct == '"' || next.class == space && !f.mayContinue()) && s.isFullWord(prev) {
			return detached
		}
	}
	if cur.punct == '.' && prev.isWord() && s.lacksSpace(prev, next) {
		return detached
	}
	at := instance{task: attachTask, punct: cur.punct}
	s.describeSides(&at, prev, next)
	switch {
	case cur.punct == '.':
		s.describePeriod(&at, prev, next)
	case cur.punct == '-' && prev.class == letters:
		at.detail = bit(hintOf(s.text[prev.start:prev.end])&prefix != 0)
	case cur.punct == '\'' && prev.isWord() && !next.isWord():
		// A plural's possessive, or the end of a quotation?
		at.left = 0
		at.detail = bit(s.text[prev.end-1]|0x20 == 's') | bit(s.quoted)<<1
	case cur.punct == '\'' && prev.class == letters:
		at.detail = s.text[prev.end-1] | 0x20 // "don't", but "gov't"
		at.before, at.after = ' ', ' '        // a clitic ends a compound as it does a word
	case cur.punct == '\'' && next.class == letters:
		at.detail = bit(hintOf(s.text[next.start:next.end])&elided != 0)
	}
	if s.oracle != nil {
		return s.oracle.record(at, s.oracle.attachment(prev, cur, next))
	}
	return s.weights.classify(&at)
}

// lacksSpace reports whether a sentence ends at the word prev and the next starts
// right after its mark, as in "late.The box". It does if next is a word that
// seldom has a capital but at the start of a sentence, and is not code: "x.Do()".
func (s *scanner) lacksSpace(prev, next pretoken) bool {
	after, _, k := classAt(s.text, next.end)
	return next.class == letters && shapeOf(s.text, next)&(capitalized|capitalLast) == capitalized &&
		(prev.end-prev.start > 1 || prev.class == digits) && abbreviationOf(s.text, prev) == notAbbreviation &&
		(k == space || after == ',' || punctOf(after) == '\'') &&
		s.weights.wordClass(s.wordID(next))&^abbreviable == starter
}

// mayAttach rules out the marks that no corpus makes part of a word.
func mayAttach(prev, cur, next pretoken) bool {
	switch m := cur.punct; {
	case m == ',':
		return prev.class == digits && next.class == digits
	case m == ':':
		return prev.isWord() && next.isWord()
	case m&repeated != 0 && m != '_'|repeated, m.isOpener() && m != openSingle, m.isCloser(),
		m == '"', m == ';', m == emDash, m.isTerminal() && m != '.':
		return false
	}
	return prev.isWord() || next.isWord()
}

// attachWords decides whether letters or digits are one word with the pretoken
// that they touch. The classifier sees them with an empty mark between.
func (s *scanner) attachWords(prev, left, right pretoken) outcome {
	switch {
	case left.class == digits && right.class == unspaced:
		return s.attachNumber(left, right)
	case !right.isWord():
		return detached
	case left.class == letters && prev.class != digits && isASCIIDigit(s.text[right.start]):
		return attachBoth // a name such as mp3, not a measure such as 14h30 or km²
	}
	at := instance{task: attachTask}
	s.describeSides(&at, left, right)
	if left.class == digits && hintOf(s.text[right.start:right.end])&unit != 0 && !isASCIIDigit(byteAt(s.text, right.end)) {
		at.detail, at.leftShape, at.rightShape = 1, shape(digits), shape(letters) // all units are cut alike
	}
	if s.oracle != nil {
		return s.oracle.record(at, s.oracle.alphanumeric(left.end))
	}
	return s.weights.classify(&at)
}

// describeSides fills in the pretokens on each side of a mark.
func (s *scanner) describeSides(at *instance, left, right pretoken) {
	at.leftShape, at.rightShape = shapeOf(s.text, left), shapeOf(s.text, right)
	if left.isWord() {
		at.left, at.before = s.wordID(left), neighborCode(s.text, left.start-1, left.start-2)
	}
	if right.isWord() {
		at.right, at.after = s.wordID(right), neighborCode(s.text, right.end, right.end+1)
	}
}

// neighborCode describes the byte at i, which touches a word: 'a' for a letter,
// '0' for a digit, the byte itself for a mark with a letter or digit at beyond
// (as in "1/2/2020"), and otherwise a space.
func neighborCode(text string, i, beyond int) uint8 {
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

// describePeriod adds what tells an abbreviation's full stop from a sentence's.
func (s *scanner) describePeriod(at *instance, prev, next pretoken) {
	class := abbreviationOf(s.text, prev)
	at.detail = uint8(class)
	if next.class != space {
		return
	}
	at.task = periodTask
	if prev.start == s.sentence {
		at.before = 0 // first in its sentence, as "1." and "a." are in a list
	}
	f := s.rightContext(next.start)
	word := s.firstWord(&f)
	at.rightShape, at.after = shapeOf(s.text, word), uint8(f.lead)
	if class != notAbbreviation {
		at.right = s.wordID(word)
	}
}

// isFullWord reports whether nothing suggests that a is an abbreviation.
// While the corpus is being learned, any word may turn out to be one.
func (s *scanner) isFullWord(a pretoken) bool {
	return s.oracle == nil && abbreviationOf(s.text, a) == notAbbreviation &&
		s.weights.wordClass(s.wordID(a))&abbreviable == 0
}

// wordID returns the value that stands for a word in features: its hash or, for
// a number, its length and first digit.
func (s *scanner) wordID(a pretoken) uint32 {
	switch a.class {
	case letters:
		return hashWord(s.text[a.start:a.end])
	case digits:
		return uint32(min(a.end-a.start, 9))<<8 | uint32(s.text[a.start])
	}
	return 0
}

// cutAround emits the tokens that end at the mark cur, given its attachment b.
func (s *scanner) cutAround(b outcome, prev, cur, next pretoken) {
	left, right := prev.isWord() && b != detached && b != attachRight, next.isWord() && b >= attachRight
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
	if (cur.punct == '\'' || cur.punct == openSingle) && !left && !right {
		s.quoted = next.isWord()
	}
}

// attachPrior is the default outcome of [attachTask].
func (at *instance) attachPrior() outcome {
	left, right := at.leftShape.class(), at.rightShape.class()
	onLeft, onRight := left == letters || left == digits, right == letters || right == digits
	switch m := at.punct; {
	case onLeft && onRight:
		switch m {
		case 0:
			if at.detail == 0 {
				return attachBoth
			}
		case '.', ',', '\'', '-', '_', '_' | repeated:
			return attachBoth
		case ':', '/':
			if left == digits && right == digits {
				return attachBoth
			}
		case '&':
			if at.leftShape&at.rightShape&capitalized != 0 {
				return attachBoth
			}
		}
	case (m == '#' || m == '@') && right == letters, m == '.' && left == space && right == digits,
		m == '\'' && onRight && at.detail != 0:
		return attachRight
	case m == '.' && at.detail != uint8(notAbbreviation) && at.detail != uint8(beforeNumber) &&
		at.rightShape.length() != closingRole:
		return attachLeft
	}
	return detached
}

// periodPrior is the default outcome of [periodTask]. A full stop that ends
// the sentence is a word of its own, even after an abbreviation.
func (at *instance) periodPrior() outcome {
	switch class := abbreviation(at.detail); {
	case class == notAbbreviation, at.rightShape.class() == space:
	case class == beforeNumber:
		if at.rightShape.class() == digits {
			return attachLeft
		}
	case class == nonFinal, !at.opensSentence():
		return attachLeft
	}
	return detached
}

// bit returns 1 for true and 0 for false.
func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
