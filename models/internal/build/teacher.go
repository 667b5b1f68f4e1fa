package main

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"

	"github.com/hmmtag/hmmtag/corpus"
)

// teacherWords bounds the teacher's training time. A pretrained encoder needs
// far fewer words than a counted model does.
const teacherWords = 60_000

// writeForTeacher writes the first words of the treebanks, in the conventions
// that the model learns them in, so that the teacher's labels will agree with them.
func (r *recipe) writeForTeacher(from folders, dir string) error {
	sentences, err := r.readTreebanks(from.corpora)
	var text bytes.Buffer
	w := corpus.NewWriter(&text, corpus.WriteOptions{Format: corpus.CoNLLU})
	for i, words := 0, 0; i < len(sentences) && words < teacherWords && err == nil; i++ {
		words += len(sentences[i].Tokens)
		err = w.Write(&sentences[i])
	}
	if err = cmp.Or(err, w.Flush()); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, r.name+".conllu"), text.Bytes(), 0o666)
}
