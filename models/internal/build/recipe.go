package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// A recipe says how one built-in model is made.
type recipe struct {
	name, language string
	treebanks      []string                               // below the folder of corpora; the first sets the conventions for features
	main           *mainTreebank                          // nil unless a file joins several treebanks
	edit           func(treebanks []corpus.Sentence) edit // may be nil
	lexicon        func(folders) ([]corpus.Entry, error)  // may be nil
	tagsOnly       bool                                   // the teacher's features are not learned
	sources        []source
	notice         string // any more that the sources ask to be said
}

// An edit evens out the conventions of treebanks and of model-labelled text, a word at a time.
type edit func(*corpus.Token)

// A source is a treebank or a word list, as it is credited.
type source struct {
	name, part, licence, credit string
}

const bySA4 = "CC BY-SA 4.0"

// folders says where the sources are.
type folders struct {
	corpora, lexicons string
	// labelled may have a folder for each language, of CoNLL-U files that a
	// stronger model has labelled and a file CREDITS that says whose text they are.
	labelled string
}

func foldersFromEnvironment() folders {
	corpora := os.Getenv("HMMTAG_CORPORA")
	return folders{
		corpora:  corpora,
		lexicons: cmp.Or(os.Getenv("HMMTAG_LEXICONS"), filepath.Join(corpora, "..", "lexicons")),
		labelled: os.Getenv("HMMTAG_LABELLED"),
	}
}

func (r *recipe) train(from folders) (*tagger.Model, error) {
	labelled, credits, err := r.findLabelled(from.labelled)
	if err != nil {
		return nil, err
	}
	options := tagger.TrainOptions{About: strings.TrimSpace(r.about() + "\n" + credits)}
	if r.lexicon != nil {
		if options.Lexicon, err = r.lexicon(from); err != nil {
			return nil, err
		}
	}
	trainer := tagger.NewTrainer(options)
	treebanks, err := r.readTreebanks(from.corpora)
	change := edit(func(*corpus.Token) {})
	if r.edit != nil {
		change = r.edit(treebanks)
	}
	if err = cmp.Or(err, add(trainer.Add, treebanks, change)); err != nil {
		return nil, err
	}
	changeLabelled := func(w *corpus.Token) {
		if change(w); r.tagsOnly {
			w.Feats = ""
		}
	}
	for _, path := range labelled {
		sentences, err := corpus.ReadFile(path)
		if err = cmp.Or(err, add(trainer.AddPredicted, sentences, changeLabelled)); err != nil {
			return nil, err
		}
	}
	return trainer.Model()
}

// readTreebanks returns the sentences of all the treebanks, in the conventions of the first.
func (r *recipe) readTreebanks(folder string) (all []corpus.Sentence, err error) {
	for _, name := range r.treebanks {
		path := filepath.Join(folder, name)
		sentences, err := corpus.ReadFile(path)
		switch {
		case err != nil:
		case r.main != nil:
			sentences, err = r.main.harmonise(sentences, path)
		case all != nil:
			err = conform(sentences, all, featuresOnly)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, sentences...)
	}
	return all, nil
}

// findLabelled returns the model-labelled files of the language, if there are
// any, and their credits.
func (r *recipe) findLabelled(folder string) (files []string, credits string, err error) {
	if folder == "" {
		return nil, "", nil
	}
	if files, err = filepath.Glob(filepath.Join(folder, r.name, "*.conllu*")); len(files) == 0 {
		return nil, "", err
	}
	text, err := os.ReadFile(filepath.Join(folder, r.name, "CREDITS"))
	return files, string(text), err
}

func add(to func(*corpus.Sentence) error, sentences []corpus.Sentence, change edit) (err error) {
	for i := 0; i < len(sentences) && err == nil; i++ {
		for k := range sentences[i].Tokens {
			change(&sentences[i].Tokens[k])
		}
		err = to(&sentences[i])
	}
	return err
}

// about returns the credits that "hmmtag info" shows.
func (r *recipe) about() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, under %s (creativecommons.org/licenses/by-sa/4.0). Made from:\n", r.language, bySA4)
	for _, s := range r.sources {
		fmt.Fprintf(&text, "- %s, %s (%s): %s\n", s.name, s.part, s.licence, s.credit)
	}
	return strings.TrimSpace(text.String() + r.notice)
}
