package word_test

import (
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"Dog": "dog", "CAFE\u0301": "café", "won’t": "won't", "7": "7", "1987": "0000", "soft\u00adware": "software",
		"“": `"`, "-LRB-": "(", "&amp;": "&", "&#39;&#39;": `"`, "&nonsense;": "&nonsense;",
	} {
		if got := string(word.Fold(nil, text)); got != want {
			t.Errorf("%q folds to %q, want %q", text, got, want)
		}
	}
}

func TestShapes(t *testing.T) {
	for text, want := range map[string][]word.Shape{
		"We saw NASA":         {word.Initial + word.Capitalised, word.Inside + word.Lower, word.Inside + word.Upper},
		"said : Hello":        {word.Initial + word.Lower, word.Shapeless, word.AfterMark + word.Capitalised},
		"Gone With the Winds": {word.Initial + word.Capitalised, word.InTitle + word.Capitalised, word.InTitle + word.Lower, word.InTitle + word.Capitalised},
		"ALL CAPITALS":        {word.Shapeless, word.Shapeless},
	} {
		if got := word.Shapes(&fixture.Parse(text)[0]); !slices.Equal(got, want) {
			t.Errorf("%s has shapes %v, want %v", text, got, want)
		}
	}
	quoted := corpus.Sentence{Tokens: []corpus.Token{{Text: `"`, End: 1}, {Text: "a", Start: 1, End: 2}, {Text: `"`, Start: 2, End: 3}}}
	if got := word.Shapes(&quoted); got[0] == got[2] {
		t.Errorf("an opening quote has the shape of a closing one: %v", got)
	}
}

func TestSuffixIsThreeCharacters(t *testing.T) {
	a, b, c := word.SignatureOf([]byte("читать")), word.SignatureOf([]byte("писать")), word.SignatureOf([]byte("ходить"))
	if a.Suffix != b.Suffix || a.Suffix == c.Suffix || a.Whole == b.Whole {
		t.Errorf("got %v, %v and %v", a, b, c)
	}
}
