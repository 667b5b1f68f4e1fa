package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// Trellis writes the trellis of each sentence as a table, with the lemmas and
// features of the tagged sentences beside the best path.
func Trellis(w io.Writer, sentences [][]tagger.Column, tagged []corpus.Sentence) error {
	header := []string{"Word", "", "Tags", "Emission", "Transition", "Posterior"}
	rows := [][]string{header}
	for i, columns := range sentences {
		if i > 0 {
			rows = append(rows, nil)
		}
		for j, column := range columns {
			word := shorten(column.Word, longestWord)
			if column.Unknown {
				word += " (unknown)"
			}
			mark, lemma, feats := "*", shorten(tagged[i].Tokens[j].Lemma, longestWord), tagged[i].Tokens[j].Feats
			if lemma+feats != "" {
				rows[0] = append(header, "Lemma", "Features")
			}
			for _, c := range ranked(column) {
				rows = append(rows, []string{word, mark, label(c), weight(c.Emission), weight(c.Transition), percent(c.Posterior) + "%", lemma, feats})
				word, mark, lemma, feats = "", "", "", ""
			}
		}
	}
	var b strings.Builder
	writeTable(&b, "lllrrrl", rows)
	_, err := io.WriteString(w, b.String())
	return err
}

// ranked returns the candidate on the best path, then the rest by posterior.
func ranked(column tagger.Column) []tagger.Candidate {
	rest := slices.Delete(slices.Clone(column.Candidates), column.Best, column.Best+1)
	slices.SortStableFunc(rest, func(a, b tagger.Candidate) int { return cmp.Compare(b.Posterior, a.Posterior) })
	return slices.Insert(rest, 0, column.Candidates[column.Best])
}

func label(c tagger.Candidate) string {
	return strings.Join(strings.Fields(c.UPOS+" "+c.XPOS), " ")
}

func weight(w float64) string {
	switch {
	case w == 0 || w >= 9.95:
		return fmt.Sprintf("%.0f", w)
	case w < 0.001:
		return fmt.Sprintf("%.1e", w)
	default:
		return fmt.Sprintf("%#.2g", w)
	}
}
