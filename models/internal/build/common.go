package main

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models/internal/language"
)

// writeCommonWords writes the lists by which package language knows a text.
func writeCommonWords(path string, from folders) error {
	var lists strings.Builder
	for _, name := range language.Latin {
		counts := map[string]int{}
		for _, treebank := range findRecipe(name).treebanks {
			sentences, err := corpus.ReadFile(filepath.Join(from.corpora, treebank))
			if err != nil {
				return err
			}
			for i := range sentences {
				for _, word := range language.Words(nil, sentences[i].Text) {
					counts[word]++
				}
			}
		}
		words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
		lists.WriteString(" " + strings.Join(words[:min(len(words), language.ListLength)], " ") + " \n")
	}
	return os.WriteFile(path, []byte(lists.String()), 0o666)
}
