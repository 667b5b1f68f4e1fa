package render

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// markup is a word, and a tag, that would change the page if it were not text.
const markup = `"><script>document.title='run'</script><img>`

// page returns the report on a system that confuses each of n tags with the
// next, and also takes a word of markup for a tag of markup.
func page(t *testing.T, n int) []byte {
	t.Helper()
	var gold, system []corpus.Sentence
	add := func(word, want, got string) {
		s := corpus.Sentence{File: "gold.conllu", Line: len(gold) + 1, Tokens: []corpus.Token{
			{Text: "see", Tags: corpus.Tags{XPOS: "T0"}},
			{Text: word, Tags: corpus.Tags{XPOS: want}},
		}}
		gold, system = append(gold, s), append(system, s.Clone())
		system[len(system)-1].Tokens[1].XPOS = got
	}
	add(markup, "NN", markup)
	for i := range n {
		add("word", fmt.Sprint("T", i), fmt.Sprint("T", i+1))
	}
	a, err := eval.Pair(gold, system)
	if err != nil {
		t.Fatal(err)
	}
	var b bytes.Buffer
	if err := HTML(&b, &Evaluation{Gold: markup, System: System{markup, eval.Score(a, nil, corpus.XPOS)}}); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestHTMLGrowsWithTheConfusions(t *testing.T) {
	if small, large := len(page(t, 400)), len(page(t, 4000)); large > 11*small {
		t.Errorf("400 tags take %d bytes, but 4,000 take %d", small, large)
	}
}

func browser(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("starts a browser")
	}
	for _, name := range []string{"chromium", "google-chrome", "chromium-browser"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path),
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
			chromedp.WSURLReadTimeout(time.Minute))
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox) // Chromium does not start as root without it
		}
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		t.Cleanup(cancel)
		ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
		t.Cleanup(cancel)
		ctx, cancel = chromedp.NewContext(ctx)
		t.Cleanup(cancel)
		return ctx
	}
	t.Skip("needs Chromium or Chrome on the PATH")
	return nil
}

func TestHTMLInBrowser(t *testing.T) {
	ctx, content := browser(t), page(t, 472)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }))
	defer server.Close()
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatal(err)
		}
	}
	ask := func(expression string) string {
		t.Helper()
		answer, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}

	do(chromedp.EmulateViewport(375, 700), chromedp.Navigate(server.URL))
	if strings.Contains(ask("document.body.innerText"), "gold.conllu:1") {
		t.Error("examples show before a cell is chosen")
	}
	if ask("document.documentElement.scrollWidth <= innerWidth") != "true" {
		t.Error("the page is wider than a phone")
	}
	do(chromedp.Click(chromedp.CSS(`.heat button[title^="NN tagged"]`)), chromedp.WaitVisible(chromedp.CSS(":popover-open")))
	if got, want := ask(`document.querySelector(":popover-open li").textContent`), "see "+markup+"  gold.conllu:1"; got != want {
		t.Errorf("the example is %q, want %q", got, want)
	}
	if n := ask(`document.querySelectorAll("script, img, link, [src]").length`); n != "0" {
		t.Errorf("the page has %s scripts or outside resources", n)
	}
}
