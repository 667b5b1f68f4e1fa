package guesser

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// inflections says how a language makes one word from another.
type inflections struct {
	Endings []string // that are added, as "s" and "ing" are in English
	Tails   []string // letters that give way to an ending, as in "make" and "making", or "city" and "cities"
}

const maxEndings, maxTails = 8, 2

// findInflections returns the commonest ways in which the words of v are related.
func findInflections(v *vocab.Vocabulary) inflections {
	tailsOf := map[string][]string{} // the letters that make a word of each stem
	for w := range v.Len() {
		if text := v.Spelling(w); v.Seen(w) {
			_, size := utf8.DecodeLastRune(text)
			stem := string(text[:len(text)-size])
			tailsOf[stem] = append(tailsOf[stem], string(text[len(stem):]))
		}
	}
	endings, tails := map[string]int{}, map[string]int{}
	for w := range v.Len() {
		text := v.Spelling(w)
		for k := len(text) - 1; v.Seen(w) && k > 0 && k >= len(text)-longestEnding; k-- {
			stem, ending := text[:k], text[k:]
			if !utf8.Valid(ending) || utf8.RuneCount(stem) <= shortestStem {
				continue
			}
			if v.Find(stem) != vocab.Unknown {
				endings[string(ending)]++
				continue
			}
			for _, tail := range tailsOf[string(stem)] {
				if !bytes.HasPrefix(ending, []byte(tail)) && len(ending) > len(tail) {
					tails[tail]++
				}
			}
		}
	}
	return inflections{commonest(endings, maxEndings), commonest(tails, maxTails)}
}

func commonest(counts map[string]int, n int) []string {
	sorted := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return sorted[:min(len(sorted), n)]
}
