package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/models"
)

func TestEveryModelIsCredited(t *testing.T) {
	page, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	readme := strings.Join(strings.Fields(string(page)), " ")
	if !slices.EqualFunc(recipes, models.Builtins(), func(r recipe, b models.Builtin) bool { return r.name == b.Name }) {
		t.Error("the recipes are not those of the built-in models")
	}
	for _, r := range recipes {
		if !strings.Contains(readme, r.notice) {
			t.Errorf("README.md lacks the notice %q", r.notice)
		}
		for _, s := range r.sources {
			if !strings.Contains(readme, s.name) || !strings.Contains(readme, s.credit) {
				t.Errorf("README.md does not credit %s to %s", s.name, s.credit)
			}
		}
	}
}

func TestLabelledTextIsLearnedAndCredited(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		_ = os.Mkdir(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("train.conllu", "1\tHund\t_\tNOUN\t_\t_\t_\t_\t_\t_\n2\tlief\t_\tVERB\t_\t_\t_\t_\t_\t_\n\n")
	write("de/tales.conllu", strings.Repeat("1\tbellt\t_\tVERB\t_\t_\t_\t_\t_\t_\n\n", 20))
	r, from := recipe{name: "de", treebanks: []string{"train.conllu"}}, folders{corpora: dir, labelled: dir}
	if _, err := r.train(from); err == nil {
		t.Error("text without credits is accepted")
	}
	write("de/CREDITS", "- Tales, model-labelled\n")
	m, err := r.train(from)
	if err != nil {
		t.Fatal(err)
	}
	if len(m.Lookup("bellt")) == 0 || !strings.HasSuffix(m.Info().About, "- Tales, model-labelled") {
		t.Errorf("got %+v", m.Info())
	}
}
