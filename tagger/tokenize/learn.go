package tokenize

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
)

// maxExamples bounds a Learner's memory. Sites first met beyond it are ignored.
const maxExamples = 1 << 19

// A Learner finds out how a corpus cuts its text. It runs the tokenizer over
// each sentence and counts the corpus's answers to the questions that come up.
// The zero value is ready to use.
type Learner struct {
	examples map[example]uint32
	words    map[uint32]wordCounts // by hashWord
	splits   map[string]uint32     // by a multiword's form and words, joined by tabs
	unspaced map[string]uint32     // the words of scripts without spaces

	asker  Tokenizer // knows every form in splits, so as to ask about it
	cutter corpus.Cutter
	held   []layout // the last sentence, which waits for the start of the next
}

// wordCounts says how often a form was one word, by its place and first letter.
type wordCounts struct{ first, capital, small uint32 }

func (c wordCounts) total() uint32 { return c.first + c.capital + c.small }

func (l *Learner) init() {
	if l.examples == nil {
		l.examples, l.words = make(map[example]uint32), make(map[uint32]wordCounts)
		l.splits, l.unspaced = make(map[string]uint32), make(map[string]uint32)
	}
}

// Add learns from the next sentence of the corpus, and keeps no reference to
// it. Where the sentence has no Text, its spacing is guessed from its words.
func (l *Learner) Add(s *corpus.Sentence) {
	l.init()
	tokens := surfaceTokens(s)
	if len(tokens) == 0 {
		return
	}
	layouts := layOut(s.Text, tokens)
	if s.NewDoc || s.NewPar {
		l.study("")
	} else {
		l.study(layouts[0].text)
	}
	l.held = layouts
	for i, t := range tokens {
		if len(t.words) > 1 {
			l.countSplit(t)
		} else {
			l.countWord(t.text, i == 0 || i == 1 && !startsWord(tokens[0].text))
		}
	}
}

func startsWord(text string) bool {
	_, _, k := kindAt(text, 0)
	return k == letters || k == digits || k == unspaced
}

func (l *Learner) countWord(word string, first bool) {
	a := atomAt(word, 0)
	if a.end < len(word) {
		return
	}
	if a.kind == unspaced {
		l.unspaced[strings.Clone(word)]++
	}
	if a.kind != letters {
		return
	}
	hash := hashWord(word)
	c := l.words[hash]
	switch r, _ := utf8.DecodeRuneInString(word); {
	case !unicode.IsUpper(r):
		c.small++
	case first:
		c.first++
	default:
		c.capital++
	}
	l.words[hash] = c
}

func (l *Learner) countSplit(t surface) {
	key := t.text
	for _, word := range t.words {
		key += "\t" + word.Text
	}
	key = strings.Map(fold, key)
	// One sighting of "isn't" also vouches for "isnt". Forms such as "we'll"
	// are too often other words without their apostrophe.
	inferred := strings.LastIndexByte(key, '\'') > strings.LastIndexByte(key, '\t')+1
	if inferred {
		key = strings.ReplaceAll(key, "'", "")
	}
	w, ok := parseMultiword(key)
	if a := atomAt(w.form, 0); ok && a.kind == letters && a.end == len(w.form) && (!inferred || l.splits[key] == 0) {
		l.splits[key]++
		l.watch(w)
	}
}

// watch makes the scanner ask about a form from now on.
func (l *Learner) watch(w multiword) {
	if _, ok := l.asker.multiwords.byHash[hashWord(w.form)]; !ok {
		l.asker.multiwords.add(w)
	}
}

// parseMultiword reads a form and its words, joined by tabs.
func parseMultiword(key string) (w multiword, ok bool) {
	fields := strings.Split(key, "\t")
	w = multiword{form: fields[0], words: fields[1:]}
	return w, len(w.words) > 1 && len(w.words) <= maxWords && !slices.Contains(fields, "")
}

// Tokenizer returns a tokenizer with the habits learned so far. More sentences
// may be added afterwards; they start a new paragraph.
func (l *Learner) Tokenizer() *Tokenizer {
	l.study("")
	t := new(Tokenizer)
	usages := l.usages()
	t.weights = newTable(append(fit(l.examples, newTable(usages)), usages...))
	for _, w := range l.multiwords() {
		t.multiwords.add(w)
	}
	var spaced, unspaced uint64
	for _, c := range l.words {
		spaced += uint64(c.total())
	}
	for _, n := range l.unspaced {
		unspaced += uint64(n)
	}
	// A few quoted words teach nothing of a script.
	if unspaced*20 > spaced {
		t.unspaced = &segmenter{counts: maps.Clone(l.unspaced)}
	}
	return t
}

func (l *Learner) usages() []entry {
	usages := make(map[uint32]usage)
	for hash, c := range l.words {
		if c.first >= 3 && c.first > 2*c.capital {
			usages[hash] = opener
		} else if c.small >= 3 && c.small > 3*c.capital {
			usages[hash] = ordinary
		}
	}
	for e := range l.examples {
		if at := unpack(e.words, e.traits); at.question <= askStop && at.mark == '.' && e.answer() == bindLeft {
			usages[at.left] |= shortened
		}
	}
	var entries []entry
	for _, hash := range slices.Sorted(maps.Keys(usages)) {
		entries = append(entries, entry{usageKey(hash), uint64(usages[hash])})
	}
	return entries
}

// multiwords returns the forms that are worth splitting, each with its
// commonest reading.
func (l *Learner) multiwords() []multiword {
	totals, best := make(map[string]uint32), make(map[string]string)
	for _, key := range slices.Sorted(maps.Keys(l.splits)) {
		form, _, _ := strings.Cut(key, "\t")
		totals[form] += l.splits[key]
		if l.splits[key] > l.splits[best[form]] {
			best[form] = key
		}
	}
	var list []multiword
	for _, form := range slices.Sorted(maps.Keys(best)) {
		w, _ := parseMultiword(best[form])
		split, whole := totals[form], l.words[hashWord(form)].total()
		var keep bool
		if w.maybeSlip() {
			keep = split >= 3 && split > 3*whole // or careful writing would suffer
		} else {
			w.ambiguous = split >= 3 && whole >= 3
			keep = split > whole || w.ambiguous && split*10 > whole
		}
		if keep {
			list = append(list, w)
		}
	}
	return list
}
