package eval

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hmmtag/hmmtag/corpus"
)

// parse reads sentences split by " | ". A token is word/TAG, or a multiword
// such as du=de/ADP+le/DET. A "~" stands for a space within a word.
func parse(text string) []corpus.Sentence {
	var sentences []corpus.Sentence
	for line := range strings.SplitSeq(text, " | ") {
		var s corpus.Sentence
		for token := range strings.FieldsSeq(line) {
			whole, words, isMultiword := strings.Cut(strings.ReplaceAll(token, "~", " "), "=")
			if isMultiword {
				first := len(s.Tokens)
				s.Multiwords = append(s.Multiwords, corpus.Multiword{Text: whole, First: first, Last: first + strings.Count(words, "+")})
			} else {
				words = whole
			}
			for word := range strings.SplitSeq(words, "+") {
				form, tag, _ := strings.Cut(word, "/")
				s.Tokens = append(s.Tokens, corpus.Token{Text: form, Tags: corpus.Tags{UPOS: tag}})
			}
		}
		sentences = append(sentences, s)
	}
	return sentences
}

func TestAlign(t *testing.T) {
	for _, c := range []struct {
		name, gold, system             string
		tokens, words, sentences, tags Counts
	}{
		{"one wrong tag", "a/X b/Y", "a/X b/X",
			Counts{2, 2, 2}, Counts{2, 2, 2}, Counts{1, 1, 1}, Counts{2, 2, 1}},
		{"joined words", "well/A -/P worn/V rug/N", "well-worn/A rug/N",
			Counts{4, 2, 1}, Counts{4, 2, 1}, Counts{1, 1, 1}, Counts{4, 2, 1}},
		{"missed sentence end", "a/X | b/X | c/X", "a/X b/X | c/X",
			Counts{3, 3, 3}, Counts{3, 3, 3}, Counts{3, 2, 1}, Counts{3, 3, 3}},
		{"space in a word", "12~500/N €/S", "12/N 500/N €/S",
			Counts{2, 3, 1}, Counts{2, 3, 1}, Counts{1, 1, 1}, Counts{2, 3, 1}},
		{"multiword left whole", "du=de/A+le/D pain/N", "du/D pain/N",
			Counts{2, 2, 2}, Counts{3, 2, 1}, Counts{1, 1, 1}, Counts{3, 2, 1}},
		{"multiword in another case", "Du=De/A+le/D pain/N", "Du=de/A+le/P pain/N",
			Counts{2, 2, 2}, Counts{3, 3, 3}, Counts{1, 1, 1}, Counts{3, 3, 2}},
		{"multiword half right", "aux=à/A+les/D", "aux=à/A+le/D",
			Counts{1, 1, 1}, Counts{2, 2, 1}, Counts{1, 1, 1}, Counts{2, 2, 1}},
		{"clitic with no range", "I/P don't=do/V+n't/R", "I/P do/V n't/R",
			Counts{2, 3, 1}, Counts{3, 3, 3}, Counts{1, 1, 1}, Counts{3, 3, 3}},
		{"overlapping multiwords", "ab=a/X+b/X cd=c/X+d/X", "a/X bc=b/X+c/X d/Y",
			Counts{2, 3, 0}, Counts{4, 4, 4}, Counts{1, 1, 1}, Counts{4, 4, 3}},
		{"same form at another place", "a/X aa/X", "aa/X a/X",
			Counts{2, 2, 0}, Counts{2, 2, 0}, Counts{1, 1, 1}, Counts{2, 2, 0}},
		{"gold word with no tag", "a/X b", "a/X b/X",
			Counts{2, 2, 2}, Counts{2, 2, 2}, Counts{1, 1, 1}, Counts{1, 1, 1}},
	} {
		a, err := Align(parse(c.gold), parse(c.system))
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		got := [...]Counts{a.Tokens, a.Words, a.Sentences, a.Tags(corpus.UPOS)}
		if want := [...]Counts{c.tokens, c.words, c.sentences, c.tags}; got != want {
			t.Errorf("%s: tokens, words, sentences and tags are %v, want %v", c.name, got, want)
		}
	}
}

// drawCut cuts text at random, and returns the spans of its tokens too.
func drawCut(t *rapid.T, text string, multiwords bool) ([]corpus.Sentence, map[span]bool) {
	var tokens []string
	spans := map[span]bool{}
	for at := 0; at < len(text); {
		end := min(len(text), at+rapid.IntRange(1, 3).Draw(t, "length"))
		token := text[at:end] + "/X"
		if multiwords {
			token = text[at:end] + rapid.SampledFrom([]string{"/X", "=a/X+b/X", "=b/X+a/X+a/X"}).Draw(t, "words")
		}
		if end < len(text) && rapid.Bool().Draw(t, "sentence end") {
			token += " |"
		}
		tokens, spans[span{at, end}] = append(tokens, token), true
		at = end
	}
	return parse(strings.Join(tokens, " ")), spans
}

func TestAlignAgreesWithSpanSets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching("[ab]{1,20}").Draw(t, "text")
		multiwords := rapid.Bool().Draw(t, "multiwords")
		gold, goldSpans := drawCut(t, text, multiwords)
		system, systemSpans := drawCut(t, text, multiwords)
		want := Counts{Gold: len(goldSpans), System: len(systemSpans)}
		for s := range goldSpans {
			if systemSpans[s] {
				want.Right++
			}
		}
		a, err := Align(gold, system)
		if err != nil || a.Tokens != want || !multiwords && a.Words != want || a.Tags(corpus.UPOS) != a.Words {
			t.Fatalf("got %+v, %v; want %v", a, err, want)
		}
		self, err := Align(gold, gold)
		if err != nil || self.Words.F1() != 1 || self.Sentences.F1() != 1 || self.Tags(corpus.UPOS).F1() != 1 {
			t.Fatalf("gold against itself: %+v, %v", self, err)
		}
	})
}

func TestMismatch(t *testing.T) {
	for _, c := range []struct {
		gold, system string
		want         MismatchError
	}{
		{"a | the colour", "a the color", MismatchError{"sentence 2, word 2", "sentence 1, word 3", "colour", "color"}},
		{"a b c", "a b", MismatchError{"sentence 1, word 3", "sentence 1, word 2", "c", ""}},
		{"", "a", MismatchError{"the start", "sentence 1, word 1", "", "a"}},
	} {
		for _, align := range []func(_, _ []corpus.Sentence) (*Alignment, error){Pair, Align} {
			var got *MismatchError
			if _, err := align(parse(c.gold), parse(c.system)); !errors.As(err, &got) || *got != c.want {
				t.Errorf("%q against %q: got %v, want %v", c.gold, c.system, err, &c.want)
			}
		}
	}
}

func TestRawText(t *testing.T) {
	sentences := parse("Hi . | du=de+le pain | Bye .")
	sentences[0].Text, sentences[0].NewDoc = "Hi.", true
	sentences[2].Text, sentences[2].NewPar = "Bye.", true
	if got, want := RawText(sentences), "Hi. du pain\n\nBye."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	const document = "# newdoc\n1\t好\t_\tX\t_\t_\t_\t_\t_\tSpaceAfter=No\n2\t。\t_\tX\t_\t_\t_\t_\t_\tSpaceAfter=No\n\n"
	equal(t, "running text", RawText(read(t, corpus.CoNLLU, document+document)), "好。好。")
}
