package tagcmd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
)

// tagNamed runs the tag command on a file in dir. It does so in this process,
// where the race detector sees it.
func tagNamed(dir, name, text string, args ...string) (string, error) {
	in, out := filepath.Join(dir, name), filepath.Join(dir, "out")
	if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
		return "", err
	}
	app := &cli.App{Commands: []*cli.Command{Command()}}
	if err := flags.Run(context.Background(), app, append([]string{"tag", in, "-o", out, "--force"}, args...)); err != nil {
		return "", err
	}
	result, err := os.ReadFile(out)
	return strings.TrimPrefix(string(result), "\ufeff"), err
}

func tagFile(t *testing.T, text string, args ...string) (string, error) {
	t.Helper()
	return tagNamed(t.TempDir(), "in.txt", text, args...)
}

func manySentences(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "The café sold %d snorfle%c pies, didn't it? ", i, 'a'+i%26)
		if i%7 == 0 && i < n/2 { // the second half is one long paragraph
			text.WriteString("\n\n")
		}
	}
	return text.String()
}

func TestWorkersDoNotChangeTheOutput(t *testing.T) {
	const sentences = 3000
	var first string
	for _, workers := range []string{"1", "2", "7"} {
		got, err := tagFile(t, manySentences(sentences), "--to", "conllu", "--confidence", "--workers", workers)
		if err != nil {
			t.Fatal(err)
		}
		if first == "" {
			first = got
		}
		if got != first {
			t.Errorf("%s workers differ from one", workers)
		}
	}
	for i := range sentences {
		_, rest, found := strings.Cut(first, fmt.Sprintf("# sent_id = %d\n# text = The café sold %d ", i+1, i))
		if first = rest; !found {
			t.Fatalf("sentence %d is missing or out of order", i+1)
		}
	}
}

func TestEarlierSentencesDoNotChangeTheTags(t *testing.T) {
	const sentence = "The snorflea can fish, and Time flies."
	alone, err := tagFile(t, sentence)
	if err != nil {
		t.Fatal(err)
	}
	after, err := tagFile(t, manySentences(300)+"\n\n"+sentence, "--workers", "3")
	if err != nil || !strings.HasSuffix(after, "\n"+alone) {
		t.Errorf("alone it is %q; after others, the output ends %q (%v)", alone, after[max(len(after)-len(alone), 0):], err)
	}
}

func TestFirstFaultIsTheOneReported(t *testing.T) {
	good := strings.Repeat("Dogs bark.\n", 5000)
	_, err := tagFile(t, good+"\xff\n"+strings.Repeat("\xfe\n", 50000), "--from", "lines", "--workers", "5")
	if err == nil || !strings.Contains(err.Error(), "in.txt:5001: invalid bytes for UTF-8 (0xFF") {
		t.Errorf("got %v", err)
	}
}

func TestMarkupDoesNotChangeTheTags(t *testing.T) {
	const text = "I really can't go (AT&T said so). See the café!\n\nA heading\n\nIt's unreal.\n"
	const body = "<p>I <em>really</em> can't go (<a href='x'>AT&amp;T</a> said so).\nSee the <b>café</b>!</p><h2>A heading</h2><p>It's <i>un</i>real.</p>"
	dir := t.TempDir()
	want, err := tagNamed(dir, "a.txt", text, "--to", "csv")
	if err != nil {
		t.Fatal(err)
	}
	for name, source := range map[string]string{
		"a.html": body, "a.xml": "<doc>" + body + "</doc>",
		"a.md": "I *really* can't go ([AT&amp;T](x) said so).\nSee the **café**!\n\n## A heading\n\nIt's *un*real.\n",
	} {
		if got, err := tagNamed(dir, name, source, "--to", "csv"); got != want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, want)
		}
	}
}
