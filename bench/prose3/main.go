// Prose3 tags files with prose v3, with entity extraction off.
//
//	prose3 [-tokens] [FILE]...
package main

import (
	"flag"
	"strings"

	"github.com/hmmtag/hmmtag/bench/internal/peer"
	"github.com/jdkato/prose/v3"
	"github.com/jdkato/prose/v3/tag"
)

func main() {
	tokens := flag.Bool("tokens", false, "read a sentence a line, cut at spaces, and use only the tag package")
	flag.Parse()
	if *tokens {
		peer.Run(flag.Args(), tagTokens)
	} else {
		peer.Run(flag.Args(), tagText)
	}
}

// tagText gives prose a paragraph at a time, so that a blank line ends a
// sentence as it does in hmmtag.
func tagText(text string, out *peer.Output) error {
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n") {
		doc, err := prose.NewDocument(paragraph, prose.WithExtraction(false))
		if err != nil {
			return err
		}
		sentences := doc.Sentences()
		for _, token := range doc.Tokens() {
			for len(sentences) > 0 && token.Start >= sentences[0].End() {
				out.EndSentence()
				sentences = sentences[1:]
			}
			out.Word(token.Text, token.Tag)
		}
		out.EndSentence()
	}
	return nil
}

// tagTokens reuses one slice for TagTokens, prose's fastest entry point.
func tagTokens(text string, out *peer.Output) error {
	tagger, err := tag.Open(tag.Default)
	if err != nil {
		return err
	}
	var tokens []tag.Token
	for line := range strings.Lines(text) {
		tokens = tokens[:0]
		for word := range strings.FieldsSeq(line) {
			tokens = append(tokens, tag.Token{Text: word})
		}
		tagger.TagTokens(tokens)
		for _, token := range tokens {
			out.Word(token.Text, token.Tag)
		}
		out.EndSentence()
	}
	return nil
}
