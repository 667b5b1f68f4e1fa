package corpus

// Tags holds what is said about one word. An empty field is absent.
type Tags struct {
	UPOS  string // the Universal Dependencies part of speech
	XPOS  string // the corpus's own part of speech
	Feats string // morphological features, as in CoNLL-U's FEATS
}

// A Tagset names one field of [Tags].
type Tagset int

// The tagsets.
const (
	UPOS Tagset = iota
	XPOS
	Feats
)

// String returns "upos", "xpos" or "feats".
func (set Tagset) String() string {
	return [...]string{"upos", "xpos", "feats"}[set]
}

// In returns the tag that belongs to set.
func (t *Tags) In(set Tagset) string {
	switch set {
	case UPOS:
		return t.UPOS
	case XPOS:
		return t.XPOS
	default:
		return t.Feats
	}
}

// A Token is one word with its tags.
//
// In a sentence cut from raw text, Start and End are byte offsets into that
// text and Text is the text between them. The one exception is a word of a
// [Multiword] that its words do not spell, such as French "du" for "de le":
// each of those words has the offsets of the whole.
type Token struct {
	Text string
	Tags
	Start, End int
}

// A Multiword is a run of words that is written as one: "don't", "du".
type Multiword struct {
	Text        string
	First, Last int // indices into Sentence.Tokens, both included
}

// A Sentence is a run of words and what is known about where it came from.
type Sentence struct {
	Tokens     []Token
	Multiwords []Multiword

	// Text is the sentence as it was written, where the input says so. In raw
	// text it runs from the first token's Start to the last token's End.
	Text string

	NewDoc, NewPar bool // whether the sentence opens a document, a paragraph

	// Estimates has an element for each token when a tagger was asked for its
	// confidence, and is empty otherwise.
	Estimates []Estimate

	// Readings holds the best tag sequences, best first, when a tagger was
	// asked for them.
	Readings []Reading
}

// An Estimate is a tagger's belief about one word.
type Estimate struct {
	Unknown bool     // the model has never seen the word
	Choices []Choice // most probable first
}

// A Choice is one way to tag a word, with its posterior probability.
type Choice struct {
	*Tags
	Probability float64
}

// Probability returns the posterior probability of a tag in one tagset.
func (e *Estimate) Probability(set Tagset, tag string) float64 {
	sum := 0.0
	for _, c := range e.Choices {
		if c.In(set) == tag {
			sum += c.Probability
		}
	}
	return min(sum, 1)
}

// A Reading is one way to tag a whole sentence, with its posterior probability.
type Reading struct {
	Tags        []Tags
	Probability float64
}
