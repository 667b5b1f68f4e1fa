package tagger

import (
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/emission"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/morph"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
)

// A Model is a trained tagger. It never changes, and any number of goroutines
// can use it at once.
type Model struct {
	header    header
	tables    *tables.Tables
	morph     *morph.Model
	tokenizer *tokenize.Tokenizer
	file      modelfile.File // every section, with those that only training reads

	// These are set by WithLexicon and WithOptions, and are not saved.
	lexicon emission.Lexicon
	cutter  corpus.Tokenizer // the tokenizer, keeping the words of the lexicon whole
	options Options
	taggers *sync.Pool
}

// ready gives m a pool of Taggers of its own.
func (m Model) ready() *Model {
	if m.cutter == nil {
		m.cutter = m.tokenizer
	}
	m.taggers = &sync.Pool{New: func() any { return m.NewTagger(m.options) }}
	return &m
}

// Tag cuts text into sentences and words, and tags them.
func (m *Model) Tag(text string) []corpus.Sentence {
	sentences := new(corpus.Cutter).Cut(m.cutter, text)
	m.tagAll(sentences)
	return sentences
}

// TagWords tags a sentence that is already cut into words.
func (m *Model) TagWords(words []string) []corpus.Token {
	tokens := make([]corpus.Token, len(words))
	for i, word := range words {
		tokens[i].Text = word
	}
	m.tagAll([]corpus.Sentence{{Tokens: tokens}})
	return tokens
}

func (m *Model) tagAll(sentences []corpus.Sentence) {
	t := m.taggers.Get().(*Tagger)
	for i := range sentences {
		t.Tag(&sentences[i])
	}
	m.taggers.Put(t)
}

// WithOptions returns a model whose [Model.Tag] and [Model.TagWords] follow o.
// It shares the tables of m. Keep it, for it has a cache of its own.
func (m *Model) WithOptions(o Options) *Model {
	with := *m
	with.options = o
	return with.ready()
}

// WithLexicon returns a model that keeps each listed word whole, and gives it one
// of its listed tags, with the lemma if there is one. An entry is for the word in the case in which it is written, and for
// other cases where they mean nothing, as at the start of a sentence.
func (m *Model) WithLexicon(entries []corpus.Entry) (*Model, error) {
	with := *m
	var err error
	if with.lexicon, err = m.lexicon.With(entries, m.tables.Labels); err != nil {
		return nil, err
	}
	words := make([]string, len(entries))
	for i, e := range entries {
		words[i] = e.Word
	}
	with.cutter = tokenize.KeepWhole(m.cutter, words)
	return with.ready(), nil
}

// Tokenizer returns a tokenizer that cuts text as the training corpus does.
func (m *Model) Tokenizer() corpus.Tokenizer { return m.cutter }
