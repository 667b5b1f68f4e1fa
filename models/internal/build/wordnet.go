package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus"
)

func wordNetDir() string { return cmp.Or(os.Getenv("WNSEARCHDIR"), "/usr/share/wordnet") }

// readWordNet lists WordNet's single words with their parts of speech, and its
// irregular forms with Penn Treebank tags, each with its lemma.
func readWordNet(dir string) ([]corpus.Entry, error) {
	var entries []corpus.Entry
	add := func(word, lemma string, tags corpus.Tags) {
		if len(word) > 1 && !strings.ContainsAny(word, "_-.'/0123456789") {
			entries = append(entries, corpus.Entry{Word: word, Tags: tags, Lemma: lemma})
		}
	}
	for _, class := range []string{"noun", "verb", "adj", "adv"} {
		synsets, err := os.ReadFile(filepath.Join(dir, "data."+class))
		if err != nil {
			return nil, fmt.Errorf("%w; set WNSEARCHDIR to WordNet 3.0's dict folder", err)
		}
		for line := range strings.Lines(string(synsets)) {
			words, err := synsetWords(line)
			if err != nil {
				return nil, fmt.Errorf("data.%s: %w", class, err)
			}
			for i, word := range words {
				tags := corpus.Tags{UPOS: strings.ToUpper(class)}
				if class == "noun" && strings.IndexFunc(word, unicode.IsUpper) == 0 {
					tags.UPOS = "PROPN"
				}
				// Lemmas are for inflected words. A second spelling would compete for the inflections of the first.
				if class == "adv" || tags.UPOS == "PROPN" || slices.Contains(words[:i], strings.TrimSuffix(word, "e")) {
					add(word, "", tags)
				} else {
					add(word, word, tags)
				}
			}
		}
		irregular, err := os.ReadFile(filepath.Join(dir, class+".exc"))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(irregular)) {
			fields := strings.Fields(line) // the form, and its lemmas
			if len(fields) < 2 {
				continue
			}
			for _, tag := range irregularTags(class, fields[0]) {
				add(fields[0], fields[1], corpus.Tags{XPOS: tag})
			}
		}
	}
	slices.SortFunc(entries, func(a, b corpus.Entry) int {
		return cmp.Or(cmp.Compare(a.Word, b.Word), cmp.Compare(a.UPOS, b.UPOS), cmp.Compare(a.XPOS, b.XPOS), cmp.Compare(a.Lemma, b.Lemma))
	})
	return slices.Compact(entries), nil
}

// writeWordNet writes WordNet as a word list for "hmmtag train --lexicon".
func writeWordNet(path string) error {
	entries, err := readWordNet(wordNetDir())
	if err != nil {
		return err
	}
	var list strings.Builder
	for _, e := range entries {
		list.WriteString(e.Word + "\t" + e.UPOS + e.XPOS + "\n")
	}
	return os.WriteFile(path, []byte(list.String()), 0o666)
}

// synsetWords returns the words of a line of a data file. The fourth field is
// their number, in hexadecimal, and each is followed by a field of its own.
func synsetWords(line string) (words []string, err error) {
	fields := strings.Fields(line)
	if strings.HasPrefix(line, " ") || len(fields) < 4 {
		return nil, nil // the licence
	}
	n, err := strconv.ParseUint(fields[3], 16, 8)
	if err != nil || len(fields) < 4+2*int(n) {
		return nil, fmt.Errorf("malformed synset %s", fields[0])
	}
	for i := range n {
		word, _, _ := strings.Cut(fields[4+2*i], "(") // an adjective's position
		words = append(words, word)
	}
	return words, nil
}

func irregularTags(class, word string) []string {
	switch {
	case class == "noun":
		return []string{"NNS"}
	case class == "verb" && strings.HasSuffix(word, "ing"):
		return []string{"VBG"}
	case class == "verb" && strings.HasSuffix(word, "s"):
		return []string{"VBZ"}
	case class == "verb":
		return []string{"VBD", "VBN"} // the list does not say which
	case strings.HasSuffix(word, "st"):
		return []string{"JJS"}
	}
	return []string{"JJR"}
}
