package evalcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/corpus"
)

// Shares of the gold words whose tags a system lacks.
const (
	suspectShare = 0.1 // earns a note
	foreignShare = 0.5 // means another tagset
)

// tellingWords is how long a file must be to show which tags its tagger has.
const tellingWords = 100

// A tagCensus counts the words that have each tag of one tagset.
type tagCensus struct {
	tags  []string // in order of appearance
	count map[string]int
	words int
}

func takeCensus(sentences []corpus.Sentence, set corpus.Tagset) tagCensus {
	c := tagCensus{count: map[string]int{}}
	for i := range sentences {
		for j := range sentences[i].Tokens {
			if tag := sentences[i].Tokens[j].In(set); tag != "" {
				if c.count[tag] == 0 {
					c.tags = append(c.tags, tag)
				}
				c.count[tag]++
				c.words++
			}
		}
	}
	return c
}

// outside returns the share of words whose tags are neither in other nor UD's,
// and the commonest few of those tags.
func (c tagCensus) outside(other map[string]int) (share float64, examples string) {
	tags := slices.DeleteFunc(slices.Clone(c.tags), func(tag string) bool { return other[tag] > 0 || corpus.IsUPOS(tag) })
	for _, tag := range tags {
		share += float64(c.count[tag]) / float64(c.words)
	}
	slices.SortStableFunc(tags, func(a, b string) int { return c.count[b] - c.count[a] })
	return share, fmt.Sprintf("%q", tags[:min(len(tags), 3)])
}

// promoteUPOS moves a file's only tags to UPOS if nearly all are UD's, so that
// a stray tag from another tagger counts as a mistake and not as a tagset.
func promoteUPOS(sentences []corpus.Sentence) {
	if stray, _ := takeCensus(sentences, corpus.XPOS).outside(nil); stray == 0 || stray > suspectShare || takeCensus(sentences, corpus.UPOS).words > 0 {
		return
	}
	for i := range sentences {
		for j := range sentences[i].Tokens {
			t := &sentences[i].Tokens[j]
			t.UPOS = t.XPOS
		}
	}
}

func (r *evalRun) keepGoldTagsets() error {
	wanted := ""
	if len(r.sets) == 1 {
		wanted = upper(r.sets[0]) + " "
	}
	r.sets = slices.DeleteFunc(r.sets, func(set corpus.Tagset) bool { return takeCensus(r.gold, set).words == 0 })
	if len(r.sets) == 0 {
		return fmt.Errorf("%s has no %stags to score against", r.name, wanted)
	}
	return nil
}

// tagsetsToScore returns the tagsets that every system shares with the gold
// standard. It says why it leaves out one that looks as if it were shared.
func (r *evalRun) tagsetsToScore(systems []*system) ([]corpus.Tagset, error) {
	var sets []corpus.Tagset
	var missing, foreign []string
	for _, set := range r.sets {
		gold, shared := takeCensus(r.gold, set), true
		for _, s := range systems {
			given := takeCensus(s.sentences, set)
			if given.words == 0 {
				missing = append(missing, fmt.Sprintf("%s has %s tags, but %s gives none", r.name, upper(set), s.name))
				shared = false
			} else if why := r.whyForeign(gold, given, s, set); why != "" {
				foreign = append(foreign, why)
				shared = false
			}
		}
		if shared {
			sets = append(sets, set)
		}
	}
	if len(sets) == 0 {
		return nil, fmt.Errorf("the tagsets differ: %s (induced classes need --many-to-one)", append(foreign, missing...)[0])
	}
	for _, why := range foreign {
		console.Notef("leaving out a tagset that differs: %s", why)
	}
	return sets, nil
}

// whyForeign returns "" if a system's tags can be compared with the gold ones.
func (r *evalRun) whyForeign(gold, given tagCensus, s *system, set corpus.Tagset) string {
	if set == corpus.Feats || r.folds != nil || s.mapped {
		return ""
	}
	// A model that only lacks tags, because it saw little, is still scored.
	invented, _ := given.outside(gold.count)
	for _, label := range s.labels {
		given.count[label.In(set)]++
	}
	lacking, examples := gold.outside(given.count)
	why := fmt.Sprintf("%.0f%% of the words in %s have %s tags that %s lacks, such as %s",
		100*lacking, r.name, upper(set), s.name, strings.Trim(examples, "[]"))
	seenWhole := s.labels != nil || given.words >= tellingWords
	if lacking > foreignShare && seenWhole && (invented > 0 || set == corpus.UPOS) {
		return why
	}
	if lacking > foreignShare || lacking > suspectShare && seenWhole {
		console.Notef("the tagsets may differ: %s", why)
	}
	return ""
}
