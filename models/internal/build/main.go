// Build makes the built-in models, or those that its arguments name, and writes
// each to NAME/NAME.model. models/README.md says where it finds their sources.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	dir := flag.String("o", ".", "write the models below `folder`")
	wordList := flag.String("lexicon", "", "write WordNet as a word list to `file`, and no model")
	common := flag.String("common", "", "write the common words of each language to `file`, and no model")
	flag.Parse()
	var err error
	switch {
	case *wordList != "":
		err = writeWordNet(*wordList)
	case *common != "":
		err = writeCommonWords(*common, foldersFromEnvironment())
	default:
		err = build(*dir, flag.Args())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func build(dir string, names []string) error {
	for _, name := range names {
		if findRecipe(name) == nil {
			return fmt.Errorf("no built-in model is named %q", name)
		}
	}
	from := foldersFromEnvironment()
	if from.corpora == "" {
		return errors.New("set HMMTAG_CORPORA to the folder of treebanks; see models/README.md")
	}
	for _, r := range recipes {
		if len(names) > 0 && !slices.Contains(names, r.name) {
			continue
		}
		m, err := r.train(from)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		if err := os.MkdirAll(filepath.Join(dir, r.name), 0o777); err != nil {
			return err
		}
		if err := m.Save(filepath.Join(dir, r.name, r.name+".model")); err != nil {
			return err
		}
	}
	return nil
}

func findRecipe(name string) *recipe {
	for i := range recipes {
		if recipes[i].name == name {
			return &recipes[i]
		}
	}
	return nil
}
