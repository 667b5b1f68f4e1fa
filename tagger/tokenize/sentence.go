package tokenize

import (
	"unicode"
	"unicode/utf8"
)

// The outcomes of the tasks that ask yes or no.
const (
	no outcome = iota
	yes
)

// A leftContext is what precedes a possible sentence boundary: the last word and
// the punctuation after it.
type leftContext struct {
	word     pretoken
	terminal punctID // the last mark that often ends sentences
	other    punctID // the last mark after that one, or after the word
	attached bool    // whether the terminal is an abbreviation's full stop
	comma    bool    // whether a comma has come since the last terminal
	resumeAt int     // where a later chunk of closing marks starts, as in "oui. »"
}

// resume clears the context, unless the chunk at i only adds closing marks.
func (t *leftContext) resume(i int) {
	if t.resumeAt != i {
		*t = leftContext{}
	}
}

func (t *leftContext) addWord(prev, a pretoken) {
	if a.class == digits && prev.punct == '[' && t.terminal != 0 {
		return // a footnote: "said.[12]"
	}
	*t = leftContext{word: a}
}

func (t *leftContext) addPunct(a pretoken, b outcome) {
	switch {
	case a.punct.isTerminal():
		t.terminal, t.other, t.attached, t.comma = a.punct, 0, b != detached, false
		if m := a.punct &^ repeated; t.word.class == unspaced && (m == '!' || m == '?') {
			t.terminal = fullStop // they need no space after them, just like ！ and ？
		}
	case a.punct == ',':
		t.terminal, t.comma = 0, true
	default:
		t.other = a.punct
	}
}

// addOther adds an address, an emoticon or a symbol.
func (t *leftContext) addOther(a pretoken) {
	if a.class == address {
		*t = leftContext{word: a}
	} else {
		t.other = smiley
	}
}

// A rightContext is what follows a possible sentence boundary.
type rightContext struct {
	start        int
	word         int     // where its first word starts; start if none is near
	lead         punctID // the mark that it starts with, if any
	class        class   // of the character at word; space at the end of a paragraph
	upper, lower bool    // the case of that character
}

// mayContinue reports whether text follows that does not start with a capital.
func (f *rightContext) mayContinue() bool { return f.class != space && !f.upper }

func (s *scanner) rightContext(i int) rightContext {
	if b := byteAt(s.text, i+1); isASCIILetter(b) && isASCIISpace(s.text[i]) { // the common case
		return rightContext{start: i + 1, word: i + 1, class: letters, upper: isASCIIUpper(b), lower: !isASCIIUpper(b)}
	}
	i, blank := skipSpace(s.text, i)
	f := rightContext{start: i, word: i}
	if blank {
		return f
	}
	r, size, k := classAt(s.text, i)
	if f.class = k; k == punct {
		f.lead = punctOf(r)
		for n := 0; n < 3 && k == punct; n++ {
			i += size
			r, size, k = classAt(s.text, i)
		}
		if k != letters && k != digits && k != unspaced || emoticonLen(s.text, f.start) > 0 {
			return f
		}
		f.word, f.class = i, k
	}
	f.upper, f.lower = unicode.IsUpper(r), unicode.IsLower(r)
	return f
}

// firstWord returns the first word of f, or what stands in place of one.
func (s *scanner) firstWord(f *rightContext) pretoken {
	if f.class == space {
		return pretoken{}
	}
	return pretokenAt(s.text, f.word)
}

// mayStartSentence reports whether a sentence could start at cur with no space before it.
func (s *scanner) mayStartSentence(cur, next pretoken) bool {
	switch cur.class {
	case letters, unspaced:
		return !s.left.attached && !s.left.other.isOpener()
	case digits, address:
		return s.left.terminal == fullStop && !s.left.other.isOpener()
	}
	return s.left.terminal == fullStop && cur.punct.isOpener() && next.class != digits
}

// maybeEnd decides whether the sentence ends at i, before f.
func (s *scanner) maybeEnd(i int, f *rightContext) {
	if s.left.comma || f.class == space {
		return
	}
	if f.class == punct && (f.lead.isCloser() || f.lead.isTerminal() || f.lead == ',') {
		s.left.resumeAt = f.start // French "oui. »" and ". . ."
		return
	}
	if s.endsBefore(f, f.start == i) {
		s.endSentence(f.start)
	}
}

