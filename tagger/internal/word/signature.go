package word

import (
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
)

// A Signature stands for a word in features. Unlike an ID in a vocabulary, it is
// the same in every model.
type Signature struct {
	Whole, Suffix uint32 // hashes of the folded word, and of its last three characters
}

// SignatureOf returns the signature of a folded word.
func SignatureOf(folded []byte) Signature {
	start := len(folded)
	for n := 0; n < 3 && start > 0; {
		if start--; utf8.RuneStart(folded[start]) {
			n++
		}
	}
	return Signature{uint32(hashing.Of(folded) >> 32), uint32(hashing.Of(folded[start:]) >> 32)}
}
