package tokenize

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
)

// maxEvents bounds a Learner's memory. Events first met beyond it are ignored.
const maxEvents = 1 << 19

// A Learner trains a [Tokenizer] on a corpus. It scans each sentence, and counts
// the gold outcome of every decision that the classifier would have had to make.
// The zero value is ready to use.
type Learner struct {
	events   map[event]uint32
	words    map[uint32]wordCounts // by hashWord
	splits   map[string]uint32     // by a multiword's form and words, joined by tabs
	unspaced map[string]uint32     // the words of scripts without spaces

	candidates Tokenizer // its multiwords are all the forms in splits
	cutter     corpus.Cutter
	pending    []goldText // the last sentence, which waits for the start of the next
}

// wordCounts says how often a form was one word, by its place and first letter.
type wordCounts struct{ first, capital, small uint32 }

func (c wordCounts) total() uint32 { return c.first + c.capital + c.small }

func (l *Learner) init() {
	if l.events == nil {
		l.events, l.words = make(map[event]uint32), make(map[uint32]wordCounts)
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
	texts := goldTexts(s.Text, tokens)
	if s.NewDoc || s.NewPar {
		l.collectEvents("")
	} else {
		l.collectEvents(texts[0].text)
	}
	l.pending = texts
	for i, t := range tokens {
		if len(t.words) > 1 {
			l.countSplit(t)
		} else {
			l.countWord(t.text, i == 0 || i == 1 && !startsWord(tokens[0].text))
		}
	}
}

func startsWord(text string) bool {
	_, _, k := classAt(text, 0)
	return k == letters || k == digits || k == unspaced
}

func (l *Learner) countWord(word string, first bool) {
	a := pretokenAt(word, 0)
	if a.end < len(word) {
		return
	}
	if a.class == unspaced {
		l.unspaced[strings.Clone(word)]++
	}
	if a.class != letters {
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

func (l *Learner) countSplit(t surfaceToken) {
	key := t.text
	for _, word := range t.words {
		key += "\t" + word.Text
	}
	key = strings.Map(fold, key)
	// "isn't" also counts once as "isnt". That is not done where the apostrophe
	// starts the clitic, since "we'll" would give "well".
	inferred := strings.LastIndexByte(key, '\'') > strings.LastIndexByte(key, '\t')+1
	if inferred {
		key = strings.ReplaceAll(key, "'", "")
	}
	w, ok := parseMultiword(key)
	if a := pretokenAt(w.form, 0); ok && a.class == letters && a.end == len(w.form) && (!inferred || l.splits[key] == 0) {
		l.splits[key]++
		l.addCandidate(w)
	}
}

// addCandidate makes each later sighting of a form an event.
func (l *Learner) addCandidate(w multiword) {
	if _, ok := l.candidates.multiwords.byHash[hashWord(w.form)]; !ok {
		l.candidates.multiwords.add(w)
	}
}

// parseMultiword reads a form and its words, joined by tabs.
func parseMultiword(key string) (w multiword, ok bool) {
	fields := strings.Split(key, "\t")
	w = multiword{form: fields[0], words: fields[1:]}
	return w, len(w.words) > 1 && len(w.words) <= maxWords && !slices.Contains(fields, "")
}

// Tokenizer returns a tokenizer trained on the sentences so far. More sentences
// may be added afterwards; they start a new paragraph.
func (l *Learner) Tokenizer() *Tokenizer {
	l.collectEvents("")
	t := new(Tokenizer)
	wordClasses := l.wordClasses()
	t.weights = newClassifier(append(fit(l.events, newClassifier(wordClasses)), wordClasses...))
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

// wordClasses returns the classifier's entries for the classes of words.
func (l *Learner) wordClasses() []entry {
	wordClasses := make(map[uint32]wordClass)
	for hash, c := range l.words {
		if c.first >= 3 && c.first > 2*c.capital {
			wordClasses[hash] = starter
		} else if c.small >= 3 && c.small > 3*c.capital {
			wordClasses[hash] = lowercase
		}
	}
	for e := range l.events {
		if at := unpack(e.words, e.attrs); at.task <= periodTask && at.punct == '.' && e.outcome() == attachLeft {
			wordClasses[at.left] |= abbreviable
		}
	}
	var entries []entry
	for _, hash := range slices.Sorted(maps.Keys(wordClasses)) {
		entries = append(entries, entry{wordClassKey(hash), uint64(wordClasses[hash])})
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
		if w.mayBeTypo() {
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
