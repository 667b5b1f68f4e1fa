// Package cuttest holds what the tests of both tokenizers share.
package cuttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// Show cuts text, and joins its words with "·" and its sentences with " | ".
func Show(t corpus.Tokenizer, text string) string {
	var sentences []string
	for _, s := range new(corpus.Cutter).Cut(t, text) {
		var words []string
		for _, token := range s.Tokens {
			words = append(words, token.Text)
		}
		sentences = append(sentences, strings.Join(words, "·"))
	}
	return strings.Join(sentences, " | ")
}

// OneSentence is a tokenizer that takes each text for a single sentence.
type OneSentence struct{ corpus.Tokenizer }

// Sentences calls Words.
func (t OneSentence) Sentences(c *corpus.Cutter, text string) { t.Words(c, text) }

// CheckCover fails the test unless t's tokens cover, in order, all of text that
// is not white space. If spelled, each must also be the text at its offsets.
func CheckCover(tb testing.TB, t corpus.Tokenizer, text string, spelled bool) {
	tb.Helper()
	var last corpus.Token
	for _, s := range new(corpus.Cutter).Cut(t, text) {
		for _, token := range s.Tokens {
			if !spelled && token.Start == last.Start && token.End == last.End {
				continue
			}
			source := text[token.Start:token.End]
			if token.Start < last.End || strings.TrimFunc(text[last.End:token.Start], corpus.IsSpace) != "" {
				tb.Fatalf("text is lost or repeated between %+v and %+v", last, token)
			}
			if source != token.Text { // a hard wrap may cut a word of unspaced text
				source = strings.NewReplacer("\r\n", "", "\n", "").Replace(source)
			}
			if source == "" || strings.ContainsFunc(source, corpus.IsSpace) {
				tb.Fatalf("%+v is empty or holds white space", token)
			}
			if spelled && token.Text != source {
				tb.Fatalf("%q is rewritten as %q", source, token.Text)
			}
			last = token
		}
	}
	if rest := strings.TrimFunc(text[last.End:], corpus.IsSpace); rest != "" {
		tb.Fatalf("%q is lost at the end", rest)
	}
}

// Seeds returns awkward texts.
func Seeds() []string {
	return []string{
		"", " \n", "ééé ñññ bring the ladder", "O'Sullivan said 'stop' and I don't.", "ȺȺȺȺȺȺ's",
		"“We’re here.” It&rsquo;s (so) :).", "caf\xe9 \xff\xfe\xe2\x80 \xc2", "a\x00b\x1b[0m\x7f",
		"\u0301a \u200b \ufeffb\u00ad.\u200d", "👨\u200d👩\u200d👧🇫🇷🇩🇪1\ufe0f\u20e3", "a\u2028b\u00a0c\fd\r\re",
		"http://a.b/(c)), x...@y.z /a/b.", "他说：“好。”我们走。ที่นี่", "Du pain des amis, cannot'd've's's's.",
		"我们喜\r\n欢20\n04年\n第5\n", "&quot;a&nbsp;b&amp &#0; &#x4e2d; C++;", "Title\n* a;\n1) b\nDear Jo,\n\"Go!\" Al said.",
	}
}

// Hostile returns, by name, texts of about n bytes that make some tokenizers
// take quadratic time.
func Hostile(n int) map[string]string {
	texts := map[string]string{"word and marks": "word" + strings.Repeat("!", n)}
	for _, unit := range []string{
		"a", "4.1.", "a-", "a'", "a.B", "(", ")", ". ", "?!", "/a", "a@", "http://", "a1", ":)", "its ",
		"word ", " ", "\u0301", "\u200d😀", "中", "。", "中\n", "A\n", "* a b\n", "&#39;", "&", `?" A `, "\xff",
	} {
		texts[unit] = strings.Repeat(unit, n/len(unit))
	}
	return texts
}

// Treebank reads one part of a treebank, or skips the test.
func Treebank(tb testing.TB, name, part string) []corpus.Sentence {
	tb.Helper()
	dir := os.Getenv("HMMTAG_CORPORA")
	if dir == "" {
		tb.Skip("HMMTAG_CORPORA does not name a folder of treebanks")
	}
	paths, err := filepath.Glob(filepath.Join(dir, name, "*"+part+".conllu"))
	if err != nil || len(paths) != 1 {
		tb.Fatalf("want one %s file of %s under %s, found %v: %v", part, name, dir, paths, err)
	}
	sentences, err := corpus.ReadFile(paths[0])
	if err != nil {
		tb.Fatal(err)
	}
	return sentences
}

// Score returns t's F1 for the words and the sentences of text, in percent.
func Score(tb testing.TB, t corpus.Tokenizer, text string, gold []corpus.Sentence) (words, sentences float64) {
	tb.Helper()
	a, err := eval.Align(gold, new(corpus.Cutter).Cut(t, text))
	if err != nil {
		tb.Fatal(err)
	}
	return 100 * a.Words.F1(), 100 * a.Sentences.F1()
}

// CheckAccuracy fails the test if t, on the raw text of gold, has an F1 below
// the given percentages.
func CheckAccuracy(tb testing.TB, t corpus.Tokenizer, gold []corpus.Sentence, words, sentences float64) {
	tb.Helper()
	gotWords, gotSentences := Score(tb, t, eval.RawText(gold), gold)
	tb.Logf("words %.2f, sentences %.2f", gotWords, gotSentences)
	if gotWords < words || gotSentences < sentences {
		tb.Errorf("want at least %.2f and %.2f", words, sentences)
	}
}

// BenchmarkHostile times t on a megabyte of each hostile text.
func BenchmarkHostile(b *testing.B, t corpus.Tokenizer) {
	for name, text := range Hostile(1 << 20) {
		b.Run(name, func(b *testing.B) { Benchmark(b, t, text) })
	}
}

// Benchmark times t on text.
func Benchmark(b *testing.B, t corpus.Tokenizer, text string) {
	var c corpus.Cutter
	words := 0
	for _, s := range c.Cut(t, text) {
		words += len(s.Tokens)
	}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		c.Cut(t, text)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*max(words, 1)), "ns/word")
}
