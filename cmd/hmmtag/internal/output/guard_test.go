package output

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
)

// replaces writes text over a file that holds old, and reports whether it could.
func replaces(t *testing.T, kind Kind, old, text string, args ...string) bool {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	if err := os.WriteFile(path, []byte(old), 0o600); err != nil {
		t.Fatal(err)
	}
	set := flag.NewFlagSet("", flag.PanicOnError)
	set.Bool("force", false, "")
	_ = set.Parse(args)
	f, err := NewGuard(cli.NewContext(nil, set, nil), nil).File(path, kind)
	if err == nil {
		err = f.Fill(func(w io.Writer) error { _, err := io.WriteString(w, text); return err })
	}
	want := text
	if err != nil {
		want = old
	}
	got, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(dir); string(got) != want || len(left) != 1 {
		t.Errorf("after the error %v the file holds %.40q, and the folder %v", err, got, left)
	}
	return err == nil
}

const treebank = "# text = Dogs bark\n1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\tVBP\t_\t0\troot\t_\t_\n\n"

var tagged = Tagged([]corpus.Tags{{UPOS: "NOUN", XPOS: "NNS"}})

func TestTagReplacesItsOwnOutput(t *testing.T) {
	for _, old := range []string{
		"",
		"Dogs/NOUN bark/VERB\n",
		"0.9\tDogs_NNS bark_VERB\n0.1\tDogs_NNS bark_NNS\n\n",
		"<s>\nDogs\tNNS\t0.9\n</s>\n",
		strings.Repeat("Dogs\tNOUN\nbark\tVERB\n\n", 9000),
		`[["Dogs"],["NOUN"],["NNS"],[null],[null],[0],[4]]` + "\n",
		"sentence,word,upos\n1,Dogs,NOUN\n1,\",\",PUNCT\n",
		`{"id":1,"sentences":[{"tokens":[{"text":"Dogs","upos":"NOUN"}]}]}` + "\n",
		"# text = Dogs\n1\tDogs\t_\tNOUN\tNNS\t_\t_\t_\t_\tTokenRange=0:4\n\n",
	} {
		if !replaces(t, tagged, old, "Birds/NOUN sing/VERB\n") {
			t.Errorf("%.60q is not replaced", old)
		}
	}
}

func TestOtherFilesNeedForce(t *testing.T) {
	for _, old := range []string{
		"Dogs bark and/or bite.\n", "TCP/IP and/or\nI/O\n", "/usr/bin\n/usr/lib\n", "id\ttext\nd1\tDogs bark.\n", "1\ti\n2\twant\n",
		"id,stars\n1,5\n", `{"text":"Dogs bark."}`, "<!doctype html>\n<title>Home</title>\n", "<svg >\n", "\x1f\x8b?",
		treebank, "1\tDogs\t_\tNOUN\t_\t_\t_\t_\t_\t_\n\n",
	} {
		for _, kind := range []Kind{tagged, Model, HMM, Report, Mistakes, Trellis} {
			if replaces(t, kind, old, "Birds/NOUN sing/VERB\n") || replaces(t, kind, old, "") {
				t.Errorf("%q is taken for %s", old, kind.name)
			}
		}
		if !replaces(t, tagged, old, "Birds/NOUN sing/VERB\n", "--force") {
			t.Errorf("--force does not replace %q", old)
		}
	}
}

func TestTheSameTextMayBeTaggedAgain(t *testing.T) {
	for _, n := range []int{1, 3000} {
		old := strings.Repeat(treebank, n)
		if !replaces(t, tagged, old, strings.ReplaceAll(old, "NOUN", "PROPN")) {
			t.Errorf("%d sentences cannot be given other tags", n)
		}
		if replaces(t, tagged, old, strings.ReplaceAll(old, "Dogs", "Cats")) {
			t.Errorf("%d sentences of another treebank replace them", n)
		}
		if lemmas := strings.Repeat("Dogs\tdog\nbark\tbark\n\n", 2*n); !replaces(t, tagged, lemmas, lemmas) {
			t.Errorf("%d sentences without tags cannot be written twice", n)
		}
	}
}
