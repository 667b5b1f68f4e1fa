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
