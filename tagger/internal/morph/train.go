package morph

import (
	"cmp"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

const (
	epochs       = 2
	learningRate = 0.1
	damping      = 1
	folds        = 3
	foldRun      = 50 // sentences in a row that go to one fold
	maxWeights   = 1 << 18
	baseDamping  = 20 // a base's weights were fitted to text that is no longer here
	// A correction counts for so many sightings of its word in the base.
	correctionWeight = maxCount
)

// Train adds tagged sentences to c, which holds the counts of base and of any
// lexicon, and returns the model of the sum. It may change the sentences. If they
// are corrections, they outweigh the base wherever it gets them wrong.
func Train(base *Model, c Counts, sentences []corpus.Sentence, corrections bool) *Model {
	prepare(sentences)
	start, words := maps.Clone(c), 0
	for i := range sentences {
		c.add(&sentences[i], 1)
		words += len(sentences[i].Tokens)
	}
	m, t := &Model{weights: base.weights}, trainer{labels: map[corpus.Tags]*corpus.Tags{}, damping: baseDamping}
	if corrections && (base.HasFeats || base.HasLemmas) {
		t.correct(base, c, sentences)
		m.Rebuild(c)
		return m
	}
	if m.Rebuild(c); !m.HasFeats && !m.HasLemmas {
		return m
	}
	if size := min(4*words, maxWeights); !m.weights.Valid() || m.weights.Outgrown(size) {
		m.weights, t.damping = logistic.NewTable(size), damping
	}

	// The weights are for new text, so each sentence gets its candidates from
	// the counts of the folds that it is not in.
	learner := m.weights.Learner(1)
	analysers := make([]*Analyser, folds)
	var wg sync.WaitGroup
	for fold := range analysers {
		wg.Go(func() {
			others, model := maps.Clone(start), *m
			for n := range sentences {
				if n/foldRun%folds != fold {
					others.add(&sentences[n], 1)
				}
			}
			model.Rebuild(others)
			analysers[fold] = model.NewAnalyser()
			analysers[fold].learner = learner
		})
	}
	wg.Wait()
	random := rand.New(rand.NewPCG(1, 0))
	for range epochs {
		for _, n := range random.Perm(len(sentences)) {
			t.learn(analysers[n/foldRun%folds], &sentences[n])
		}
	}
	m.weights = learner.Table(1)
	return m
}

// A trainer fits the weights by stochastic gradient descent on the log-likelihood.
type trainer struct {
	damping float32
	forms   counts.Numbering[string]
	labels  map[corpus.Tags]*corpus.Tags
	words   []Word
}

func (t *trainer) wordsOf(s *corpus.Sentence) []Word {
	t.words = t.words[:0]
	var folded []byte
	for i, shape := range word.Shapes(s) {
		w := &s.Tokens[i]
		tags := corpus.Tags{UPOS: w.UPOS, XPOS: w.XPOS}
		if t.labels[tags] == nil {
			t.labels[tags] = new(tags)
		}
		folded = word.Fold(folded[:0], w.Text)
		t.words = append(t.words, Word{Text: w.Text, Tags: t.labels[tags], Form: uint32(t.forms.Number(w.Text)), Signature: word.SignatureOf(folded), Shape: shape})
	}
	return t.words
}

// correct adds weight to the analyses in the sentences that base gets wrong.
func (t *trainer) correct(base *Model, c Counts, sentences []corpus.Sentence) {
	a := base.NewAnalyser()
	for _, s := range sentences {
		words := t.wordsOf(&s)
		a.Analyse(words)
		for i, w := range s.Tokens {
			if w.Feats != "" && w.Feats != cmp.Or(words[i].Feats, noFeatures) || w.Lemma != "" && word.Normalise(w.Lemma) != words[i].Lemma {
				c.add(&corpus.Sentence{Tokens: s.Tokens[i : i+1]}, correctionWeight)
			}
		}
	}
}

func (t *trainer) learn(a *Analyser, s *corpus.Sentence) {
	words := t.wordsOf(s)
	a.load(words)
	// right holds each word's right bundle, or -1 if that is no candidate.
	right := make([]int, len(words))
	for i := range words {
		right[i] = slices.IndexFunc(words[i].entry.bundles.candidates, func(c candidate) bool { return cmp.Or(c.value, noFeatures) == s.Tokens[i].Feats })
		words[i].bundle = max(right[i], 0)
	}
	t.learnBundles(a, right)
	for i := range words {
		c := words[i].entry.lemmas
		if c == nil {
			continue
		}
		lemma := word.Normalise(s.Tokens[i].Lemma)
		if answer := slices.IndexFunc(c.candidates, func(c candidate) bool { return c.value == lemma }); answer >= 0 {
			gradient, features := make([]float32, len(c.candidates)), a.lemmaFeatures(i)
			a.score(gradient, c, features, true)
			logistic.Softmax(gradient)
			gradient[answer]--
			t.descend(a, c, gradient, features)
		}
	}
}

// learnBundles takes a step for a conditional random field. The gradient for an
// arc is its posterior, less 1 if it is on the right path.
func (t *trainer) learnBundles(a *Analyser, right []int) {
	if len(a.positions) == 0 {
		return
	}
	// The decoder may ask for weights again, so none can change until it is done.
	type arcs struct {
		from []hmm.Node
		xi   []float64
	}
	posteriors := make([]arcs, len(a.positions))
	_, _ = a.decoder.Expect(bundleTrellis{a}, func(position int, from []hmm.Node, xi []float64) { // no arc is 0
		posteriors[position] = arcs{slices.Clone(from), slices.Clone(xi)}
	})
	for position, p := range posteriors {
		i := a.positions[position]
		if right[i] < 0 {
			continue
		}
		c := a.words[i].entry.bundles
		width := len(c.candidates)
		var own [maxBundles]float32
		var after [maxBundles][maxBundles]float32 // by the bundle of the word before
		own[right[i]], after[a.at(i-1).bundle][right[i]] = -1, -1
		for n, node := range p.from {
			for k, xi := range p.xi[n*width:][:width] {
				own[k] += float32(xi)
				after[a.bundleBefore(position, node)][k] += float32(xi)
			}
		}
		t.descend(a, c, own[:width], a.bundleFeatures(i))
		for before := range a.at(i - 1).entry.bundles.candidates {
			t.descend(a, c, after[before][:width], a.agreementFeatures(i, before))
		}
	}
}

// descend passes the gradient for each candidate on to its attributes.
func (t *trainer) descend(a *Analyser, c *choice, gradient []float32, features []uint32) {
	if max(slices.Max(gradient), -slices.Min(gradient)) < 0.01 {
		return
	}
	var sums [64]float32
	for k, has := range c.has {
		for ; has != 0; has &= has - 1 {
			sums[bits.TrailingZeros64(has)] += gradient[k]
		}
	}
	a.learner.Descend(sums[:len(c.contested)], features, c.contested, learningRate, t.damping)
}
