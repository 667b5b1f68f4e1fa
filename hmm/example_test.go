package hmm_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/hmmtag/hmmtag/hmm"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Balls are drawn from three boxes, as in Li Hang's textbook. The best path
// and the best state at each position are not the same.
func Example_boxesAndBalls() {
	const red, white = 0, 1
	m := must(hmm.New(hmm.Params{
		Initial:    []float64{0.2, 0.4, 0.4},
		Transition: [][]float64{{0.5, 0.2, 0.3}, {0.3, 0.5, 0.2}, {0.2, 0.3, 0.5}},
		Emission:   [][]float64{{0.5, 0.5}, {0.4, 0.6}, {0.7, 0.3}},
	}))
	seen := []int32{red, white, red}

	fmt.Printf("probability %.10g\n", math.Exp(must(m.LogLikelihood(seen))))
	best := must(m.Viterbi(seen))
	fmt.Printf("best path %v, probability %.10g\n", best.States, math.Exp(best.LogWeight))
	fmt.Println("best at each position", must(m.PosteriorPath(seen)).States)
	// Output:
	// probability 0.130218
	// best path [2 2 2], probability 0.0147
	// best at each position [2 1 2]
}

// The weather, which is sunny, cloudy or rainy, is told from a piece of seaweed.
func Example_weatherAndSeaweed() {
	const dry, dryish, damp, soggy = 0, 1, 2, 3
	m := must(hmm.New(hmm.Params{
		Initial:    []float64{0.63, 0.17, 0.20},
		Transition: [][]float64{{0.5, 0.375, 0.125}, {0.25, 0.125, 0.625}, {0.25, 0.375, 0.375}},
		Emission: [][]float64{
			{dry: 0.6, dryish: 0.2, damp: 0.15, soggy: 0.05},
			{dry: 0.25, dryish: 0.25, damp: 0.25, soggy: 0.25},
			{dry: 0.05, dryish: 0.1, damp: 0.35, soggy: 0.5},
		},
	}))
	seen := []int32{dry, damp, soggy}

	fmt.Printf("probability %.10g\n", math.Exp(must(m.LogLikelihood(seen))))
	best := must(m.Viterbi(seen))
	fmt.Printf("best path %v, probability %.10g\n", best.States, math.Exp(best.LogWeight))
	fmt.Println("best at each position", must(m.PosteriorPath(seen)).States)
	// Output:
	// probability 0.02690140625
	// best path [0 1 2], probability 0.01107421875
	// best at each position [0 1 2]
}

// A rough guess at a fair and a loaded coin is improved from their tosses alone.
func ExampleModel_Fit() {
	coins := func(stay, heads float64) *hmm.Model {
		return must(hmm.New(hmm.Params{
			Initial:    []float64{0.5, 0.5},
			Transition: [][]float64{{stay, 1 - stay}, {1 - stay, stay}},
			Emission:   [][]float64{{0.5, 0.5}, {heads, 1 - heads}},
		}))
	}
	tosses := coins(0.98, 0.9).Sample(rand.New(rand.NewPCG(1, 2)), 20000)
	tosses.States = nil

	fit := must(coins(0.8, 0.7).Fit(context.Background(), []hmm.Sequence{tosses}, hmm.FitOptions{Iterations: 200, Tolerance: 1e-3}))
	fmt.Printf("%v %.1f\n", fit.Converged, fit.Model.Params().Emission)
	// Output: true [[0.5 0.5] [0.9 0.1]]
}

// spelling is a trellis with a choice of letters at each position, in which a
// path pays for taking two vowels or two consonants in a row.
type spelling []string

func (s spelling) Len() int         { return len(s) }
func (s spelling) Order() hmm.Order { return hmm.FirstOrder }

func (s spelling) Step(i int, from []hmm.Node, step *hmm.Step) {
	vowel := map[byte]bool{'a': true, 'e': true, 'i': true, 'o': true, 'u': true}
	step.Width, step.Arcs = len(s[i]), nil
	for _, node := range from {
		for _, letter := range []byte(s[i]) {
			weight := 1.0
			if i > 0 && vowel[s[i-1][node.State]] == vowel[letter] {
				weight = 0.1
			}
			step.Arcs = append(step.Arcs, weight)
		}
	}
}

func ExampleDecoder() {
	choices := spelling{"t", "xa", "eg"}
	var d hmm.Decoder
	path, _, err := d.Viterbi(choices)
	if err != nil {
		log.Fatal(err)
	}
	for i, k := range path {
		fmt.Printf("%c", choices[i][k])
	}
	// Output: tag
}
