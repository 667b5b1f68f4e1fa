package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A multiword is a token that stands for several words and has no mark to show
// it: "cannot", "du". Those with a mark, such as "don't", are left to [attachTask].
type multiword struct {
	form  string   // folded
	words []string // folded
	scope scope
}

// A scope says which tokens a multiword applies to.
type scope uint8

const (
	everywhere scope = iota // every token with its form
	inContext               // those that the classifier picks, since the form is often one word
	asTypo                  // those before a word that cannot follow a possessive: "its a shame"
	// Any unseen token that ends in the form, whose start joins the first word.
	// Spanish "ándose" with the words "ando se" splits "quedándose".
	asSuffix
)

// The lengths in bytes that the form of a suffix may have.
const minSuffix, maxSuffix = 4, 10

// key returns the form and its words, joined by tabs.
func (w *multiword) key() string { return w.form + "\t" + strings.Join(w.words, "\t") }

// multiwords is a set of them. The zero value is empty.
type multiwords struct {
	list     []multiword
	byHash   map[uint32]int
	filter   filter // of the forms, by packWord
	suffixes map[string]int
	endings  filter // of the last minSuffix bytes of the suffixes
}

func (m *multiwords) add(w multiword) {
	if m.byHash == nil {
		m.byHash = make(map[uint32]int)
	}
	m.list = append(m.list, w)
	if w.scope == asSuffix {
		if m.suffixes == nil {
			m.suffixes = make(map[string]int)
		}
		m.suffixes[w.form] = len(m.list) - 1
		m.endings.add(packWord(w.form[max(0, len(w.form)-minSuffix):]))
		return
	}
	m.byHash[hashWord(w.form)] = len(m.list) - 1
	for _, form := range [...]string{w.form, strings.ReplaceAll(w.form, "'", "’")} {
		m.filter.add(packWord(form))
		m.filter.add(packWord(strings.ToUpper(form)))
		m.filter.add(packWord(capitalize(form)))
	}
}

// find returns the multiword with the given form, or nil.
func (m *multiwords) find(form string) *multiword {
	if !m.filter.has(packWord(form)) {
		return nil
	}
	i, ok := m.byHash[hashWord(form)]
	if !ok || !strings.EqualFold(strings.ReplaceAll(form, "’", "'"), m.list[i].form) {
		return nil
	}
	return &m.list[i]
}

// mayHaveSuffix reports whether word needs a call of findSuffix.
func (m *multiwords) mayHaveSuffix(word string) bool {
	return m.suffixes != nil && len(word) > minSuffix && m.endings.has(packWord(word[len(word)-minSuffix:]))
}

// findSuffix returns the longest suffix that word ends in, or nil.
func (m *multiwords) findSuffix(word string) *multiword {
	for n := min(maxSuffix, len(word)-1); n >= minSuffix; n-- {
		if i, ok := m.suffixes[word[len(word)-n:]]; ok {
			return &m.list[i]
		}
	}
	return nil
}

// A filter is a Bloom filter with one hash function.
type filter [256]uint64

func (f *filter) add(key uint64) {
	h := key * golden >> 50
	f[h/64] |= 1 << (h % 64)
}

func (f *filter) has(key uint64) bool {
	h := key * golden >> 50
	return f[h/64]&(1<<(h%64)) != 0
}

// packWord returns the first eight bytes of word, with ASCII in lower case.
func packWord(word string) (key uint64) {
	for i := range min(len(word), 8) {
		key |= uint64(word[i]|0x20) << (8 * i)
	}
	return key
}

