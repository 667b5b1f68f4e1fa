package main

import "github.com/hmmtag/hmmtag/corpus"

var english = recipe{
	name: "en", language: "English",
	treebanks: []string{"en_ewt/en_ewt-ud-train.conllu", "en_gum_open/en_gum_open-train.conllu"},
	edit:      evenOut,
	lexicon:   func(folders) ([]corpus.Entry, error) { return readWordNet(wordNetDir()) },
	tagsOnly:  true, // features would take the model past 16 MB
	sources: []source{
		{"UD_English-EWT", "train", bySA4, "Natalia Silveira, Timothy Dozat, Christopher Manning and the other contributors"},
		{"UD_English-GUM", "train, ten open genres", "annotations CC BY 4.0", "Amir Zeldes and the GUM annotators, gucorpling.org/gum"},
		{"WordNet 3.0", "single words and irregular forms", "WordNet licence", "Copyright 2006 by Princeton University"},
	},
	notice: "EWT's annotations are © The Board of Trustees of The Leland Stanford Junior University. Portions of its texts may be " +
		"© 2012 Google Inc., © 2011 Yahoo! Inc., © 2012 Trustees of the University of Pennsylvania, or other authors.",
}

// evenOut settles the one large disagreement between the treebanks. EWT tags
// many semicolons and dashes as commas; GUM and the Penn Treebank tag them ":".
func evenOut([]corpus.Sentence) edit {
	return func(w *corpus.Token) {
		if w.XPOS == "," && (w.Text == ";" || w.Text == "--" || w.Text == "—" || w.Text == "–") {
			w.XPOS = ":"
		}
	}
}
