package eval

import (
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// A vocabulary remembers what a model saw of each word in training.
type vocabulary struct {
	model *tagger.Model
	words map[string]*knowledge
}

// knowledge is what a model saw of one word. Its arrays are for UPOS and XPOS.
type knowledge struct {
	known     bool
	ambiguous [2]bool
	commonest [2]string
	counted   [2]bool // in a vocabularyTally's types
}

// newVocabulary returns nil for no model.
func newVocabulary(m *tagger.Model) *vocabulary {
	if m == nil {
		return nil
	}
	return &vocabulary{m, map[string]*knowledge{}}
}

func (v *vocabulary) lookUp(word string) *knowledge {
	if k, ok := v.words[word]; ok {
		return k
	}
	labels := v.model.Lookup(word)
	k := &knowledge{known: len(labels) > 0}
	for set := range k.commonest {
		counts := map[string]float64{}
		for _, label := range labels {
			tag := label.In(corpus.Tagset(set))
			if counts[tag] += label.Count; counts[tag] > counts[k.commonest[set]] {
				k.commonest[set] = tag
			}
		}
		k.ambiguous[set] = len(counts) > 1
	}
	v.words[strings.Clone(word)] = k
	return k
}

// A vocabularyTally counts the scores that depend on what the model saw.
type vocabularyTally struct {
	known, unknown, ambiguous Share
	baseline                  int            // known words whose commonest tag is right
	types                     map[string]int // distinct known words, by their commonest tag
	unknownTags               map[string]int // unknown words, by their gold tag
}

func (t *vocabularyTally) add(f Field, k *knowledge, gold string, right bool) {
	if t.types == nil {
		t.types, t.unknownTags = map[string]int{"": 0}, map[string]int{}
	}
	if !k.known {
		t.unknown.add(right)
		t.unknownTags[gold]++
		return
	}
	if t.known.add(right); !f.IsPartOfSpeech() {
		return
	}
	if k.ambiguous[f] {
		t.ambiguous.add(right)
	}
	if k.commonest[f] == gold {
		t.baseline++
	}
	if !k.counted[f] {
		k.counted[f] = true
		t.types[k.commonest[f]]++
	}
}

func (t *vocabularyTally) report(r *Result) {
	words := t.known.Words + t.unknown.Words
	if words == 0 {
		return
	}
	if r.Known, r.Unknown = new(t.known), new(t.unknown); r.Field.IsPartOfSpeech() {
		// The baseline gives unknown words the tag that it gives to the most
		// distinct known words, which in English is the noun's.
		right := t.baseline + t.unknownTags[byCount(t.types)[0]]
		r.Ambiguous, r.Baseline = new(t.ambiguous), &Share{words, right, ratio(right, words)}
	}
}