// multiword emits text[start:end] if it is a multiword here, and says so.
func (s *scanner) multiword(start, end int) bool {
	form, stem := s.text[start:end], ""
	w := s.multiwords.find(form)
	switch {
	case w != nil && s.oracle != nil:
		if !w.mayBeTypo() {
			s.oracle.split(s.multiwordInstance(start, end, w), start)
		}
		return false
	case w != nil && w.scope == asTypo:
		f := s.rightContext(end)
		if next := s.firstWord(&f); !f.lower || f.lead != 0 || hintOf(s.text[next.start:next.end])&neverPossessed == 0 || byteAt(s.text, next.end) == '-' {
			return false
		}
	case w != nil:
		if w.scope == inContext {
			if at := s.multiwordInstance(start, end, w); s.weights.classify(&at) == no {
				return false
			}
		}
	case !s.multiwords.mayHaveSuffix(form):
		return false
	default:
		// A capital inside a sentence makes a name: "Carlos".
		if w = s.multiwords.findSuffix(form); w == nil || s.weights.get(wordClassKey(hashWord(form))) != 0 ||
			isASCIIUpper(form[0]) && start > s.sentence+len("¿") {
			return false
		}
		stem = form[:len(form)-len(w.form)]
	}
	var buf [maxWords]int
	if cuts, ok := w.cuts(form, len(stem), buf[:0]); ok {
		s.out.Split(start, end, cuts...)
		return true
	}
	var words [maxWords]string
	copy(words[:], w.words)
	words[0] = stem + words[0]
	if first, _ := utf8.DecodeRuneInString(form); unicode.IsUpper(first) {
		words[0] = capitalize(words[0])
	}
	s.out.Expand(start, end, words[:len(w.words)]...)
	return true
}

// emitClitics emits text[start:end] as a multiword whose later words begin at
// the cuts. Some corpora leave out the hyphens: Portuguese "trata-se" is "trata se".
func (s *scanner) emitClitics(start, end int, cuts []int) {
	token := s.text[start:end]
	if clitic := token[cuts[0]:]; clitic[0] == '-' && len(clitic) > 1 {
		at := instance{task: hyphenTask, right: hashWord(clitic)}
		if s.oracle != nil {
			s.oracle.record(at, outcome(bit(s.oracle.cuts[start+cuts[0]+1] == wordCut)))
		} else if s.weights.classify(&at) == yes {
			s.out.Expand(start, end, strings.FieldsFunc(token, func(r rune) bool { return r == '-' })...)
			return
		}
	}
	s.out.Split(start, end, cuts...)
}

// maxWords is the most words that a multiword may stand for.
const maxWords = 8

// cuts appends the offsets in form of the later words, if the words spell it
// from the offset at.
func (w *multiword) cuts(form string, at int, cuts []int) ([]int, bool) {
	for i, word := range w.words {
		if i > 0 {
			cuts = append(cuts, at)
		}
		if at+len(word) > len(form) || !strings.EqualFold(form[at:at+len(word)], word) {
			return nil, false
		}
		at += len(word)
	}
	return cuts, at == len(form)
}

// mayBeTypo reports whether the form is a word and one more letter, like "its"
// typed for "it's". Such a form is usually a word in its own right.
func (w *multiword) mayBeTypo() bool {
	last := w.words[len(w.words)-1]
	return len(w.words) == 2 && len(last) == 1 && w.form == w.words[0]+last
}

func capitalize(word string) string {
	r, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToTitle(r)) + word[size:]
}

// multiwordInstance describes the words around a form, and their endings, which hint
// at their parts of speech.
func (s *scanner) multiwordInstance(start, end int, w *multiword) instance {
	hash := hashWord(w.form)
	at := instance{task: multiwordTask, punct: punctID(hash), detail: uint8(hash >> 8)}
	if word := lastWord(s.text[s.sentence:start]); word != "" {
		at.left, at.before, at.leftShape = hashWord(word), hashEnding(word), 1<<3
	}
	if f := s.rightContext(end); f.class != space {
		a := s.firstWord(&f)
		word := s.text[a.start:a.end]
		at.right, at.after, at.rightShape = hashWord(word), hashEnding(word), shapeOf(s.text, a)&^classBits
	}
	return at
}

// lastWord returns the letters at the end of text, or else its last character.
func lastWord(text string) string {
	text = strings.TrimRightFunc(text, isSpace)
	return text[min(len(strings.TrimRightFunc(text, unicode.IsLetter)), lastRune(text)):]
}

func hashEnding(word string) uint8 {
	return uint8(hashWord(word[lastRune(word[:lastRune(word)]):]))
}
