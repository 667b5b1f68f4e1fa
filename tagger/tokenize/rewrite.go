package tokenize

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
)

// A span is a token that has been cut and may yet be moved, merged or split.
type span struct {
	start, end int
	words      []corpus.Token // one, unless it is a multiword
	last       bool           // whether it ends its sentence
}

// A draft holds a first cut of a text.
type draft struct {
	cutter corpus.Cutter
	spans  []span
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

// A cutFunc is a [corpus.Tokenizer] whose two methods are the same.
type cutFunc func(c *corpus.Cutter, text string)

func (f cutFunc) Sentences(c *corpus.Cutter, text string) { f(c, text) }
func (f cutFunc) Words(c *corpus.Cutter, text string)     { f(c, text) }

// withDraft calls use with the tokens that cut finds in text.
func withDraft(cut cutFunc, text string, use func([]span)) {
	d, _ := drafts.Get().(*draft)
	defer drafts.Put(d)
	d.spans = d.spans[:0]
	for _, s := range d.cutter.Cut(cut, text) {
		for _, t := range surfaceTokens(&s) {
			d.spans = append(d.spans, span{start: t.words[0].Start, end: t.words[len(t.words)-1].End, words: t.words})
		}
		if n := len(d.spans); n > 0 {
			d.spans[n-1].last = true
		}
	}
	use(d.spans)
}

// emit adds the span to c. findEnds says whether it may end a sentence.
func (t span) emit(c *corpus.Cutter, findEnds bool) {
	var words []string
	var cuts []int
	for _, w := range t.words[1:] {
		words, cuts = append(words, w.Text), append(cuts, w.Start-t.words[0].Start)
	}
	switch {
	case len(t.words) == 1:
		c.WordAs(t.start, t.end, t.words[0].Text)
	case cuts[0] > 0 && t.end-t.start == t.words[len(cuts)].End-t.words[0].Start:
		c.Split(t.start, t.end, cuts...)
	default:
		c.Expand(t.start, t.end, slices.Insert(words, 0, t.words[0].Text)...)
	}
	if t.last && findEnds {
		c.EndSentence()
	}
}

// cutUnwrapped cuts text[start:end] as if its hard wraps were not there, and
// reports whether it had any.
func (s *scanner) cutUnwrapped(start, end int) bool {
	joined, drops := unwrap(s.text[start:end])
	if drops == nil {
		return false
	}
	cut := func(c *corpus.Cutter, text string) {
		inner := scanner{Tokenizer: s.Tokenizer, out: c, text: text, findEnds: s.findEnds}
		inner.run(0, len(text))
	}
	withDraft(cut, joined, func(spans []span) {
		dropped := 0
		source := func(i int) int { // of byte i of joined, for ascending i
			for ; len(drops) > 0 && drops[0].at <= i; drops = drops[1:] {
				dropped = drops[0].total
			}
			return start + i + dropped
		}
		for _, t := range spans {
			t.start, t.end = source(t.start), source(t.end-1)+1
			t.emit(s.out, s.findEnds)
		}
	})
	return true
}

// KeepWhole returns a tokenizer that cuts as t does, except that each of the
// words, in any case, is one token wherever it occurs. A word may hold marks or
// spaces: "IL-2", "New York". Of overlapping words the first, then the longest,
// wins.
//
// In a script with spaces a word must start and end where t cuts, so listing
// "cat" does not cut "catalog". In one without, it may cut any word that t did
// not learn from its corpus.
func KeepWhole(t corpus.Tokenizer, words []string) corpus.Tokenizer {
	k := &keeper{Tokenizer: t, listed: make(map[string]bool)}
	for _, word := range words {
		word = strings.Map(fold, strings.Join(strings.Fields(word), " "))
		if utf8.RuneCountInString(word) < 2 {
			continue
		}
		for i := range word {
			if !k.listed[word[:i]] {
				k.listed[word[:i]] = false
			}
		}
		k.listed[word] = true
	}
	return k
}

// A keeper is a tokenizer with a user dictionary.
type keeper struct {
	corpus.Tokenizer
	listed map[string]bool // true for a word, false for a mere prefix of one; folded
}

func (k *keeper) Sentences(c *corpus.Cutter, text string) {
	withDraft(k.Tokenizer.Sentences, text, func(spans []span) { k.emit(c, text, spans, true) })
}

func (k *keeper) Words(c *corpus.Cutter, text string) {
	withDraft(k.Tokenizer.Words, text, func(spans []span) { k.emit(c, text, spans, false) })
}

// emit adds the spans to c, with each listed word in place of what it covers.
func (k *keeper) emit(c *corpus.Cutter, text string, spans []span, findEnds bool) {
	done := 0 // the end of the last token
	word := func(start, end int) {
		if start = end - len(strings.TrimLeftFunc(text[start:end], isSpace)); start < end {
			part := strings.TrimRightFunc(text[start:end], isSpace)
			joined, _ := unwrap(part)
			if strings.ContainsFunc(joined, isSpace) {
				joined = strings.Join(strings.FieldsFunc(joined, isSpace), " ")
			}
			c.WordAs(start, start+len(part), joined)
		}
		done = end
	}
	for n, t := range spans {
		for i := max(t.start, done); i < t.end; {
			r, size := utf8.DecodeRuneInString(text[i:])
			if end := k.match(text, i, spans[n:]); end > 0 {
				word(max(t.start, done), i)
				word(i, end)
				i = end
			} else if i += size; len(t.words) > 1 || !isWide(r) && !isSpace(r) {
				break // only an unspaced word is searched within
			}
		}
		if done <= t.start {
			t.emit(c, false)
			done = t.end
		} else if done < t.end {
			word(done, t.end)
		}
		if t.last && done == t.end && findEnds {
			c.EndSentence()
		}
	}
}

// match returns the end of the longest listed word that starts at i, which is
// in the first of the spans, or 0.
func (k *keeper) match(text string, start int, spans []span) (end int) {
	var buf [64]byte
	key, first := buf[:0], spans[0]
	for i := start; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if isSpace(r) {
			next, blank := skipSpace(text, i)
			if i == start || blank {
				break
			}
			if !strings.Contains(text[i:next], "\n") || !splitsWord(text[:i], text[next:]) {
				key = append(key, ' ')
			}
			i = next
			continue
		}
		key, i = utf8.AppendRune(key, fold(r)), i+size
		whole, ok := k.listed[string(key)]
		if !ok {
			break
		}
		for len(spans) > 1 && spans[0].end < i {
			spans = spans[1:]
		}
		t := spans[0]
		// A sentence keeps its own full stop, even if "no." is listed.
		if whole && (i == t.end && (!t.last || r != '.') || i < t.end && isWide(r) && len(t.words) == 1 && skipModifiers(text, i) == i) {
			end = i
		}
	}
	if t, ok := k.Tokenizer.(*Tokenizer); ok && end > 0 && end <= first.end && t.segmenter != nil && t.segmenter.Knows(first.words[0].Text) {
		return 0
	}
	return end
}
