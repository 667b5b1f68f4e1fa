package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// A word with so many sightings in the main treebank shows how that tags it.
const tellingCount = 3

// A mainTreebank sets the conventions of a file that joins several treebanks.
type mainTreebank struct {
	prefix string // of its sentence IDs
	weight int    // how many times it is counted
}

// harmonise gives the sentences of the file at path the conventions of m.
func (m *mainTreebank) harmonise(sentences []corpus.Sentence, path string) ([]corpus.Sentence, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	ids := regexp.MustCompile(`(?m)^# sent_id = (.*)`).FindAllStringSubmatch(string(text), -1)
	if len(ids) != len(sentences) {
		return nil, fmt.Errorf("%s has %d sentences, but %d sentence IDs", path, len(sentences), len(ids))
	}
	var main, others []corpus.Sentence
	for i, s := range sentences {
		if strings.HasPrefix(ids[i][1], m.prefix) {
			main = append(main, s)
		} else {
			others = append(others, s)
		}
	}
	err = conform(others, main, tagsAndFeatures)
	return slices.Concat(slices.Repeat(main, m.weight), others), err
}

// A scope says how much of a treebank may be changed.
type scope int

const (
	tagsAndFeatures scope = iota
	featuresOnly
)

// conform makes sentences follow the conventions of main. A model of main gives
// them their XPOS, the features on which the two disagree, and a new UPOS where
// main often has the word but never with the old one.
func conform(sentences, main []corpus.Sentence, what scope) error {
	trainer := tagger.NewTrainer(tagger.TrainOptions{})
	tagsOf := map[string][]string{}
	for i := range main {
		if err := trainer.Add(&main[i]); err != nil {
			return err
		}
		for _, w := range main[i].Tokens {
			tagsOf[strings.ToLower(w.Text)] = append(tagsOf[strings.ToLower(w.Text)], w.UPOS)
		}
	}
	m, err := trainer.Model()
	if err != nil {
		return err
	}
	t := m.NewTagger(tagger.Options{KeepTags: true})
	mainUsage, otherUsage := usageOf(main), usageOf(sentences)
	for i := range sentences {
		predicted := sentences[i].Clone()
		for j := range predicted.Tokens {
			w := &predicted.Tokens[j]
			if w.Feats = ""; what == featuresOnly {
				continue
			}
			w.XPOS = ""
			if tags := tagsOf[strings.ToLower(w.Text)]; len(tags) >= tellingCount && !slices.Contains(tags, w.UPOS) {
				w.UPOS = ""
			}
		}
		t.Tag(&predicted)
		for j, w := range predicted.Tokens {
			own := &sentences[i].Tokens[j]
			if w.UPOS == own.UPOS {
				w.Feats = mergeFeatures(w.UPOS, own.Feats, w.Feats, mainUsage, otherUsage)
			}
			own.Tags = w.Tags
		}
	}
	return nil
}
