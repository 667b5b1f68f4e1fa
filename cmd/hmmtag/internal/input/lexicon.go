package input

import (
	"bytes"
	"os"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/corpus"
)

// ReadLexicon reads the file of a --lexicon flag.
func ReadLexicon(path string, o corpus.ReadOptions) ([]corpus.Entry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// --encoding is for the text, and a list that was typed to go with it may well be
	// UTF-8. UTF-16 can pass for that, but for its zero bytes.
	if o.Name = path; utf8.Valid(data) && !bytes.Contains(data, []byte{0}) {
		o.Encoding = nil
	}
	entries, err := corpus.ReadLexicon(bytes.NewReader(data), o)
	if err == nil && len(entries) == 0 {
		console.Notef("%s: the lexicon has no words", path)
	}
	return entries, advise(err)
}
