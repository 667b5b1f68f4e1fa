// Build makes the built-in models, or those that its arguments name, and writes
// each to the folder of its package. models/README.md says where it finds their sources.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zstd"
)

func main() {
	dir := flag.String("o", ".", "write the models below `folder`")
	wordList := flag.String("lexicon", "", "write WordNet as a word list to `file`, and no model")
	common := flag.String("common", "", "write the common words of each language to `file`, and no model")
	forTeacher := flag.Bool("teacher", false, "write what the teacher trains on to NAME.conllu, and no model")
	flag.Parse()
	var err error
	switch {
	case *wordList != "":
		err = writeWordNet(*wordList)
	case *common != "":
		err = writeCommonWords(*common, foldersFromEnvironment())
	case *forTeacher:
		err = build(*dir, flag.Args(), (*recipe).writeForTeacher)
	default:
		err = build(*dir, flag.Args(), (*recipe).writeModel)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func build(dir string, names []string, write func(r *recipe, from folders, dir string) error) error {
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
		if err := write(&r, from, dir); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return nil
}

func (r *recipe) writeModel(from folders, dir string) error {
	m, err := r.train(from)
	if err = cmp.Or(err, os.MkdirAll(filepath.Join(dir, r.name), 0o777)); err != nil {
		return err
	}
	path := filepath.Join(dir, r.name, r.name+".model")
	if r.name == english.name { // it is used where it lies, for the quickest start
		return m.Save(path)
	}
	data, err := m.MarshalBinary()
	if err != nil {
		return err
	}
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression)) // the option is valid
	return os.WriteFile(path+".zst", encoder.EncodeAll(data, nil), 0o666)
}

func findRecipe(name string) *recipe {
	for i := range recipes {
		if recipes[i].name == name {
			return &recipes[i]
		}
	}
	return nil
}
