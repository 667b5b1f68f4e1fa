package tagger

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/cluster"
)

// MaxClasses is the most word classes that can be induced.
const MaxClasses = 256

// Induce returns a model of n word classes that it finds in untagged text. Its
// XPOS tags are C1, C2 and so on. Baum-Welch from a random start finds poor
// classes, so it starts from a clustering of words by their neighbours.
//
// Accuracy on o.Dev takes each class to mean the tag that it most often meets.
func (t *Trainer) Induce(ctx context.Context, text Text, n int, o RefineOptions) (*Model, error) {
	if n < 2 || n > MaxClasses {
		return nil, fmt.Errorf("the number of classes must be from 2 to %d", MaxClasses)
	}
	if t.options.Base != nil || len(t.store.words) > 0 || len(t.options.Lexicon) > 0 {
		return nil, errors.New("classes are induced from untagged text alone")
	}
	r := t.newRefiner(ctx, text, o)
	r.accuracy = manyToOne
	items, err := r.findItems()
	if err != nil {
		return nil, err
	}
	var pairs hmm.Tally
	if err := r.each(func(s *corpus.Sentence) error {
		last := boundary
		for _, item := range append(items.of(s), boundary) {
			pairs.Add(uint64(last), uint16(item), 1)
			last = item
		}
		return nil
	}); err != nil {
		return nil, err
	}
	classes, err := cluster.Exchange(ctx, pairs.Rows(), n)
	if err != nil {
		return nil, err
	}
	counter := counter{counts: newCounts()}
	if err := r.each(func(s *corpus.Sentence) error {
		tagged := s.Clone()
		for i, item := range items.of(s) {
			tagged.Tokens[i].Tags = corpus.Tags{XPOS: "C" + strconv.Itoa(classes[item])}
		}
		counter.add(&tagged, nil)
		return nil
	}); err != nil {
		return nil, err
	}
	prior := counter.sorted()
	start := build(prior)
	start.head.Untagged = r.words
	best, err := r.run(start, prior, cautious)
	if err != nil {
		return nil, err
	}
	return r.finish(start, prior, best, cautious)
}
