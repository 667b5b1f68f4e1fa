package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/internal/accuracy"
)

// Options say how to evaluate. The zero value gives a model the gold words, and
// scores every field that both sides have.
type Options struct {
	Name   string  // of the model, for messages
	Fields []Field // to score only these
	// Raw scores a system that cuts the gold standard's [RawText] for itself.
	Raw bool
	// Tokenizer cuts the raw text in place of the model's own.
	Tokenizer corpus.Tokenizer
	// ManyToOne scores induced classes, each as the gold tag that its words most
	// often have. A word's class is its XPOS, or else its UPOS.
	ManyToOne bool
	// Mistakes fills in [Result.Mistakes], whose memory grows with the corpus.
	Mistakes bool
}

// Model tags the words of gold with m, on all cores, and scores the result. It
// holds only a part of the corpus at a time.
func Model(ctx context.Context, gold Corpus, m *tagger.Model, o Options) (*Report, error) {
	return evaluate(ctx, gold, system{name: cmp.Or(o.Name, "the model"), model: m}, o)
}

// Predicted scores another tagger's output, which must have the words of gold,
// or its text if o.Raw is set. If not, the error is a [*MismatchError].
func Predicted(ctx context.Context, gold, predicted Corpus, o Options) (*Report, error) {
	return evaluate(ctx, gold, system{name: predicted.Name, output: predicted}, o)
}

// A system is a model, or else an output that is already tagged.
type system struct {
	name   string
	model  *tagger.Model
	output Corpus
}

func evaluate(ctx context.Context, gold Corpus, sys system, o Options) (*Report, error) {
	s, v := newScorer(o), newVocabulary(sys.model)
	visit := func(a *Alignment) { s.add(a, v) }
	if o.ManyToOne {
		matrices := [2]accuracy.Matrix{{}, {}}
		if _, err := sys.run(ctx, gold, 0, o, func(a *Alignment) { a.countClasses(matrices) }); err != nil {
			return nil, err
		}
		upos, xpos := matrices[UPOS].Mapping(), matrices[XPOS].Mapping()
		visit = func(a *Alignment) {
			for _, w := range a.system.words {
				w.Tags, w.sentence.Estimates = corpus.Tags{UPOS: upos[w.class()], XPOS: xpos[w.class()]}, nil
			}
			s.add(a, nil)
		}
	}
	notes, err := sys.run(ctx, gold, 0, o, visit)
	if err != nil {
		return nil, err
	}
	return s.finish(gold.Name, sys, notes, !o.ManyToOne)
}

func (w *word) class() string { return cmp.Or(w.XPOS, w.UPOS) }

// countClasses counts the gold UPOS and XPOS of the words of each class.
func (a *Alignment) countClasses(matrices [2]accuracy.Matrix) {
	for p := range a.pairs {
		for set, matrix := range matrices {
			if p.gold != nil && p.system != nil && p.system.class() != "" && p.gold.In(corpus.Tagset(set)) != "" {
				matrix[accuracy.Pair{Predicted: p.system.class(), Gold: p.gold.In(corpus.Tagset(set))}]++
			}
		}
	}
}

// run aligns the system with each part of gold in turn, and returns any notes
// on gold, whose sentences are numbered from first.
func (sys system) run(ctx context.Context, c Corpus, first int, o Options, visit func(*Alignment)) (notes []string, err error) {
	gold := newStream(c)
	defer gold.stop()
	gold.taken = first
	gold.readOpening(sys.model == nil || o.ManyToOne || slices.Contains(sys.model.Tagsets(), corpus.UPOS))
	if o.Raw && len(gold.pending) > 0 && !slices.ContainsFunc(gold.pending, func(s corpus.Sentence) bool { return s.Text != "" }) {
		notes = append(notes, fmt.Sprintf(`%s has no "# text" lines, so its text is made from its words`, c.Name))
	}
	output := newStream(sys.sentences(gold, o))
	defer output.stop()
	if sys.model == nil {
		output.readOpening(true)
	}

	size, taggers := func(s *corpus.Sentence) int { return len(s.Tokens) }, sys.newTaggers(o)
	if o.Raw {
		size = countChars
	}
	for {
		m, n := nextPart(gold, output, size)
		if err := cmp.Or(ctx.Err(), gold.err, output.err); err != nil {
			return nil, err
		}
		if m+n == 0 {
			break
		}
		goldFirst, outputFirst := gold.taken, output.taken
		tagged := output.take(n)
		tagAll(taggers, tagged)
		a, err := align(layOut(gold.take(m), goldFirst), layOut(tagged, outputFirst), o.Raw)
		if e, ok := errors.AsType[*MismatchError](err); ok && sys.model != nil {
			return nil, fmt.Errorf(`%s: the words and the "# text" line differ: %.40q against %.40q`, e.Gold, e.GoldWord, e.SystemWord)
		} else if err != nil {
			return nil, err
		}
		visit(a)
	}
	return append(notes, gold.notes()...), nil
}

// sentences returns the system's output, or what its model is to tag: nothing
// of gold but the words, or the text.
func (sys system) sentences(gold *stream, o Options) Corpus {
	switch {
	case sys.model == nil:
		return sys.output
	case o.Raw:
		tokenizer := o.Tokenizer
		if tokenizer == nil {
			tokenizer = sys.model.Tokenizer()
		}
		r := corpus.NewReader(gold, corpus.ReadOptions{Format: corpus.Text, Tokenizer: tokenizer, ReuseSentence: true})
		return Corpus{Sentences: func(yield func(*corpus.Sentence, error) bool) {
			for {
				if s, err := r.Read(); errors.Is(err, io.EOF) || !yield(s, err) {
					return
				}
			}
		}}
	}
	return Corpus{Sentences: func(yield func(*corpus.Sentence, error) bool) {
		var bare corpus.Sentence
		for n := gold.taken; gold.has(n - gold.taken); n++ {
			s := &gold.pending[n-gold.taken]
			bare.Tokens, bare.Multiwords = bare.Tokens[:0], s.Multiwords
			for _, w := range s.Tokens {
				bare.Tokens = append(bare.Tokens, corpus.Token{Text: w.Text, Start: w.Start, End: w.End})
			}
			if !yield(&bare, nil) {
				return
			}
		}
	}}
}

// newTaggers returns a tagger for each core, or none if there is no model.
func (sys system) newTaggers(o Options) (taggers []*tagger.Tagger) {
	tagsOnly := len(o.Fields) > 0 && slices.Max(o.Fields).IsPartOfSpeech()
	for len(taggers) < runtime.GOMAXPROCS(0) && sys.model != nil {
		taggers = append(taggers, sys.model.NewTagger(tagger.Options{Confidence: true, TagsOnly: tagsOnly}))
	}
	return taggers
}

func tagAll(taggers []*tagger.Tagger, sentences []corpus.Sentence) {
	var workers sync.WaitGroup
	for k, t := range taggers {
		workers.Go(func() {
			for i := k * len(sentences) / len(taggers); i < (k+1)*len(sentences)/len(taggers); i++ {
				t.Tag(&sentences[i])
			}
		})
	}
	workers.Wait()
}
