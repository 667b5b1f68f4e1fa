package tokenize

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
		t.terminal, t.other, t.bound = a.mark, 0, b != apart
	case a.mark == ',':
		t.terminal, t.other = 0, ','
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

// A follower is what comes after a possible end of sentence.
type follower struct {
	start int
	lead  markID // the mark that it starts with, if any
	word  atom   // its first word, or what stands in place of one
	shape shape  // of word; a space's at the end of a paragraph
}

func (s *scanner) follower(i int) follower {
	i, blank := skipSpace(s.text, i)
	f := follower{start: i}
	if blank {
		return f
	}
	a := atomAt(s.text, i)
	f.lead, f.word = a.mark, a
	for n := 0; n < 3 && a.kind == mark; n++ {
		if a = atomAt(s.text, a.end); a.isWord() || a.kind == unspaced {
			f.word = a
		}
	}
	f.shape = shapeOf(s.text, f.word)
	return f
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

// maybeEnd decides whether the sentence ends at i.
func (s *scanner) maybeEnd(i int) {
	if !s.findEnds {
		return
	}
	f := s.follower(i)
	if f.shape.kind() == space {
		return
	}
	if f.word.kind == mark && (f.lead.isCloser() || f.lead.isTerminal() || f.lead == ',') {
		s.tail.goesOn = f.start // French "oui. »" and ". . ."
		return
	}
	t := &s.tail
	at := site{
		question: askEnd, mark: t.terminal, before: uint8(t.other), after: uint8(f.lead),
		leftShape: shapeOf(s.text, t.word), rightShape: f.shape,
	}
	if f.word.kind == letters {
		at.right = s.identity(f.word)
	}
	if t.bound || t.terminal == 0 {
		at.left = s.identity(t.word)
	}
	if t.bound {
		at.detail |= abbreviated
	}
	if f.start == i {
		at.detail |= touching
	}
	if t.word.start == s.sentence {
		at.detail |= oneWord
	}
	if s.startsSmall() {
		at.detail |= startsSmall
	}
	var a answer
	if s.lesson != nil {
		a = s.lesson.record(at, answer(flag(f.start == s.lesson.next)))
	} else {
		a = s.weights.decide(&at)
	}
	if a == yes {
		s.endSentence(f.start)
	}
}

// The details of an [askEnd] site.
const (
	abbreviated = 1 << iota // the full stop belongs to the last word
	touching                // no space follows
	oneWord                 // the sentence has one word so far
	startsSmall             // it began in lower case, so the next may too
)

func (s *scanner) startsSmall() bool {
	return s.text[s.sentence]-'a' < 26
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
