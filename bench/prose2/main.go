// Prose2 tags files with prose v2, with entity extraction off.
//
//	prose2 [FILE]...
package main

import (
	"os"

	"github.com/hmmtag/hmmtag/bench/internal/peer"
	"github.com/jdkato/prose/v2"
)

func main() {
	var model *prose.Model // loaded by the first sentence, then reused
	peer.Run(os.Args[1:], func(text string, out *peer.Output) error {
		// The splitter reloads on every call, so it gets the whole file.
		doc, err := prose.NewDocument(text, prose.WithExtraction(false), prose.WithTagging(false),
			prose.WithTokenization(false), prose.UsingModel(new(prose.Model)))
		if err != nil {
			return err
		}
		// Repeated words share one token, so the tagger gets a sentence at a time.
		for _, sentence := range doc.Sentences() {
			tagged, err := prose.NewDocument(sentence.Text, prose.WithExtraction(false),
				prose.WithSegmentation(false), prose.UsingModel(model))
			if err != nil {
				return err
			}
			model = tagged.Model
			for _, token := range tagged.Tokens() {
				out.Word(token.Text, token.Tag)
			}
			out.EndSentence()
		}
		return nil
	})
}
