// Prose3 tags files with prose v3, with entity extraction off.
//
//	prose3 [-tokens | -paragraphs] [FILE]...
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
	paragraphs := flag.Bool("paragraphs", false, "give prose a paragraph at a time: more accurate, a little slower")
	flag.Parse()
	switch {
	case *tokens:
		peer.Run(flag.Args(), tagTokens)
	case *paragraphs:
		peer.Run(flag.Args(), tagParagraphs)
	default:
		peer.Run(flag.Args(), tagText)
	}
}

func tagText(text string, out *peer.Output) error {
	doc, err := prose.NewDocument(text, prose.WithExtraction(false))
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
	return nil
}

func tagParagraphs(text string, out *peer.Output) error {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if err := tagText(paragraph, out); err != nil {
			return err
		}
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
