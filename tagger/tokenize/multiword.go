package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A multiword is a token that stands for several words and has no mark to show
// it: "cannot", "du". Those with a mark, such as "don't", are left to [attachTask].
type multiword struct {
	form      string   // folded
	words     []string // folded
	ambiguous bool     // whether it is often one word too
}

// key returns the form and its words, joined by tabs.
func (w *multiword) key() string { return w.form + "\t" + strings.Join(w.words, "\t") }

// multiwords is a set of them. The zero value is empty.
type multiwords struct {
	list   []multiword
	byHash map[uint32]int
	filter filter
}

func (m *multiwords) add(w multiword) {
	if m.byHash == nil {
		m.byHash = make(map[uint32]int)
	}
	m.byHash[hashWord(w.form)] = len(m.list)
	m.list = append(m.list, w)
	m.filter.add(packWord(w.form))
	m.filter.add(packWord(strings.ToUpper(w.form)))
	m.filter.add(packWord(capitalize(w.form)))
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
	form := s.text[start:end]
	if !s.multiwords.filter.has(packWord(form)) {
		return false
	}
	i, ok := s.multiwords.byHash[hashWord(form)]
	if !ok || len(form) != len(s.multiwords.list[i].form) || !strings.EqualFold(form, s.multiwords.list[i].form) {
		return false
	}
	w := &s.multiwords.list[i]
	if s.oracle != nil {
		if !w.mayBeTypo() {
			s.oracle.split(s.multiwordInstance(start, end, w), start)
		}
		return false
	}
	if w.ambiguous {
		if at := s.multiwordInstance(start, end, w); s.weights.classify(&at) == no {
			return false
		}
	}
	var buf [maxWords]int
	if cuts, ok := w.cuts(form, buf[:0]); ok {
		s.out.Split(start, end, cuts...)
		return true
	}
	var words [maxWords]string
	copy(words[:], w.words)
	if first, _ := utf8.DecodeRuneInString(form); unicode.IsUpper(first) {
		words[0] = capitalize(words[0])
	}
	s.out.Expand(start, end, words[:len(w.words)]...)
	return true
}

// maxWords is the most words that a multiword may stand for.
const maxWords = 8

// cuts appends the offsets in form of the later words, if the words spell it.
func (w *multiword) cuts(form string, cuts []int) ([]int, bool) {
	at := 0
	for _, word := range w.words {
		if at > 0 {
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
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	return text[min(len(strings.TrimRightFunc(text, unicode.IsLetter)), lastRune(text)):]
}

func hashEnding(word string) uint8 {
	return uint8(hashWord(word[lastRune(word[:lastRune(word)]):]))
}
