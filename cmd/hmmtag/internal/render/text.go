package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// longestWord is the most characters shown of a word in a table or a picture.
const longestWord = 40

// FitScreen asks for as many confusions as leave a terminal of 24 lines room
// for the command and the next prompt.
const FitScreen = -1

// TextOptions says what to show below the headline figures.
type TextOptions struct {
	Confusions int  // for each field, or FitScreen
	Tags       bool // precision, recall and F1 of each tag
}

// Text writes an evaluation for a terminal.
func Text(w io.Writer, e *Evaluation, o TextOptions) error {
	var b strings.Builder
	for _, line := range e.heading() {
		b.WriteString(console.Printable(line) + "\n")
	}
	b.WriteString("\n")
	writeTable(&b, "lr", e.summary())
	if lines := e.differences(); lines != nil {
		b.WriteString("\n" + strings.Join(lines, "\n") + "\n")
	}

	if o.Confusions == FitScreen {
		const screen, header = 22, 2
		o.Confusions = max(0, screen-header-strings.Count(b.String(), "\n")) / len(e.columns())
	}
	confusions := [][]string{{"Confused", "Gold", "Predicted", "Count", "Words"}}
	for _, c := range e.columns() {
		for _, x := range c.Confusions[:min(o.Confusions, len(c.Confusions))] {
			shownGold, shownPredicted := x.Gold, x.Predicted
			if c.Field == eval.Feats {
				shownGold, shownPredicted = featuresNotIn(x.Gold, x.Predicted), featuresNotIn(x.Predicted, x.Gold)
			}
			confusions = append(confusions, []string{c.Title, shownGold, shownPredicted, thousands(x.Count), someOf(x.Words)})
		}
	}
	if len(confusions) > 1 {
		b.WriteString("\n")
		writeTable(&b, "lllrl", confusions)
	}

	for _, c := range e.columns() {
		if o.Tags && len(c.Tags) > 0 {
			rows := [][]string{{c.Title, "Gold", "Predicted", "Precision", "Recall", "F1"}}
			for _, t := range c.Tags {
				rows = append(rows, []string{
					t.Tag, thousands(t.Gold), thousands(t.Predicted), percent(t.Precision), percent(t.Recall), percent(t.F1),
				})
			}
			b.WriteString("\n")
			writeTable(&b, "lr", rows)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// featuresNotIn returns the features of one set that the other lacks, or "_".
func featuresNotIn(set, other string) string {
	others := strings.Split(other, "|")
	return cmp.Or(strings.Join(slices.DeleteFunc(strings.Split(set, "|"), func(f string) bool { return slices.Contains(others, f) }), "|"), "_")
}

// someOf returns as many whole words as fit in a cell.
func someOf(words []string) string {
	cell := shorten(words[0], longestWord)
	for _, word := range words[1:] {
		if uniseg.StringWidth(cell+word) < longestWord {
			cell += " " + word
		}
	}
	return cell
}

// Mistakes lists every mistake in the order of the text, a line each, in the
// form that editors take from compilers.
func Mistakes(w io.Writer, e *Evaluation) error {
	type line struct {
		sentence, word int
		text           string
	}
	var lines []line
	for _, c := range e.columns() {
		for _, m := range c.Mistakes {
			context := strings.TrimSpace(m.Before + " [" + m.Text + "] " + m.After)
			text := fmt.Sprintf("%s: %s %s -> %s: %s", m.Place, c.Title, m.Gold, cmp.Or(m.Predicted, "(cut differently)"), context)
			lines = append(lines, line{m.Sentence, m.Word, text})
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Or(a.sentence-b.sentence, a.word-b.word) })
	out := bufio.NewWriter(w)
	for _, l := range lines {
		out.WriteString(console.Printable(l.text) + "\n")
	}
	return out.Flush()
}
