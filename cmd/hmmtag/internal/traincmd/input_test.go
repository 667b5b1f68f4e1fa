package traincmd

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"

	"golang.org/x/text/encoding/unicode"
)

// trainedOn returns the model file that train makes of a corpus.
func trainedOn(t *testing.T, text string) ([]byte, error) {
	t.Helper()
	dir := t.TempDir()
	in, out := filepath.Join(dir, "corpus.txt"), filepath.Join(dir, "model")
	if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := flags.Run(t.Context(), &cli.App{Commands: []*cli.Command{Command()}}, []string{"train", "-o", out, in}); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

func TestCorpusTrainsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "The\tDET\ncafé\tNOUN\n\nIt\tPRON\nshut\tVERB\n\n"
	want, err := trainedOn(t, clean)
	if err != nil {
		t.Fatal(err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		strings.ReplaceAll(clean, "\n", "\r\n"), "\ufeff" + clean, utf16,
		strings.ReplaceAll(clean, "\n\n", "\n\n\n"), strings.TrimSpace(clean),
	} {
		if got, err := trainedOn(t, text); !bytes.Equal(got, want) {
			t.Errorf("%q gives another model (%v)", text, err)
		}
	}
}

func TestOddCorporaTrain(t *testing.T) {
	for _, text := range []string{
		"See/VERB http://example.org/" + strings.Repeat("a/", 250) + "/X\n",
		"The/DET dog/NOUN barks/VERB",
		strings.Repeat("a\tDET\ndog\tNOUN\n", 100_000),
	} {
		if _, err := trainedOn(t, text); err != nil {
			t.Errorf("%.30q: %v", text, err)
		}
	}
}

func TestMissingTagStopsTraining(t *testing.T) {
	for _, text := range []string{"The/DET dog/NOUN\nA/DET cat sat/VERB\n", "A\tDET\ncat\nsat\tVERB\n"} {
		if _, err := trainedOn(t, text); err == nil || !strings.Contains(err.Error(), `corpus.txt:2: the word "cat" has no tag`) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
