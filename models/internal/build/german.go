package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

var adjectiveEnding = regexp.MustCompile(`...(lich|ig|isch|bar|sam|haft|los|voll|end|iv|ell|weit)$`)

// trueAdverbs look like adjectives, but do not mean what those do.
var trueAdverbs = strings.Fields(`ausschließlich äußerst bekanntlich eben eigentlich einfach endlich erst folglich freilich früher
	ganz genau gerade gleich hoffentlich kürzlich lediglich letztlich meist nämlich natürlich offenbar recht schließlich
	sicherlich später tatsächlich vermutlich viel wahrscheinlich weiter wenig wirklich womöglich ziemlich`)

// adverbsToAdjectives settles the one large disagreement between the German
// treebanks. An adjective that modifies a verb is ADJ in GSD, and ADV in PUD.
func adverbsToAdjectives(treebanks []corpus.Sentence) edit {
	adjectives := map[string]bool{}
	for _, s := range treebanks {
		for _, w := range s.Tokens {
			adjectives[w.Lemma] = adjectives[w.Lemma] || w.UPOS == "ADJ" && w.XPOS == "ADJA"
		}
	}
	return func(w *corpus.Token) {
		if w.UPOS != "ADV" || w.XPOS != "ADV" {
			return
		}
		if text := strings.ToLower(w.Text); (adjectives[text] || adjectiveEnding.MatchString(text)) && !slices.Contains(trueAdverbs, text) {
			w.Tags = corpus.Tags{UPOS: "ADJ", XPOS: "ADJD", Feats: "Degree=Pos"}
		}
	}
}
