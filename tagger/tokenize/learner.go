package tokenize

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/segment"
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
	unspaced segment.Counts

	candidates Tokenizer // its multiwords are all the forms in splits
	cutter     corpus.Cutter
	pending    []goldText // the last sentence, which waits for the start of the next
	gap        string     // the white space after it
	opensDoc   bool       // whether it was the first of a document
}

// wordCounts says how often a form was one word, by its place and first letter.
type wordCounts struct{ first, capital, small uint32 }

func (c wordCounts) total() uint32 { return c.first + c.capital + c.small }

func (l *Learner) init() {
	if l.events == nil {
		l.events, l.words = make(map[event]uint32), make(map[uint32]wordCounts)
		l.splits = make(map[string]uint32)
		l.unspaced = segment.Counts{
			Words: make(map[string]uint32), Pairs: make(map[[2]string]uint32), Lexicon: make(map[string]uint32),
		}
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
	// Some corpora call every sentence a document, which says nothing of layout.
	if (s.NewDoc || s.NewPar) && (!s.NewDoc || !l.opensDoc) {
		l.collectEvents("")
	} else {
		l.collectEvents(texts[0].text)
	}
	l.pending, l.opensDoc, l.gap = texts, s.NewDoc, " "
	// A space that is missing after ASCII is a typing slip. Learning from it would
	// cut names such as "fmt.Println".
	if text := texts[0].text; punctID(lastCode(text)) == fullStop ||
		!s.SpaceAfter(len(s.Tokens)-1) && text[len(text)-1] >= utf8.RuneSelf {
		l.gap = ""
	}
	for i, t := range tokens {
		if len(t.words) > 1 {
			l.countSplit(t)
		} else {
			l.countWord(t.text, i == 0 || i == 1 && !startsWord(tokens[0].text))
		}
	}
}

// AddPredicted learns from a sentence that a model has cut. It learns only the
// words of scripts without spaces, and only if most words so far are in those.
func (l *Learner) AddPredicted(s *corpus.Sentence) {
	if l.collectEvents(""); len(l.unspaced.Words) <= len(l.words) {
		return
	}
	var scratch Learner
	scratch.init()
	scratch.unspaced = l.unspaced // its maps are shared
	scratch.Add(s)
	scratch.collectEvents("")
}

// AddLexicon adds a word list, which helps to cut scripts without spaces. Its
// words need not be cut as the corpus would cut them, and their counts are used
// if they have any. Tags, and words of other scripts, are ignored.
func (l *Learner) AddLexicon(entries []corpus.Entry) {
	l.init()
	for _, e := range entries {
		if a := pretokenAt(e.Word, 0); a.class != unspaced || a.end < len(e.Word) {
			continue
		}
		l.unspaced.Lexicon[strings.Clone(e.Word)] = max(l.unspaced.Lexicon[e.Word], uint32(min(max(e.Count, 1), math.MaxInt32)))
	}
}

func startsWord(text string) bool {
	_, _, k := classAt(text, 0)
	return k == letters || k == digits || k == unspaced
}

func (l *Learner) countWord(word string, first bool) {
	if a := pretokenAt(word, 0); a.class != letters || a.end < len(word) {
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
	form, _, _ := strings.Cut(key, "\t")
	elided := strings.HasSuffix(form, "'") && !strings.HasSuffix(key, "\t'") // Italian "dell'", but not "boys'"
	inferred := !elided && strings.LastIndexByte(key, '\'') > strings.LastIndexByte(key, '\t')+1
	if inferred {
		key = strings.ReplaceAll(key, "'", "")
	}
	w, ok := parseMultiword(key)
	if a := pretokenAt(w.form, 0); ok && a.class == letters && a.end+int(bit(elided)) == len(w.form) && (!inferred || l.splits[key] == 0) {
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
	suffixes := l.suffixes()
	classes := l.wordClasses(len(suffixes) > 0)
	t.weights = newClassifier(append(fit(l.events, newClassifier(classes)), classes...))
	for _, w := range append(l.multiwords(), suffixes...) {
		t.multiwords.add(w)
	}
	var spaced, unspaced uint64
	for _, c := range l.words {
		spaced += uint64(c.total())
	}
	for _, n := range l.unspaced.Words {
		unspaced += uint64(n)
	}
	// A few quoted words teach nothing of a script.
	if unspaced*20 > spaced {
		t.segmenter = segment.Train(&l.unspaced)
	}
	return t
}

// wordClasses returns the classifier's entries for the classes of words. If
// all is set, rare words have one too, which shows that they have been seen whole.
func (l *Learner) wordClasses(all bool) []entry {
	classes := make(map[uint32]wordClass)
	for hash, c := range l.words {
		switch {
		case c.first >= 3 && c.first > 2*c.capital:
			classes[hash] = starter
		case c.small >= 3 && c.small > 3*c.capital:
			classes[hash] = lowercase
		case all:
			classes[hash] = rare
		}
	}
	for e := range l.events {
		if at := unpack(e.words, e.attrs); at.task <= periodTask && at.punct == '.' && e.outcome() == attachLeft {
			classes[at.left] |= abbreviable
		}
	}
	var entries []entry
	for _, hash := range slices.Sorted(maps.Keys(classes)) {
		entries = append(entries, entry{wordClassKey(hash), uint64(classes[hash])})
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
			if split <= 3*whole { // careful writing must not suffer
				w.scope = asTypo
			}
			keep = split >= 3 && (w.scope == everywhere || hintOf(form)&possessive != 0)
		} else {
			if split >= 3 && whole >= 3 {
				w.scope = inContext
			}
			keep = split > whole || w.scope == inContext && split*10 > whole
		}
		if keep {
			list = append(list, w)
		}
	}
	return list
}

// suffixes returns the endings that split many different forms, as clitics do
// Spanish verbs. An ending is the later words with the end of the first.
func (l *Learner) suffixes() []multiword {
	const stemEnd, leastForms, leastInAll = 2, 2, 30
	forms := make(map[string]int)
	for key := range l.splits {
		w, _ := parseMultiword(key)
		clitics := strings.Join(w.words[1:], "")
		stem, ok := strings.CutSuffix(w.form, clitics)
		same := 0 // how much of the first word is in the form unchanged
		for same < min(len(stem), len(w.words[0])-stemEnd) && stem[same] == w.words[0][same] {
			same++
		}
		if n := len(w.form) - same; ok && same > 1 && len(clitics) > 1 && n >= minSuffix && n <= maxSuffix && utf8.RuneStart(w.form[same]) {
			w.form, w.words[0] = w.form[same:], w.words[0][same:]
			forms[w.key()]++
		}
	}
	var list []multiword
	total := 0
	for _, key := range slices.Sorted(maps.Keys(forms)) {
		if w, ok := parseMultiword(key); ok && forms[key] >= leastForms {
			w.scope = asSuffix
			list, total = append(list, w), total+forms[key]
		}
	}
	if total < leastInAll {
		return nil
	}
	return list
}
