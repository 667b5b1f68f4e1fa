package training

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/logistic"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/internal/trellis"
	"github.com/hmmtag/hmmtag/tagger/internal/wide"
)

const (
	// A corpus with fewer words or sentences gets no wide-context weights.
	minWideWords, minWideSentences = 10_000, 100

	folds          = 4
	epochs         = 3
	weightsPerWord = 3
	maxWideSize    = 2 << 20 // weights
	foldRun        = 200     // sentences in a row go to one fold, since a document repeats its rare words
)

// fitWide gives t its wide-context weights.
//
// They must mend the mistakes that the counts make on new text, and on their own
// text the counts make few. So training is jackknifed: each sentence is weighed
// by the counts of the folds that it is not in.
func (j *Job) fitWide(t *tables.Tables) {
	if j.Base != nil {
		t.Wide = j.Base.Wide
	}
	if j.Store.Tagged() < minWideWords || j.Store.Len() < minWideSentences {
		return
	}
	run := min(foldRun, j.Store.Len()/folds)
	foldOf := func(sentence int) int { return sentence / run % folds }
	var wg sync.WaitGroup
	var trellises [folds]*trellis.Trellis
	for fold := range trellises {
		wg.Go(func() {
			others := j.count(func(n int) bool { return foldOf(n) != fold })
			trellises[fold] = trellis.New(t.Rebuild(others.Sorted(t.Labels...)), trellis.Options{})
		})
	}
	wg.Wait()
	if size := min(weightsPerWord*j.Store.Tagged(), maxWideSize); t.Wide.Outgrown(size) {
		t.Wide = logistic.NewTable(size)
	}
	l, random := newLearner(t), rand.New(rand.NewPCG(1, 0))
	for epoch := range epochs {
		order := random.Perm(j.Store.Len())
		if epoch == epochs-1 { // the last leaves out model-labelled text
			order = slices.DeleteFunc(order, j.Store.Predicted)
		}
		for n, s := range j.Store.InOrder(order) {
			if !j.Skip[n] {
				l.learn(trellises[foldOf(n)], s)
			}
		}
	}
	t.Wide = l.Weights()
}

// A learner fits wide-context weights to tagged sentences.
type learner struct {
	*wide.Learner
	states map[corpus.Tags]uint32
	right  []uint32
}

func newLearner(t *tables.Tables) *learner {
	l := &learner{Learner: wide.NewLearner(t.Wide, t.Labels), states: map[corpus.Tags]uint32{}}
	for state, tags := range t.Labels {
		l.states[tags] = uint32(state)
	}
	return l
}

func (l *learner) learn(t *trellis.Trellis, s *corpus.Sentence) {
	l.right = l.right[:0]
	for i := range s.Tokens {
		l.right = append(l.right, l.states[s.Tokens[i].Tags])
	}
	t.Load(s)
	l.Rescore(t.Sentence())
	l.Update(t.Posteriors(), l.right)
}
