package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	contextWords = 6  // on each side of a mistake
	longestWord  = 40 // characters shown of a word in a table or a picture
)

// FitScreen asks for as many confusions as leave a terminal of 24 lines room
// for the command and the next prompt.
const FitScreen = -1

// TextOptions says what to show below the headline figures.
type TextOptions struct {
	Confusions int  // for each tagset, or FitScreen
	Tags       bool // precision, recall and F1 of each tag
}

// Text writes an evaluation for a terminal.
func Text(w io.Writer, e *Evaluation, o TextOptions) error {
	var b strings.Builder
	b.WriteString(strings.Join(e.heading(), "\n") + "\n\n")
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
			confusions = append(confusions, []string{c.Title, x.Gold, x.Predicted, thousands(x.Count), someOf(x.Words)})
		}
	}
	if len(confusions) > 1 {
		b.WriteString("\n")
		writeTable(&b, "lllrl", confusions)
	}

	if o.Tags {
		for _, c := range e.columns() {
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
			before, after := m.Context(contextWords)
			context := strings.TrimSpace(before + " [" + m.Text + "] " + after)
			text := fmt.Sprintf("%s: %s %s -> %s: %s", m.Place(), c.Title, m.Gold, cmp.Or(m.Predicted, "(cut differently)"), context)
			lines = append(lines, line{m.Sentence, m.Word, text})
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Or(a.sentence-b.sentence, a.word-b.word) })
	out := bufio.NewWriter(w)
	for _, l := range lines {
		out.WriteString(printable(l.text) + "\n")
	}
	return out.Flush()
}
