package eval

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/accuracy"
)

// exampleWords is the number of words that a Confusion names.
const exampleWords = 5

// A tally counts the right and wrong words of one field. It keeps nothing that
// refers to the text, so that a corpus can be scored a part at a time.
type tally struct {
	field            Field
	inGold, inSystem bool // whether any word on that side has the field

	sentences   []Counts // for each gold sentence
	aligned     Share
	values      map[string]*value
	confusions  map[[2]*value]map[string]int // the words of each pair of gold and predicted values
	mistakes    []Mistake
	vocabulary  vocabularyTally
	calibration calibrationTally
}

// A value is a tag, a set of features or a lemma.
type value struct {
	name string
	Counts
}

func newTally(f Field) *tally {
	return &tally{field: f, values: map[string]*value{}, confusions: map[[2]*value]map[string]int{}}
}

// valueOf returns the value of a word, or nil for no word. Features are a set,
// so their order does not matter.
func (t *tally) valueOf(w *word) *value {
	if w == nil {
		return nil
	}
	return t.named(t.field.of(w.Token))
}

func (t *tally) named(name string) *value {
	if v, ok := t.values[name]; ok {
		return v
	}
	v := &value{name: strings.Clone(name)}
	t.values[v.name] = v
	if t.field == Feats {
		features := strings.Split(v.name, "|")
		slices.SortFunc(features, func(a, b string) int {
			return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
		})
		t.values[v.name] = t.named(strings.Join(features, "|"))
	}
	return t.values[v.name]
}

// begin prepares for the pairs of the next part.
func (t *tally) begin(a *Alignment) {
	hasField := func(w word) bool { return t.field.of(w.Token) != blank }
	t.inGold = t.inGold || slices.ContainsFunc(a.gold.words, hasField)
	t.inSystem = t.inSystem || slices.ContainsFunc(a.system.words, hasField)
	t.sentences = append(t.sentences, make([]Counts, len(a.gold.source))...)
}

// add counts a pair of words. The model's knowledge of the word may be nil.
func (t *tally) add(p *pair, known *knowledge, keepMistakes bool) {
	gold := t.valueOf(p.gold)
	system := gold
	if p.gold == nil || p.system == nil || t.field.of(p.gold.Token) != t.field.of(p.system.Token) {
		system = t.valueOf(p.system)
	}
	switch {
	case gold == nil:
	case gold.name == blank && t.field.IsPartOfSpeech():
		return
	case system == nil || gold == system:
	case gold.name == blank && t.field == Lemma: // the CoNLL 2018 scorer takes any lemma
		gold = system
	case t.field.IsPartOfSpeech() && accuracy.Right(p.gold.sentence, p.gold.at.Word, corpus.Tagset(t.field), system.name):
		gold = system
	}

	sentence, right := &t.sentences[p.sentence], gold == system
	if gold != nil {
		gold.Gold++
		sentence.Gold++
	}
	if system != nil {
		system.System++
		sentence.System++
	}
	if right {
		gold.Right++
		sentence.Right++
	}
	// A field that one side lacks is not reported, and all its words would be listed.
	listed := !right && t.inGold && t.inSystem
	if gold != nil && listed && keepMistakes {
		t.mistakes = append(t.mistakes, newMistake(p.gold, gold, system))
	}
	if gold == nil || system == nil {
		return
	}

	t.aligned.add(right)
	if listed {
		key := [2]*value{gold, system}
		if t.confusions[key] == nil {
			t.confusions[key] = map[string]int{}
		}
		t.confusions[key][strings.Clone(p.gold.Text)]++
	}
	if known != nil {
		t.vocabulary.add(t.field, known, gold.name, right)
	}
	if estimates := p.system.sentence.Estimates; len(estimates) > 0 && t.field.IsPartOfSpeech() {
		t.calibration.add(estimates[p.system.at.Word].Probability(corpus.Tagset(t.field), system.name), right)
	}
}

func (t *tally) result() *Result {
	var whole Share
	for _, c := range t.sentences {
		if c.Gold > 0 {
			whole.add(c.Right == c.Gold)
		}
	}
	r := &Result{
		Field: t.field, Accuracy: t.aligned.Accuracy, F1: sum(t.sentences).F1(), Interval: bootstrap(pool(t.sentences), nil),
		Sentence: whole.Accuracy, Calibration: t.calibration.result(), Mistakes: t.mistakes, sentences: t.sentences,
		Tags: []TagScore{}, Confusions: []Confusion{},
	}
	t.vocabulary.report(r)
	for name, v := range t.values {
		if t.field != Lemma && name == v.name && v.Gold+v.System > 0 {
			r.Tags = append(r.Tags, TagScore{name, v.Gold, v.System, v.Precision(), v.Recall(), v.F1()})
		}
	}
	slices.SortFunc(r.Tags, func(a, b TagScore) int { return cmp.Or(b.Gold-a.Gold, cmp.Compare(a.Tag, b.Tag)) })
	for key, words := range t.confusions {
		c := Confusion{Gold: key[0].name, Predicted: key[1].name, Words: byCount(words)[:min(len(words), exampleWords)]}
		for _, n := range words {
			c.Count += n
		}
		r.Confusions = append(r.Confusions, c)
	}
	slices.SortFunc(r.Confusions, func(a, b Confusion) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.Predicted, b.Predicted))
	})
	return r
}

// byCount returns the keys, commonest first and then in alphabetical order.
func byCount(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}
