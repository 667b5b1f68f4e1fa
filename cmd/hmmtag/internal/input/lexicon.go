package input

import (
	"os"
	"slices"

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

// Only this many entries of a lexicon are tokenized, to keep the start quick.
const maxCutChecks = 2000

// NoteCutWords warns of listed words that running text will never match.
func NoteCutWords(lexicon []corpus.Entry, tokenizer corpus.Tokenizer) {
	const shown = 3
	var cutter corpus.Cutter
	var cut []string
	for _, e := range lexicon[:min(len(lexicon), maxCutChecks)] {
		// The next word keeps an abbreviation from ending a sentence.
		if s := cutter.Cut(tokenizer, e.Word+" a"); len(s[0].Tokens[0].Text) < len(e.Word) && !slices.Contains(cut, e.Word) {
			if cut = append(cut, e.Word); len(cut) == shown {
				break
			}
		}
	}
	if len(cut) > 0 {
		console.Notef("the lexicon has no effect on words that raw text is cut inside, such as %q; list their parts, or give the text already cut", cut)
	}
}
