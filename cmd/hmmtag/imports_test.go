package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// TestImports holds the layers: cmd -> models -> tagger -> hmm, corpus.
func TestImports(t *testing.T) {
	const (
		module = "github.com/hmmtag/hmmtag/"
		prose  = "github.com/jdkato/prose"
	)
	onlyForCommand := []string{"cmd", "github.com/urfave/cli", "github.com/schollz/progressbar", "html/template"}
	// What each folder must not link, even indirectly. The first match counts.
	rules := []struct {
		folder string
		banned []string
	}{
		{"hmm", []string{"corpus", "tagger", "models", prose}},
		{"corpus", []string{"hmm", "tagger", "models", prose}},
		{"tagger/tokenize/prose", []string{"models"}},
		{"tagger", []string{"models", prose}},
		{"models", []string{prose}},
	}
	within := func(pkg, folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") }

	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		fields := strings.Fields(line)
		pkg, deps := fields[0], fields[1:]
		if within(pkg, "cmd") {
			continue
		}
		var banned []string
		for _, rule := range rules {
			if banned == nil && within(pkg, rule.folder) {
				banned = slices.Concat(rule.banned, onlyForCommand)
			}
		}
		if banned == nil {
			t.Errorf("%s is in no layer", pkg)
		}
		for _, folder := range banned {
			if slices.ContainsFunc(deps, func(dep string) bool { return within(dep, folder) }) {
				t.Errorf("%s links %s", pkg, folder)
			}
		}
	}
}
