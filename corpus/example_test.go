package corpus_test

import (
	"log"
	"os"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// Convert a corpus, whatever its format, to CSV.
func Example() {
	r := corpus.NewReader(strings.NewReader("Dogs/NNS bark/VBP\nHi/UH"), corpus.ReadOptions{})
	sentences, err := r.ReadAll()
	if err != nil {
		log.Fatal(err)
	}
	w := corpus.NewWriter(os.Stdout, corpus.WriteOptions{Format: corpus.CSV, Tagsets: []corpus.Tagset{corpus.XPOS}})
	for i := range sentences {
		if err := w.Write(&sentences[i]); err != nil {
			log.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// sentence,word,xpos
	// 1,Dogs,NNS
	// 1,bark,VBP
	// 2,Hi,UH
}
