// Build makes the English model from the treebanks under $HMMTAG_CORPORA and
// from WordNet, which it finds in $WNSEARCHDIR or where Debian installs it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

const about = `English, under CC BY-SA 4.0 (creativecommons.org/licenses/by-sa/4.0). Made from:
- UD English EWT, train (CC BY-SA 4.0), by Natalia Silveira, Timothy Dozat,
  Christopher Manning and the other contributors to UD_English-EWT
- UD English GUM, train, ten openly licensed genres (annotations CC BY 4.0), by
  Amir Zeldes and the GUM annotators, gucorpling.org/gum
- WordNet 3.0, Copyright 2006 by Princeton University, under the WordNet licence`

var treebanks = []string{
	"en_ewt/en_ewt-ud-train.conllu",
	"en_gum_open/en_gum_open-train.conllu",
}

func main() {
	model := flag.String("o", "", "write the model to `file`")
	lexicon := flag.String("lexicon", "", "write WordNet as a word list to `file`")
	flag.Parse()
	if err := run(*model, *lexicon); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func run(modelPath, lexiconPath string) error {
	if modelPath == "" && lexiconPath == "" {
		return errors.New("nothing to write; give -o or -lexicon")
	}
	lexicon, err := readWordNet(wordNetDir())
	if err != nil {
		return fmt.Errorf("%w; set WNSEARCHDIR to WordNet 3.0's dict folder", err)
	}
	if lexiconPath != "" {
		var list strings.Builder
		for _, e := range lexicon {
			list.WriteString(e.Word + "\t" + e.UPOS + e.XPOS + "\n")
		}
		if err := os.WriteFile(lexiconPath, []byte(list.String()), 0o666); err != nil || modelPath == "" {
			return err
		}
	}
	m, err := train(os.Getenv("HMMTAG_CORPORA"), lexicon)
	if err != nil {
		return err
	}
	return m.Save(modelPath)
}

func train(corpora string, lexicon []corpus.Entry) (*tagger.Model, error) {
	if corpora == "" {
		return nil, errors.New("set HMMTAG_CORPORA to the folder of treebanks; see models/README.md")
	}
	trainer := tagger.NewTrainer(tagger.TrainOptions{Lexicon: lexicon, About: about})
	for _, name := range treebanks {
		sentences, err := corpus.ReadFile(filepath.Join(corpora, name))
		if err != nil {
			return nil, err
		}
		for i := range sentences {
			evenOut(sentences[i].Tokens)
			if err := trainer.Add(&sentences[i]); err != nil {
				return nil, err
			}
		}
	}
	return trainer.Model()
}

// evenOut settles the one large disagreement between the treebanks. EWT tags
// many semicolons and dashes as commas; GUM and the Penn Treebank tag them ":".
func evenOut(words []corpus.Token) {
	for i := range words {
		switch w := &words[i]; w.Text {
		case ";", "--", "—", "–":
			if w.XPOS == "," {
				w.XPOS = ":"
			}
		}
	}
}
