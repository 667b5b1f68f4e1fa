package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

// Training may drift a little before the embedded model is worth rebuilding.
func TestEmbeddedModelIsCurrent(t *testing.T) {
	corpora := os.Getenv("HMMTAG_CORPORA")
	if corpora == "" || os.Getenv("HMMTAG_LABELLED") == "" || testing.Short() {
		t.Skip("needs HMMTAG_CORPORA and HMMTAG_LABELLED, and no -short")
	}
	m, err := english.train(foldersFromEnvironment())
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	dev, err := corpus.ReadFile(filepath.Join(corpora, "en_ewt/en_ewt-ud-dev.conllu"))
	if err != nil {
		t.Fatal(err)
	}
	rebuilt, embedded := m.NewTagger(tagger.Options{}), models.English().NewTagger(tagger.Options{})
	var words, differing int
	for _, s := range dev {
		other := s.Clone()
		rebuilt.Tag(&s)
		embedded.Tag(&other)
		for i := range s.Tokens {
			if words++; s.Tokens[i].Tags != other.Tokens[i].Tags {
				differing++
			}
		}
	}
	if differing > words/200 {
		t.Errorf("go generate ./models would change the tags of %d words in %d", differing, words)
	}
}
