// Package prose cuts text with github.com/jdkato/prose/v2.
//
// That library gives no offsets, rewrites quotation marks, drops some text, and
// can panic or take quadratic time. This adapter takes its cuts as advice and
// applies them to the source text, so that nothing is lost.
package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jdkato/prose/v2"

	"github.com/hmmtag/hmmtag/corpus"
)

// longestChunk is the most bytes without white space that prose is shown.
const longestChunk = 200

// Tokenizer is a [corpus.Tokenizer] for English.
type Tokenizer struct{}

// Sentences cuts text into sentences. Each call loads prose's splitter anew,
// which takes milliseconds, so it pays to pass much text at once.
func (Tokenizer) Sentences(c *corpus.Cutter, text string) {
	ends, last := sentenceEnds(text), 0
	for start, end := range chunks(text) {
		if gap := text[last:start]; strings.Count(gap, "\n") > 1 || strings.Count(gap, "\r") > 1 {
			c.EndSentence()
		}
		for ; len(ends) > 0 && ends[0] <= end; ends = ends[1:] {
			if ends[0] > start {
				cutChunk(c, text, start, ends[0])
				start = ends[0]
			}
			c.EndSentence()
		}
		cutChunk(c, text, start, end)
		last = end
	}
}

// Words cuts text that is known to be a single sentence.
func (Tokenizer) Words(c *corpus.Cutter, text string) {
	for start, end := range chunks(text) {
		cutChunk(c, text, start, end)
	}
}

// chunks yields the start and end of each run of text without white space.
func chunks(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		end := 0
		for chunk := range strings.FieldsFuncSeq(text, corpus.IsSpace) {
			start := len(text) - len(strings.TrimLeftFunc(text[end:], corpus.IsSpace))
			if end = start + len(chunk); !yield(start, end) {
				return
			}
		}
	}
}

// sentenceEnds returns the offsets at which prose ends sentences. It is shown a
// copy of the same length, with plain spaces and with long chunks blotted out.
func sentenceEnds(text string) []int {
	var masked strings.Builder
	for start, end := range chunks(text) {
		masked.WriteString(strings.Repeat(" ", start-masked.Len()))
		if chunk := text[start:end]; len(chunk) <= longestChunk && utf8.ValidString(chunk) {
			masked.WriteString(chunk)
		} else {
			masked.WriteString(strings.Repeat("x", len(chunk)))
		}
	}
	var ends []int
	rest := masked.String()
	for _, s := range document(rest, true).Sentences() {
		_, after, found := strings.Cut(rest, s.Text)
		if !found {
			break
		}
		rest = after
		ends = append(ends, masked.Len()-len(rest))
	}
	return ends
}

// document has prose find the sentences or the words of text. If prose fails,
// the document is empty.
func document(text string, sentences bool) (doc *prose.Document) {
	defer func() {
		if recover() != nil || doc == nil {
			doc = new(prose.Document)
		}
	}()
	doc, _ = prose.NewDocument(text, prose.WithSegmentation(sentences), prose.WithTokenization(!sentences),
		prose.WithTagging(false), prose.WithExtraction(false))
	return doc
}

// cutChunk puts out the words of text[start:end].
func cutChunk(c *corpus.Cutter, text string, start, end int) {
	if end-start <= longestChunk && strings.TrimLeftFunc(text[start:end], unicode.IsLetter) != "" {
		clean, offsets := straighten(text, start, end)
		at := 0
		for _, token := range document(clean, false).Tokens() {
			i := strings.Index(clean[at:], token.Text)
			if i < 0 || !utf8.ValidString(token.Text) {
				break
			}
			restore(c, text, start, offsets[at+i])
			from := offsets[at+i]
			at += i + len(token.Text)
			start = offsets[at]
			c.Word(from, start)
		}
	}
	restore(c, text, start, end)
}

// straighten rewrites quotation marks as prose would, and returns the offset in
// text of each byte of the result and of its end.
func straighten(text string, start, end int) (string, []int) {
	var clean []byte
	var offsets []int
	for start < end {
		b, size := text[start], 1
		for _, quote := range [...][2]string{{"“", `"`}, {"”", `"`}, {"‘", "'"}, {"’", "'"}, {"&rsquo;", "'"}} {
			if strings.HasPrefix(text[start:end], quote[0]) {
				b, size = quote[1][0], len(quote[0])
			}
		}
		clean, offsets = append(clean, b), append(offsets, start)
		start += size
	}
	return string(clean), append(offsets, end)
}

// restore puts out text that prose has not cut: a word, then each closing mark.
func restore(c *corpus.Cutter, text string, start, end int) {
	if word := strings.TrimRight(text[start:end], `.,;:!?)]"'”’`); word != "" {
		c.Word(start, start+len(word))
		start += len(word)
	}
	for i, r := range text[start:end] {
		c.Word(start+i, start+i+utf8.RuneLen(r))
	}
}
