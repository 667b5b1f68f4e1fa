package eval

import (
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A Report holds the scores of one system. Every score is a fraction.
type Report struct {
	Words        int           `json:"words"`     // in the gold standard
	Sentences    int           `json:"sentences"` // in the gold standard
	Segmentation *Segmentation `json:"segmentation,omitempty"`

	// A tagset that was not scored is nil.
	UPOS  *Result `json:"upos,omitempty"`
	XPOS  *Result `json:"xpos,omitempty"`
	Feats *Result `json:"feats,omitempty"`
}

// Results returns the results of the tagsets that were scored.
func (r *Report) Results() []*Result {
	var results []*Result
	for _, result := range []*Result{r.UPOS, r.XPOS, r.Feats} {
		if result != nil {
			results = append(results, result)
		}
	}
	return results
}

// Segmentation says how well a system cut raw text.
type Segmentation struct {
	TokensF1    float64 `json:"tokens_f1"`
	WordsF1     float64 `json:"words_f1"`
	SentencesF1 float64 `json:"sentences_f1"`
}

// A Result holds the scores for one tagset.
type Result struct {
	Tagset corpus.Tagset `json:"-"`

	Accuracy float64    `json:"accuracy"` // of the aligned words
	F1       float64    `json:"f1"`       // equal to Accuracy if every word is aligned
	Interval [2]float64 `json:"interval"` // 95%, of F1

	// Sentence is the share of gold sentences whose words are all right.
	Sentence float64 `json:"sentence_accuracy"`

	// These need a lexicon, and are nil without one. An ambiguous word is a
	// known word that has several tags. Baseline scores every aligned word as
	// if it had been given its commonest tag.
	Known     *Share `json:"known,omitempty"`
	Unknown   *Share `json:"unknown,omitempty"`
	Ambiguous *Share `json:"ambiguous,omitempty"`
	Baseline  *Share `json:"baseline,omitempty"`

	// Calibration is nil unless the system's sentences have Estimates.
	Calibration *Calibration `json:"calibration,omitempty"`

	Tags       []TagScore  `json:"tags"`       // commonest gold tag first
	Confusions []Confusion `json:"confusions"` // commonest first
	Mistakes   []Mistake   `json:"-"`          // in the order of the text
}

// A Share is the accuracy on some of the words.
type Share struct {
	Words    int     `json:"words"`
	Right    int     `json:"right"`
	Accuracy float64 `json:"accuracy"` // 0 if there are no words
}

func (s *Share) add(right bool) {
	s.Words++
	if right {
		s.Right++
	}
	s.Accuracy = ratio(s.Right, s.Words)
}

// A TagScore says how well a system finds one tag.
type TagScore struct {
	Tag       string  `json:"tag"`
	Gold      int     `json:"gold"`
	Predicted int     `json:"predicted"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// A Confusion gathers the words that had one tag and were given another.
type Confusion struct {
	Gold      string    `json:"gold"`
	Predicted string    `json:"predicted"`
	Count     int       `json:"count"`
	Words     []string  `json:"words"` // the commonest few
	Mistakes  []Mistake `json:"-"`
}

// A Mistake is a gold word that did not get its tag.
type Mistake struct {
	Position        // in the gold standard
	Text     string // the word
	Gold     string
	// Predicted is empty if the system cut the text differently here.
	Predicted string

	sentence *corpus.Sentence
}

// Place returns "file:line", or "sentence 2, word 5" if there is no file.
func (m Mistake) Place() string {
	return place(m.sentence, m.Position)
}

// Context returns up to n words of the sentence on each side of the mistake.
func (m Mistake) Context(n int) (before, after string) {
	join := func(tokens []corpus.Token) string {
		words := make([]string, len(tokens))
		for i := range tokens {
			words[i] = tokens[i].Text
		}
		return strings.Join(words, " ")
	}
	rest := m.sentence.Tokens[m.Word+1:]
	return join(m.sentence.Tokens[max(0, m.Word-n):m.Word]), join(rest[:min(n, len(rest))])
}
