package input

import (
	"os"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/corpus"
)

// ReadLexicon reads the file of a --lexicon flag.
func ReadLexicon(path string, o corpus.ReadOptions) ([]corpus.Entry, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	o.Name = path
	entries, err := corpus.ReadLexicon(f, o)
	if err == nil && len(entries) == 0 {
		console.Notef("%s: the lexicon has no words", path)
	}
	return entries, advise(err)
}
