package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
)

const typicalWords = 8

func infoCommand() *cli.Command {
	return &cli.Command{
		Name:  "info",
		Usage: "describe a model, or list the built-in ones",
		Description: `It shows a model's sources, its size, and its tags with typical words. Without
-m it describes the English model, and lists the others.

Example:
  hmmtag info -m french.model`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "model", Aliases: []string{"m"}, Value: flags.English, Usage: "describe `MODEL`: a file, or a built-in one such as en or zh"},
		},
		Action: runInfo,
	}
}

func runInfo(c *cli.Context) error {
	if c.NArg() > 0 {
		return flags.Usagef("name the model with -m")
	}
	m, err := models.Load(c.String("model"))
	if err != nil {
		return err
	}
	info := m.Info()
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if info.About != "" {
		for line := range strings.SplitSeq(info.About+"\n", "\n") {
			fmt.Fprintln(w, console.Printable(line))
		}
	}
	var sets []string
	for _, set := range m.Tagsets() {
		sets = append(sets, set.String())
	}
	lemmas := "no"
	if m.HasLemmas() {
		lemmas = "yes"
	}
	fmt.Fprintf(w, "Tagsets\t%s\nLemmas\t%s\nLabels\t%d\nKnown words\t%d\nLexicon words\t%d\nTrained on\t%d tagged and %d untagged words\n",
		strings.Join(sets, ", "), lemmas, len(m.Labels()), info.Known, info.Listed, info.Tagged, info.Untagged)
	for _, set := range m.Tagsets() {
		if set == corpus.Feats {
			continue
		}
		typical := m.TypicalWords(set, typicalWords)
		fmt.Fprintf(w, "\n%s\tTypical words\n", strings.ToUpper(set.String()))
		for _, tag := range slices.SortedFunc(maps.Keys(typical), compareTagNames) {
			fmt.Fprintf(w, "%s\t%s\n", console.Printable(tag), console.Printable(strings.Join(typical[tag], " ")))
		}
	}
	if !c.IsSet("model") {
		fmt.Fprint(w, "\nBuilt in\tLanguage\n")
		for _, b := range models.Builtins() {
			fmt.Fprintf(w, "-m %s\t%s\n", b.Name, b.Language)
		}
	}
	return w.Flush()
}

// compareTagNames sorts by name, but puts C2 before C10.
func compareTagNames(a, b string) int {
	stem := func(tag string) string { return strings.TrimRight(tag, "0123456789") }
	if stem(a) == stem(b) && len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}
