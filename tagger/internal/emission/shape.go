package emission

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/hmmtag/hmmtag/tagger/internal/word"
)

// emphasis is how often a shape owes nothing to the word, as in "SHE did".
const emphasis = 0.1

// ShapePriors returns P(variant | setting, state) for each shape and state. It
// backs off to P(variant | setting), by Witten-Bell with the constant k.
func ShapePriors(c *counts.Counts, k float64) []float32 {
	var bySetting, byState hmm.Tally
	for _, row := range c.Emissions.Rows() {
		_, state := counts.Split(row.Context)
		for _, cell := range row.Cells {
			s := word.Shape(cell.Outcome)
			bySetting.Add(uint64(s.Setting()), uint16(s.Variant()), cell.Count)
			byState.Add(counts.Context(int(s.Setting()), state), uint16(s.Variant()), cell.Count)
		}
	}
	pooled, own, states := counts.ByContext(&bySetting), counts.ByContext(&byState), len(c.Labels.List)
	priors := slices.Repeat([]float32{1}, int(word.NumShapes)*states)
	for setting := word.Inside; setting < word.Shapeless; setting += word.NumVariants {
		for state := range states {
			p := counts.Uniform(int(word.NumVariants))
			pooled[uint64(setting)].Smooth(p, 1)
			own[counts.Context(int(setting), uint16(state))].Smooth(p, k)
			for variant := range p {
				priors[(int(setting)+variant)*states+state] = float32(p[variant])
			}
		}
	}
	return priors
}

// shapeProbability returns P(variant | setting, word, state). An entry that was
// seen N times in the setting, in T variants and n times in this one, has
//
//	(1 - emphasis) × (n + T × prior) / (N + T) + emphasis × prior
func shapeProbability(seen []vocab.ShapeCount, shape word.Shape, prior float32) float32 {
	var n, total, types float32
	for _, s := range seen {
		if s.Shape().Setting() == shape.Setting() {
			total += s.Count()
			types += min(s.Count(), 1)
			if s.Shape() == shape {
				n = s.Count()
			}
		}
	}
	if total == 0 {
		return prior
	}
	types = max(types, 1)
	return (1-emphasis)*(n+types*prior)/(total+types) + emphasis*prior
}

var properNoun, symbol, punctuation = []corpus.Tags{{UPOS: "PROPN"}}, []corpus.Tags{{UPOS: "SYM"}}, []corpus.Tags{{UPOS: "PUNCT"}}

// byCharacters returns the tag that an unknown word's characters decide, or nil.
// The guesser cannot learn these: a corpus may have no mention such as @ana and
// few kinds of emoji or quote, and a Chinese one has no ASCII comma.
func byCharacters(folded string) []corpus.Tags {
	if name, ok := strings.CutPrefix(folded, "@"); ok && strings.ContainsFunc(name, unicode.IsLetter) && !strings.Contains(name, ".") {
		return properNoun
	}
	if first, _ := utf8.DecodeRuneInString(folded); unicode.Is(unicode.So, first) && !strings.ContainsFunc(folded, unicode.IsLetter) {
		return symbol
	}
	if len(folded) == 1 && strings.ContainsAny(folded, `:"()[]`) {
		return punctuation
	}
	for _, r := range folded {
		// Of the marks in ASCII, many are symbols or make emoticons.
		if r < utf8.RuneSelf && !strings.ContainsRune("_,.!?;", r) || !unicode.IsPunct(r) {
			return nil
		}
	}
	return punctuation
}
