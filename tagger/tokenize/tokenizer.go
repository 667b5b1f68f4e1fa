// Package tokenize cuts raw text into words and sentences the way a training
// corpus does.
//
// Rules find what is the same in every corpus: runs of letters and digits,
// emoji, web addresses, emoticons. What corpora disagree on is learned by a
// [Learner]: which words a mark belongs to, which words stand for several,
// where sentences end, and where words end in a script without spaces.
package tokenize

import "github.com/hmmtag/hmmtag/corpus"

// A Tokenizer is a [corpus.Tokenizer] with the habits of one corpus. The zero
// value has no habits and cuts by language-neutral defaults.
type Tokenizer struct {
	weights    table
	multiwords multiwords
	unspaced   *segmenter // nil if the corpus puts spaces between words
}

// Sentences cuts text into sentences.
func (t *Tokenizer) Sentences(c *corpus.Cutter, text string) {
	s := scanner{Tokenizer: t, out: c, text: text, findEnds: true}
	s.run(len(text))
}

// Words cuts text that is known to be a single sentence.
func (t *Tokenizer) Words(c *corpus.Cutter, text string) {
	s := scanner{Tokenizer: t, out: c, text: text}
	s.run(len(text))
}
