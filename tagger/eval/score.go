package eval

import (
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// Score scores an alignment in each of the tagsets, and in lemmas if both sides
// have them. The model, which may be nil, is the one that gave the tags.
func Score(a *Alignment, m *tagger.Model, sets ...corpus.Tagset) *Report {
	fields := []Field{Lemma}
	for _, set := range sets {
		fields = append(fields, Field(set))
	}
	s := newScorer(Options{Fields: fields, Mistakes: true, Raw: a.raw})
	s.add(a, newVocabulary(m))
	r := s.report()
	if lemmas := s.tallies[0]; !lemmas.inGold || !lemmas.inSystem {
		r.Lemma = nil
	}
	return r
}

// Tags counts the words that are aligned and have the gold tag. A gold word
// that has no UPOS or XPOS is left out, with the system's word for it.
func (a *Alignment) Tags(set corpus.Tagset) Counts {
	s := newScorer(Options{Fields: []Field{Field(set)}})
	s.add(a, nil)
	return sum(s.tallies[0].sentences)
}

// A scorer adds up the alignments of the successive parts of a corpus.
type scorer struct {
	options                  Options
	tokens, words, sentences Counts
	tallies                  []*tally
}

func newScorer(o Options) *scorer {
	s := &scorer{options: o}
	if len(o.Fields) == 0 {
		o.Fields = Fields()
	}
	for _, f := range o.Fields {
		s.tallies = append(s.tallies, newTally(f))
	}
	return s
}

// add scores the next part. The vocabulary may be nil.
func (s *scorer) add(a *Alignment, v *vocabulary) {
	s.tokens.add(a.Tokens)
	s.words.add(a.Words)
	s.sentences.add(a.Sentences)
	for _, t := range s.tallies {
		t.begin(a)
	}
	for p := range a.pairs {
		var known *knowledge
		if v != nil && p.system != nil {
			known = v.lookUp(p.system.Text)
		}
		for _, t := range s.tallies {
			t.add(&p, known, s.options.Mistakes)
		}
	}
}

func (s *scorer) report() *Report {
	r := &Report{Words: s.words.Gold, Sentences: s.sentences.Gold}
	if s.options.Raw {
		r.Segmentation = &Segmentation{s.tokens.F1(), s.words.F1(), s.sentences.F1()}
	}
	for _, t := range s.tallies {
		*r.slot(t.field) = t.result()
	}
	return r
}

// A pair is two aligned words, or a word that only one side has.
type pair struct {
	sentence     int // in the gold standard
	gold, system *word
}

// pairs yields the gold words, and then the system's words that are not aligned.
func (a *Alignment) pairs(yield func(pair) bool) {
	linked := make([]bool, len(a.system.words))
	for i, j := range a.match {
		p := pair{sentence: a.gold.words[i].at.Sentence, gold: &a.gold.words[i]}
		if j >= 0 {
			p.system, linked[j] = &a.system.words[j], true
		}
		if !yield(p) {
			return
		}
	}
	for j := range a.system.words {
		if w := &a.system.words[j]; !linked[j] && len(a.gold.words) > 0 {
			over := min(a.gold.wordAt(w.start), len(a.gold.words)-1)
			if !yield(pair{sentence: a.gold.words[over].at.Sentence, system: w}) {
				return
			}
		}
	}
}
