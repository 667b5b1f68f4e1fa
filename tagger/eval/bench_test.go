package eval_test

import (
	"fmt"
	"math/rand/v2"
	"runtime/metrics"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// generated returns a corpus of n words of a Zipfian vocabulary, which is made
// as it is read. It keeps the largest live heap that it sees in peak.
func generated(n int, peak *uint64) eval.Corpus {
	tags := []string{"NOUN", "VERB", "ADJ", "DET", "ADP"}
	return eval.Corpus{Sentences: func(yield func(*corpus.Sentence, error) bool) {
		random := rand.New(rand.NewPCG(1, 1))
		words := rand.NewZipf(random, 1.1, 1, 100_000)
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for range n / 20 {
			var s corpus.Sentence
			for range 19 {
				id := words.Uint64()
				word, tag := fmt.Sprintf("w%x", id), tags[(int(id)+random.IntN(11)/10)%len(tags)]
				s.Tokens = append(s.Tokens, corpus.Token{Text: word, Lemma: word, Tags: corpus.Tags{UPOS: tag}})
			}
			s.Tokens = append(s.Tokens, corpus.Token{Text: ".", Lemma: ".", Tags: corpus.Tags{UPOS: "PUNCT"}})
			metrics.Read(live)
			if *peak = max(*peak, live[0].Value.Uint64()); !yield(&s, nil) {
				return
			}
		}
	}}
}

// BenchmarkTwoSystems scores a model and a file, and compares them.
func BenchmarkTwoSystems(b *testing.B) {
	trainer := tagger.NewTrainer(tagger.TrainOptions{})
	for s := range generated(50_000, new(uint64)).Sentences {
		if err := trainer.Add(s); err != nil {
			b.Fatal(err)
		}
	}
	m, err := trainer.Model()
	if err != nil {
		b.Fatal(err)
	}
	for _, words := range []int{200_000, 2_000_000} {
		b.Run(fmt.Sprint(words), func(b *testing.B) {
			var peak uint64
			gold := generated(words, &peak)
			for b.Loop() {
				first, err := eval.Model(b.Context(), gold, m, eval.Options{})
				if err != nil {
					b.Fatal(err)
				}
				second, err := eval.Predicted(b.Context(), gold, gold, eval.Options{})
				if err != nil {
					b.Fatal(err)
				}
				if _, err := eval.Compare(first.UPOS, second.UPOS); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(peak)/1e6, "live-MB")
		})
	}
}
