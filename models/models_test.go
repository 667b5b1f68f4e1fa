package models

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachNameLoadsItsLanguage(t *testing.T) {
	for _, b := range Builtins() {
		m, err := Load(b.Name)
		if err != nil || !strings.HasPrefix(m.Info().About, b.Language+", under CC BY-SA") {
			t.Errorf("%s is not the %s model (%v)", b.Name, b.Language, err)
		}
	}
	if _, err := Load("xx"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "en, zh") {
		t.Errorf("an unknown name gives %v", err)
	}
}

func TestEnglishLinksNoOtherModel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "english")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", path, "./testdata/english").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	program, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range Builtins() {
		names, _ := filepath.Glob(filepath.Join(b.Name, b.Name+".model*"))
		file, err := os.ReadFile(names[0])
		if err != nil {
			t.Fatal(err)
		}
		if linked := bytes.Contains(program, file); linked != (b.Name == "en") {
			t.Errorf("%s is linked: %v", b.Name, linked)
		}
	}
}
