package eval

import (
	"slices"
	"strings"
)

// A Report holds the scores of one system. Every score is a fraction.
type Report struct {
	Words        int           `json:"words"`     // in the gold standard
	Sentences    int           `json:"sentences"` // in the gold standard
	Segmentation *Segmentation `json:"segmentation,omitempty"`

	// A field that was not scored is nil.
	UPOS  *Result `json:"upos,omitempty"`
	XPOS  *Result `json:"xpos,omitempty"`
	Feats *Result `json:"feats,omitempty"`
	Lemma *Result `json:"lemma,omitempty"`

	Skipped []Skipped `json:"-"`
	Notes   []string  `json:"-"` // what else a reader of the figures should know
}

// Skipped says why a field that the gold standard has was not scored.
type Skipped struct {
	Field  Field
	Reason string
}

func (r *Report) slot(f Field) **Result {
	return [...]**Result{UPOS: &r.UPOS, XPOS: &r.XPOS, Feats: &r.Feats, Lemma: &r.Lemma}[f]
}

// Result returns the result for a field, or nil.
func (r *Report) Result(f Field) *Result { return *r.slot(f) }

// Drop removes the result for a field.
func (r *Report) Drop(f Field) { *r.slot(f) = nil }

// Results returns the results of the fields that were scored.
func (r *Report) Results() []*Result {
	return slices.DeleteFunc([]*Result{r.UPOS, r.XPOS, r.Feats, r.Lemma}, func(r *Result) bool { return r == nil })
}

// Segmentation says how well a system cut raw text.
type Segmentation struct {
	TokensF1    float64 `json:"tokens_f1"`
	WordsF1     float64 `json:"words_f1"`
	SentencesF1 float64 `json:"sentences_f1"`
}

// A Result holds the scores for one field.
type Result struct {
	Field Field `json:"-"`

	Accuracy float64    `json:"accuracy"` // of the aligned words
	F1       float64    `json:"f1"`       // equal to Accuracy if every word is aligned
	Interval [2]float64 `json:"interval"` // 95%, of F1

	// Sentence is the share of gold sentences whose words are all right.
	Sentence float64 `json:"sentence_accuracy"`

	// These need a model, and are nil without one. The last two are only for
	// parts of speech. An ambiguous word is a known word that has several tags.
	// Baseline scores every aligned word as if it had its commonest tag.
	Known     *Share `json:"known,omitempty"`
	Unknown   *Share `json:"unknown,omitempty"`
	Ambiguous *Share `json:"ambiguous,omitempty"`
	Baseline  *Share `json:"baseline,omitempty"`

	// Calibration is for parts of speech, if the system's sentences have Estimates.
	Calibration *Calibration `json:"calibration,omitempty"`

	Tags       []TagScore  `json:"tags"`       // commonest gold tag first; none for lemmas
	Confusions []Confusion `json:"confusions"` // commonest first
	Mistakes   []Mistake   `json:"-"`          // in the order of the text
	Folds      *Spread     `json:"-"`          // only from [CrossValidate]

	sentences []Counts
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
	Gold      string   `json:"gold"`
	Predicted string   `json:"predicted"`
	Count     int      `json:"count"`
	Words     []string `json:"words"` // the commonest few
}

// A Mistake is a gold word that did not get its tag.
type Mistake struct {
	Position                   // in the gold standard
	Place               string // "file:line", or "sentence 2, word 5" if there is no file
	Before, Text, After string // the word, and a few of its sentence on each side
	Gold                string
	// Predicted is empty if the system cut the text differently here.
	Predicted string
}

const contextWords = 6

func newMistake(w *word, gold, predicted *value) Mistake {
	join := func(from, to int) string {
		var words []string
		for _, t := range w.sentence.Tokens[max(from, 0):min(to, len(w.sentence.Tokens))] {
			words = append(words, t.Text)
		}
		return strings.Clone(strings.Join(words, " "))
	}
	i := w.at.Word
	m := Mistake{w.at, w.place(), join(i-contextWords, i), join(i, i+1), join(i+1, i+1+contextWords), gold.name, ""}
	if predicted != nil {
		m.Predicted = predicted.name
	}
	return m
}
