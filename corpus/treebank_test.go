package corpus_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func treebanks(tb testing.TB, pattern string) []string {
	tb.Helper()
	dir := os.Getenv("HMMTAG_CORPORA")
	if dir == "" {
		tb.Skip("HMMTAG_CORPORA does not name a folder of treebanks")
	}
	paths, err := filepath.Glob(filepath.Join(dir, "*", pattern))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no %s under %s: %v", pattern, dir, err)
	}
	return paths
}

// surface rebuilds the running text of a sentence.
func surface(s *corpus.Sentence) string {
	var text strings.Builder
	multiwords := s.Multiwords
	for i := 0; i < len(s.Tokens); i++ {
		word := s.Tokens[i].Text
		if len(multiwords) > 0 && multiwords[0].First == i {
			word, i, multiwords = multiwords[0].Text, multiwords[0].Last, multiwords[1:]
		}
		text.WriteString(word)
		if s.SpaceAfter(i) {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func TestTreebankTokensSpellTheirText(t *testing.T) {
	oneSpace := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	for _, path := range treebanks(t, "*dev.conllu") {
		sentences, err := corpus.ReadFile(path)
		if err != nil || len(sentences) == 0 {
			t.Fatal(path, err)
		}
		for _, s := range sentences {
			if got := surface(&s); oneSpace(got) != oneSpace(s.Text) {
				t.Fatalf("%s:%d: tokens spell %q, want %q", s.File, s.Line, got, s.Text)
			}
		}
	}
}

func TestTaggingATreebankChangesOnlyItsTags(t *testing.T) {
	both := corpus.WriteOptions{Format: corpus.CoNLLU, Tagsets: []corpus.Tagset{corpus.UPOS, corpus.XPOS}}
	for _, path := range treebanks(t, "*dev.conllu") {
		text := readText(t, path)
		var want strings.Builder
		for line := range strings.Lines(text) {
			if fields := strings.Split(line, "\t"); len(fields) == 10 && !strings.ContainsAny(fields[0], "#-.") {
				fields[3], fields[4] = "X", "xx"
				line = strings.Join(fields, "\t")
			}
			want.WriteString(line)
		}
		if got, err := convert(strings.NewReader(text), corpus.ReadOptions{}, both, tagAll); got != want.String() {
			t.Errorf("%s differs (%v)", path, err)
		}
	}
}

func readText(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func perWord(b *testing.B, words int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*words), "ns/word")
}

func BenchmarkReadCoNLLU(b *testing.B) {
	text, words := readText(b, treebanks(b, "en_ewt*dev.conllu")[0]), 0
	for b.Loop() {
		r := corpus.NewReader(strings.NewReader(text), corpus.ReadOptions{Format: corpus.CoNLLU, ReuseSentence: true})
		for _, err := r.Read(); err == nil; _, err = r.Read() {
			words = r.Stats().Words
		}
	}
	perWord(b, words)
}

func BenchmarkWrite(b *testing.B) {
	var text strings.Builder
	for _, s := range mustRead(b, readText(b, treebanks(b, "en_ewt*dev.conllu")[0]), corpus.ReadOptions{})[:300] {
		text.WriteString(s.Text + "\n\n")
	}
	sentences, words := mustRead(b, text.String(), corpus.ReadOptions{Format: corpus.Text}), 0
	for i := range sentences {
		tagAll(&sentences[i])
		words += len(sentences[i].Tokens)
	}
	for _, format := range []corpus.Format{corpus.Slash, corpus.Vertical, corpus.CSV, corpus.CoNLLU, corpus.JSONL} {
		b.Run(format.String(), func(b *testing.B) {
			e, _ := corpus.NewEncoder(corpus.WriteOptions{Format: format})
			var buf []byte
			var place corpus.Place
			for b.Loop() {
				for i := range sentences {
					buf, _ = e.Append(buf[:0], &sentences[i], &place)
				}
			}
			perWord(b, words)
		})
	}
}
