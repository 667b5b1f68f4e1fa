package eval_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

func Example() {
	read := func(text string) []corpus.Sentence {
		sentences, err := corpus.NewReader(strings.NewReader(text), corpus.ReadOptions{Format: corpus.Slash}).ReadAll()
		if err != nil {
			log.Fatal(err)
		}
		return sentences
	}
	gold := read("A/DET well/ADV -/PUNCT worn/VERB rug/NOUN")
	system := read("A/DET well-worn/ADJ rug/VERB")

	a, err := eval.Align(gold, system)
	if err != nil {
		log.Fatal(err)
	}
	report := eval.Score(a, nil, corpus.UPOS)
	fmt.Println(report.Segmentation.WordsF1, report.UPOS.F1)
	// Output: 0.5 0.25
}
