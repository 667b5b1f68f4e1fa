package markup

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

type reader func(string) (*Document, error)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// checkOffsets fails unless each character is located, in order, at itself or at
// an escape that stands for it.
func checkOffsets(t rapid.TB, src string, d *Document) {
	t.Helper()
	l, lastFrom := d.Locator(), 0
	for at, r := range d.Text {
		if r == ' ' || r == '\n' {
			continue
		}
		from, to := l.Source(at, at+utf8.RuneLen(r))
		written := src[from:to]
		decoded := written[0] == '&' && strings.ContainsRune(html.UnescapeString(written), r)
		if from < lastFrom || written != string(r) && written != `\`+string(r) && !decoded {
			t.Fatalf("%q at %d of %q is located at %d, %q, in %q", r, at, d.Text, from, written, src)
		}
		lastFrom = from
	}
	for _, bad := range []string{"  ", " \n", "\n ", "\n\n\n", "\r", "\t"} {
		if strings.Contains("\n"+d.Text+"\n", bad) {
			t.Fatalf("%q gives %q, which has %q", src, d.Text, bad)
		}
	}
}

// checkTexts reads each source, and wants the text beside it, with | between blocks.
func checkTexts(t *testing.T, read reader, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		d, err := read(c[0])
		if err != nil {
			t.Errorf("%q: %v", c[0], err)
			continue
		}
		if got := strings.ReplaceAll(d.Text, "\n\n", "|"); got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
		checkOffsets(t, c[0], d)
	}
}

func fuzz(f *testing.F, read reader, cases [][2]string) {
	for _, c := range cases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, src string) {
		if !utf8.ValidString(src) {
			t.Skip()
		}
		d, err := read(src)
		if err == nil {
			checkOffsets(t, src, d)
		} else if e, ok := errors.AsType[*Error](err); !ok || e.Line < 1 || e.Line > 1+strings.Count(src, "\n") {
			t.Fatalf("%q: the error %q has no line of the source", src, err)
		}
	})
}

// A dialect is how one format writes paragraphs.
type dialect struct {
	read                reader
	document, paragraph string
	inline              []string
	spaces              []string
}

var dialects = map[string]dialect{
	"html": {
		HTML, "<!DOCTYPE html><style>p{}</style><body>%s", "<p class='a>b'>%s\n",
		[]string{"<em>%s</em>", `<a href="x?a&amp;b">%s</a>`, "<b><i>%s</i></b>", "<!-- no -->%s"},
		[]string{" ", "\n", " \r\n\t", "\n\n"},
	},
	"xml": {
		XML, "<?xml version='1.0'?>\n<book>\n%s</book>\n", "  <para n='1'>%s</para>\n",
		[]string{"<hi>%s</hi>", `<ref to="x">%s</ref>`, "<b><i>%s</i></b>", "<pb/>%s"},
		[]string{" ", "\n", " \r\n\t", "\n\n"},
	},
	"markdown": {
		Markdown, "---\ntitle: no\n---\n%s", "%s\n\n```\nno\n```\n",
		[]string{"[%s](x)", "[*%s*](x 'no')", "[**%s**](x)", "<b>%s</b>"},
		[]string{" ", "\n", "\r\n", "   "},
	},
}

// The same paragraphs come out of every format, however markup, entities and
// line breaks are sprinkled in, and each word is located where it was written.
func TestParagraphsSurviveMarkup(t *testing.T) {
	words := rapid.SampledFrom([]string{"the", "dog's", "naïve", "AT&T", "a<b", "1>0", "x😀y", "really,", "\"so\"", "is."})
	for name, d := range dialects {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			var body strings.Builder
			var paragraphs, written []string
			for _, p := range rapid.SliceOfN(rapid.SliceOfN(words, 1, 12), 1, 4).Draw(t, "paragraphs") {
				source := []string{"So"}
				written = append(written, "So")
				for _, word := range p {
					marked, inner := d.markUp(t, word)
					source = append(source, rapid.SampledFrom(d.spaces).Draw(t, "space"), marked)
					written = append(written, inner)
				}
				fmt.Fprintf(&body, d.paragraph, strings.Join(source, ""))
				paragraphs = append(paragraphs, "So "+strings.Join(p, " "))
			}
			src := fmt.Sprintf(d.document, body.String())
			doc, err := d.read(src)
			if want := strings.Join(paragraphs, "\n\n"); err != nil || doc.Text != want {
				t.Fatalf("%q gives %v, %v; want %q", src, doc, err, want)
			}
			l, fields, end := doc.Locator(), strings.Fields(doc.Text), len(doc.Text)
			for i, word := range slices.Backward(fields) { // backwards, since checkOffsets goes forwards
				start := strings.LastIndex(doc.Text[:end], word)
				if from, to := l.Source(start, start+len(word)); src[from:to] != written[i] {
					t.Fatalf("%q is located at %q, want %q", word, src[from:to], written[i])
				}
				end = start
			}
			checkOffsets(t, src, doc)
		}))
	}
}

// markUp writes a word, perhaps with inline markup around it or around its end.
// inner is the result from the word's first character to its last.
func (d dialect) markUp(t *rapid.T, word string) (marked, inner string) {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", "ï", "&#239;", "😀", "&#x1F600;").Replace
	if rapid.Bool().Draw(t, "plain") {
		return escape(word), escape(word)
	}
	before, after, _ := strings.Cut(rapid.SampledFrom(d.inline).Draw(t, "inline"), "%s")
	if rapid.Bool().Draw(t, "whole") {
		return before + escape(word) + after, escape(word)
	}
	inner = escape(word[:1]) + before + escape(word[1:])
	return inner + after, inner
}

func TestLimits(t *testing.T) {
	deep := func(s string) string { return strings.Repeat(s, 100*MaxDepth) }
	large := strings.Repeat("\x00", MaxSize+1)
	for i, c := range []struct {
		read reader
		src  string
		line int
		want error
	}{
		{HTML, "\n" + deep("<div>"), 2, errDeep},
		{XML, "\n" + deep("<a>"), 2, errDeep},
		{Markdown, "\n" + deep(">"), 2, errDeep},
		{Markdown, "\n" + deep("1. ") + "a", 2, errDeep},
		{Markdown, "\n" + deep("<div>"), 2, errDeep},
		{Markdown, "\n" + strings.Repeat("*a ", 2*MaxDepth) + strings.Repeat(" a*", 2*MaxDepth), 2, errDeep},
		{HTML, large, 0, errLarge},
		{XML, large, 0, errLarge},
		{Markdown, large, 0, errLarge},
	} {
		_, err := c.read(c.src)
		if e, ok := errors.AsType[*Error](err); !ok || !errors.Is(err, c.want) || e.Line != c.line {
			t.Errorf("case %d: got %v, want %v on line %d", i, err, c.want, c.line)
		}
	}
	full := strings.Repeat("<div>", MaxDepth) + "a" + strings.Repeat("</div>", MaxDepth)
	checkTexts(t, HTML, [][2]string{{full, "a"}, {deep("<font>") + "a", "a"}, {deep("<p><b><li><td>") + "a", "a"}})
	checkTexts(t, XML, [][2]string{{full, "a"}})
}

func BenchmarkRead(b *testing.B) {
	const sentence = "The quick brown fox, which was not\nso very quick, jumped %s the dog &amp; its friend. "
	for name, d := range dialects {
		paragraph := fmt.Sprintf(d.paragraph, strings.Repeat(fmt.Sprintf(sentence, fmt.Sprintf(d.inline[1], "over")), 4))
		src := fmt.Sprintf(d.document, strings.Repeat(paragraph, 2000))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				if _, err := d.read(src); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestManualHasNoMarkupLeft(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	if len(pages) == 0 {
		t.Fatal("found no pages")
	}
	for _, page := range pages {
		src, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		d, err := Markdown(string(src))
		if err != nil {
			t.Fatalf("%s: %v", page, err)
		}
		checkOffsets(t, string(src), d)
		for _, mark := range []string{"](", "\n## ", "|--", "$ hmmtag"} {
			if strings.Contains(d.Text, mark) {
				t.Errorf("%s: the text has %q", page, mark)
			}
		}
	}
}

func TestCharset(t *testing.T) {
	for src, want := range map[string]string{
		"<?xml version='1.0' encoding='Shift_JIS'?>\xff":                           "Shift_JIS",
		"<head><META CHARSET=gbk>":                                                 "gbk",
		`<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">`: "ISO-8859-1",
		"<?xml version='1.0'?><meta name='a'>charset=no encoding=no":               "",
	} {
		if got := Charset([]byte(src)); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}
