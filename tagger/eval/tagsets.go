package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// Shares of the gold words whose tags a system lacks.
const (
	suspectShare = 0.1 // earns a note
	foreignShare = 0.5 // means another tagset
)

// tellingWords is how long an output must be to show which tags its tagger has.
const tellingWords = 100

// ErrTagsets means that a system has no field in common with the gold standard.
var ErrTagsets = errors.New("the tagsets differ")

// finish returns the report on the fields that both sides have. If compareTags
// is set, it also leaves out a tagset in which the system has other tags.
func (s *scorer) finish(gold string, sys system, notes []string, compareTags bool) (*Report, error) {
	r := s.report()
	var foreign, missing []string
	for _, t := range s.tallies {
		var why string
		var isForeign bool
		if compareTags && t.inGold && t.inSystem && t.field.IsPartOfSpeech() {
			why, isForeign = sys.compareTags(gold, *r.slot(t.field))
		}
		switch {
		case !t.inGold && len(s.options.Fields) > 0:
			return nil, fmt.Errorf("%s has no %s to score against", gold, t.field.plural())
		case !t.inGold:
			r.Drop(t.field)
		case !t.inSystem:
			missing = append(missing, fmt.Sprintf("%s has %s, but %s gives none", gold, t.field.plural(), sys.name))
			r.skip(t.field, missing[len(missing)-1])
		case isForeign:
			foreign, notes = append(foreign, why), append(notes, "leaving out a tagset that differs: "+why)
			r.skip(t.field, why)
		case why != "":
			notes = append(notes, "the tagsets may differ: "+why)
		}
	}
	switch r.Notes = notes; {
	case len(r.Results()) > 0:
		return r, nil
	case len(r.Skipped) > 0:
		return nil, fmt.Errorf("%w: %s", ErrTagsets, append(foreign, missing...)[0])
	}
	return nil, fmt.Errorf("%s has no tags to score against", gold)
}

func (r *Report) skip(f Field, why string) {
	r.Drop(f)
	r.Skipped = append(r.Skipped, Skipped{f, why})
}

func (f Field) plural() string {
	if f == Lemma {
		return "lemmas"
	}
	return f.Title() + " tags"
}

// compareTags describes the gold tags that the system lacks, if they are many,
// and reports whether they are so many that it has another tagset.
func (sys system) compareTags(gold string, r *Result) (why string, foreign bool) {
	var labels []corpus.Tags
	if sys.model != nil {
		labels = sys.model.Labels()
	}
	var words, lacked, invented int
	var examples []string
	for _, t := range r.Tags {
		words += t.Gold
		switch {
		case r.Field == UPOS && corpus.IsUPOS(t.Tag):
		case t.Gold == 0:
			invented += t.Predicted
		case t.Predicted == 0 && !slices.ContainsFunc(labels, func(l corpus.Tags) bool { return l.In(corpus.Tagset(r.Field)) == t.Tag }):
			lacked += t.Gold
			examples = append(examples, fmt.Sprintf("%q", t.Tag))
		}
	}
	share, telling := ratio(lacked, words), sys.model != nil || words >= tellingWords
	if share > foreignShare || share > suspectShare && telling {
		why = fmt.Sprintf("%.0f%% of the words in %s have %s that %s lacks, such as %s",
			100*share, gold, r.Field.plural(), sys.name, strings.Join(examples[:min(len(examples), 3)], " "))
	}
	// A model that only lacks tags, because it saw little, is still scored.
	return why, share > foreignShare && telling && (invented > 0 || r.Field == UPOS)
}