// endsBefore settles the plain cases by rule, and leaves the rest to the
// classifier. touches says that no white space comes before f.
func (s *scanner) endsBefore(f *rightContext, touches bool) bool {
	t := &s.left
	switch {
	case f.lower && t.terminal == 0:
		return false
	case f.lower && (t.terminal == '!' || t.other != 0 && t.other != smiley) && !s.lowerStart():
		return false // Oh! how odd. "Why?" she asked.
	case t.attached && t.other == 0 && abbreviationOf(s.text, t.word) == nonFinal:
		return false
	case touches && t.other == 0 && t.terminal&repeated == 0 && s.lacksSpace(t.word, s.firstWord(f)):
		return true
	case f.upper && t.other != 0 && (t.terminal&^repeated == '?' || t.terminal&^repeated == '!') && s.namesSpeaker(f):
		return false
	case f.upper && t.word.class == letters && !t.attached && !touches &&
		(t.terminal == '?' || t.terminal == '!' || t.terminal == '.' && abbreviationOf(s.text, t.word) != nonFinal):
		return true
	}
	word := s.firstWord(f)
	at := instance{
		task: boundaryTask, punct: t.terminal, before: uint8(t.other), after: uint8(f.lead),
		leftShape: shapeOf(s.text, t.word), rightShape: shapeOf(s.text, word),
	}
	if word.class == letters {
		at.right = s.wordID(word)
	}
	if t.attached || t.terminal == 0 {
		at.left = s.wordID(t.word)
	}
	if t.attached {
		at.detail = abbreviated | uint8(abbreviationOf(s.text, t.word))<<4
	}
	if touches && t.terminal&^repeated != fullStop {
		at.detail |= touching
	}
	if t.word.class != space && t.word.start == s.sentence {
		at.detail |= oneWord
	}
	if s.lowerStart() {
		at.detail |= lowerStart
	}
	if s.oracle != nil {
		return s.oracle.record(at, outcome(bit(f.start == s.oracle.next))) == yes
	}
	return s.weights.classify(&at) == yes
}

// namesSpeaker reports whether f starts with a name and a verb of speech, which
// belong to the quotation before them: "Run!" Mrs. Lee shouted.
func (s *scanner) namesSpeaker(f *rightContext) bool {
	word := s.firstWord(f)
	if f.lead != 0 || word.end-word.start > 1 && s.weights.wordClass(s.wordID(word)) == starter {
		return false // "Run!" He said no more.
	}
	for range 3 {
		i, blank := skipSpace(s.text, word.end+int(bit(byteAt(s.text, word.end) == '.' && abbreviationOf(s.text, word) != notAbbreviation)))
		if word = pretokenAt(s.text, i); blank || word.class != letters {
			return false
		}
		if shapeOf(s.text, word)&capitalized == 0 {
			return hintOf(s.text[word.start:word.end])&speechVerb != 0
		}
	}
	return false
}

// The bits of a [boundaryTask] instance's detail. Bits 4-7 hold the [abbreviation].
const (
	abbreviated = 1 << iota // the full stop belongs to the last word
	touching                // no space follows
	oneWord                 // the sentence has one word so far
	lowerStart              // it began in lower case, so the next may too
)

// lowerStart reports whether the open sentence starts in lower case.
func (s *scanner) lowerStart() bool {
	r, _ := utf8.DecodeRuneInString(s.text[s.sentence:])
	return unicode.IsLower(r)
}

// endSentence closes the open sentence. The next starts at next.
func (s *scanner) endSentence(next int) {
	if s.findEnds {
		s.out.EndSentence()
	}
	s.sentence, s.quoted, s.left = next, false, leftContext{}
}

// boundaryPrior is the default outcome of [boundaryTask].
func (at *instance) boundaryPrior() outcome {
	switch {
	case at.punct&^repeated == fullStop:
		return yes
	case at.punct == 0, at.detail&touching != 0:
		return no
	case at.detail&abbreviated != 0:
		return no
	case at.rightShape.class() == letters && at.rightShape&capitalized == 0 && at.detail&lowerStart == 0:
		return no
	}
	return yes
}

// opensSentence reports whether the word on the right has a capital that only
// the start of a sentence would give it.
func (at *instance) opensSentence() bool {
	return at.rightShape&capitalized != 0 && at.rightClass == starter
}
