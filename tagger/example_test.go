package tagger_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

func Example() {
	for _, word := range models.English().Tag("The dog barks.")[0].Tokens {
		fmt.Println(word.Text, word.UPOS, word.XPOS)
	}
	// Output:
	// The DET DT
	// dog NOUN NN
	// barks VERB VBZ
	// . PUNCT .
}

// A stream is tagged a sentence at a time, in constant memory.
func ExampleTagger() {
	model := models.English()
	r := corpus.NewReader(strings.NewReader("The snorfles ate the bread."),
		corpus.ReadOptions{Format: corpus.Text, Tokenizer: model.Tokenizer()})
	t := model.NewTagger(tagger.Options{Confidence: true})
	for {
		s, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		t.Tag(s)
		for i, word := range s.Tokens {
			if e := s.Estimates[i]; e.Unknown {
				fmt.Println(word.Text, word.XPOS, e.Probability(corpus.XPOS, word.XPOS) > 0.5)
			}
		}
	}
	// Output: snorfles NNS true
}

func ExampleTrainer() {
	sentences, err := corpus.ReadFile("../docs/samples/farm.slash")
	if err != nil {
		log.Fatal(err)
	}
	trainer := tagger.NewTrainer(tagger.TrainOptions{})
	for i := range sentences {
		if err := trainer.Add(&sentences[i]); err != nil {
			log.Fatal(err)
		}
	}
	model, err := trainer.Model()
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range model.TagWords([]string{"The", "goat", "can", "fish", "."}) {
		fmt.Print(word.UPOS, " ")
	}
	// Output: DET NOUN AUX VERB PUNCT
}
