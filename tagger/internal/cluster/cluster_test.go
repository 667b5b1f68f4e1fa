package cluster

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
)

func followers(sentences [][]int) []hmm.Row {
	var pairs hmm.Tally
	for _, s := range sentences {
		last := 0
		for _, item := range append(s, 0) {
			pairs.Add(uint64(last), uint16(item), 1)
			last = item
		}
	}
	return pairs.Rows()
}

// Neither start has these classes, so items have to move.
func TestExchangeFindsPlantedClasses(t *testing.T) {
	planted := [][]int{{1, 2, 9}, {3, 4, 8}, {5, 6, 7}}
	var sentences [][]int
	for i := range 27 {
		sentences = append(sentences, []int{planted[0][i%3], planted[1][i/3%3], planted[2][i/9]})
	}
	classes, err := Exchange(t.Context(), followers(sentences), 3)
	if err != nil {
		t.Fatal(err)
	}
	used := map[int]bool{0: true}
	for _, items := range planted {
		class := classes[items[0]]
		if used[class] || classes[items[1]] != class || classes[items[2]] != class {
			t.Errorf("items %v are not a class of their own in %v", items, classes)
		}
		used[class] = true
	}
}

// The oracle counts every clustering that is one move away afresh.
func TestNoMoveImprovesTheResult(t *testing.T) {
	const items, n = 12, 4
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		sentences := make([][]int, 40)
		for i := range sentences {
			sentences[i] = []int{1 + i%items, 1 + random.IntN(items), 1 + random.IntN(3), 1 + random.IntN(3)}
		}
		rows := followers(sentences)
		classes, err := Exchange(t.Context(), rows, n)
		if err != nil {
			t.Fatal(err)
		}
		score := func() float64 {
			return newClustering(rows, n, func(item int) int { return classes[item] }).logLikelihood()
		}
		found, best := score(), math.Inf(-1)
		for item := 1; item <= items; item++ {
			own := classes[item]
			for class := range n {
				classes[item] = class + 1
				best = max(best, score())
			}
			classes[item] = own
		}
		if best > found+1e-5 {
			t.Errorf("%v scores %v, and one move gives %v", classes, found, best)
		}
	}
}

func TestExchangeStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Exchange(ctx, followers([][]int{{1, 2}}), 2); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
