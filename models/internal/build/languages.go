package main

import "github.com/hmmtag/hmmtag/corpus"

var recipes = []recipe{
	english,
	{
		name: "zh", language: "Chinese",
		treebanks: []string{"zh_open/zh_open-train.conllu"},
		edit:      mendChinese,
		lexicon:   readJieba,
		sources: []source{
			{"UD_Chinese-GSDSimp", "the conventions of its dev file", bySA4, "Peng Qi and Koichi Yasuoka"},
			{"UD_Chinese-GSD", "the train tags of release 1.3", bySA4, "Mo Shen, Ryan McDonald, Daniel Zeman and Peng Qi"},
			{"UNER_Chinese-GSDSIMP", "the train words", bySA4, "Mayhew and others, 2024"},
			{"jieba 0.42.1", "word list", "MIT", "Copyright 2012-2017 Sun Junyi"},
		},
		notice: "Release 1.3 of UD_Chinese-GSD was marked non-commercial. Google lifted that restriction on these annotations in 2019 (commit 37f3aab).",
	},
	{
		name: "ja", language: "Japanese",
		treebanks: []string{"ja_open/ja_open-train.conllu"},
		sources: []source{
			{"UD_Japanese-GSD", "train, release 2.9", bySA4, "Mai Omura, Yusuke Miyao, Hiroshi Kanayama, Hiroshi Matsuda and the other contributors"},
		},
	},
	{
		name: "de", language: "German",
		treebanks: []string{"de_open/de_open-train.conllu"},
		edit:      adverbsToAdjectives,
		main:      &mainTreebank{prefix: "dev-s", weight: 1},
		sources: []source{
			{"UD_German-GSD", "most of dev", bySA4, "Slav Petrov, Wolfgang Seeker, Ryan McDonald, Joakim Nivre and the other contributors"},
			{"UD_German-PUD", "all", "CC BY-SA 3.0", "Hans Uszkoreit, Vivien Macketanz, Aljoscha Burchardt and the other contributors"},
		},
	},
	{
		name: "es", language: "Spanish",
		treebanks: []string{"es_open/es_open-train.conllu"},
		main:      &mainTreebank{prefix: "es-dev", weight: 1},
		sources: []source{
			{"UD_Spanish-GSD", "most of dev", bySA4, "Miguel Ballesteros, Héctor Martínez Alonso, Ryan McDonald and the other contributors"},
			{"UD_Spanish-COSER", "all", bySA4, "Johnatan Bonilla"},
		},
	},
	{
		name: "fr", language: "French",
		treebanks: []string{"fr_open/fr_open-train.conllu"},
		main:      &mainTreebank{prefix: "fr-ud", weight: 1},
		sources: []source{
			{"UD_French-GSD", "most of dev", bySA4, "Marie-Catherine de Marneffe, Bruno Guillaume, Ryan McDonald and the other contributors"},
			{"UD_French-ParisStories", "all", bySA4, "Kim Gerdes, Sylvain Kahane and Menel Mahamdi"},
			{"UD_French-Rhapsodie", "all", bySA4, "Kim Gerdes, Sylvain Kahane, Mariam Nakhlé and the other contributors"},
		},
	},
	{
		name: "pt", language: "Portuguese",
		treebanks: []string{"pt_open/pt_open-train.conllu"},
		sources: []source{
			{"UD_Portuguese-Bosque", "train", bySA4, "Alexandre Rademaker, Cláudia Freitas, Elvis de Souza and the other contributors"},
		},
	},
	{
		name: "ru", language: "Russian",
		treebanks: []string{"ru_open/ru_open-train.conllu"},
		main:      &mainTreebank{prefix: "dev-s", weight: 3}, // the rest is ten times the size, and mostly social media and verse
		sources: []source{
			{"UD_Russian-GSD", "most of dev", bySA4, "Ryan McDonald, Vitaly Nikolaev and Olga Lyashevskaya"},
			{"UD_Russian-Taiga", "train, dev and test", bySA4, "Olga Lyashevskaya, Olga Rudina, Natalia Vlasova and Anna Zhuravleva"},
			{"UD_Russian-Poetry", "dev and test", bySA4, "Olga Lyashevskaya, Natalia Vlasova and Dmitri Sitchinava"},
		},
	},
}

// mendChinese corrects the one pronoun that the train file has in the wrong person.
func mendChinese([]corpus.Sentence) edit {
	return func(w *corpus.Token) {
		if w.Text == "我" && w.Feats == "Person=3" {
			w.Feats = "Person=1"
		}
	}
}
