package tagger

import (
	"cmp"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
)

// A Model is a trained tagger. It never changes, and any number of goroutines
// can use it at once.
type Model struct {
	head header
	vocabulary
	window
	guesser     guesser
	shapePriors []float32
	tokenizer   *tokenize.Tokenizer
	lexicon     lexicon

	// These are kept encoded, since only further training needs them.
	counts, habits []byte

	// These are derived from the rest, by prepare.
	has      [3]bool // by tagset
	verbs    []bool  // by state
	onlyUPOS map[string]bool
	taggers  *sync.Pool
	speller  func() *speller
}

// A header holds the small parts of a model.
type header struct {
	About   string
	Labels  []corpus.Tags   // by state
	Classes [][]corpus.Tags // the sets of tags that the training lexicon lists
	Closed  bool            // a listed word can have no other tags
	Endings []string
	Unknown float64 // the count of all unknown words together

	Tagged, Untagged int // the words that it was trained on
}

func (m *Model) prepare() {
	m.onlyUPOS, m.verbs = map[string]bool{}, nil
	for _, label := range m.head.Labels {
		m.verbs = append(m.verbs, isVerb(&label))
		for set := range m.has {
			m.has[set] = m.has[set] || label.In(corpus.Tagset(set)) != ""
		}
		m.onlyUPOS[label.UPOS] = label.UPOS != ""
	}
	for _, label := range m.head.Labels {
		delete(m.onlyUPOS, label.XPOS)
	}
	m.taggers = &sync.Pool{New: func() any { return m.NewTagger(Options{}) }}
	m.speller = sync.OnceValue(func() *speller { return newSpeller(&m.vocabulary) })
}

// Tag cuts text into sentences and words, and tags them.
func (m *Model) Tag(text string) []corpus.Sentence {
	sentences := new(corpus.Cutter).Cut(m.tokenizer, text)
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

// Tokenizer returns a tokenizer that cuts text as the training corpus does.
func (m *Model) Tokenizer() corpus.Tokenizer { return m.tokenizer }

// Tagsets returns the tagsets that m fills in.
func (m *Model) Tagsets() []corpus.Tagset {
	return slices.DeleteFunc([]corpus.Tagset{corpus.UPOS, corpus.XPOS, corpus.Feats}, func(set corpus.Tagset) bool { return !m.has[set] })
}

// A LabelCount says how often a word was seen with a label.
type LabelCount struct {
	corpus.Tags
	Count float64
}

// Lookup returns the labels that a word was seen with in training, in any
// letter case, commonest first. It returns none for an unknown word.
func (m *Model) Lookup(word string) []LabelCount {
	senses, _ := m.sensesOf(m.find(fold(nil, word)))
	counts := make([]LabelCount, len(senses))
	for i, s := range senses {
		counts[i] = LabelCount{m.head.Labels[s.state], float64(s.count)}
	}
	slices.SortStableFunc(counts, func(a, b LabelCount) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}

// Labels returns the combinations of tags that m can give, commonest first.
func (m *Model) Labels() []corpus.Tags { return slices.Clone(m.head.Labels[1:]) }
