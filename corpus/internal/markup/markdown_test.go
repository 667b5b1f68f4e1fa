package markup

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var markdownCases = [][2]string{
	{"", ""},
	{"# Head #\nI *really* like\nun**real**ly ~~long~~ `a*b &amp;` ones.", "Head|I really like unreally long a*b &amp; ones."},
	{"Head\n====\n- one\n- [x] two\n  1. three\n\n> four\n> five\n\n***\nsix", "Head|one|two|three|four five|six"},
	{"one  \ntwo\\\nthree\r\nfour  \r\nfive", "one\ntwo\nthree four\nfive"},
	{"# one\rtwo\rthree", "one|two three"},
	{"我们喜\n欢它", "我们喜欢它"},
	{"[a](no 'no') [b][r] ![no](no) <http://c.d> [e]\n\n[r]: no", "a b http://c.d [e]"},
	{"| a | b |\n|---|--:|\n| c \\| d | `e` |", "a|b|c | d|e"},
	{"a[^1] b\n\n[^1]: note\n\nc", "a b|note|c"},
	{`\*a\* \\ \b snake_case_name &eacute; &copy &#35; \&amp;`, `*a* \ \b snake_case_name é &copy # &amp;`},
	{"> `a\n> b`", "a b"},

	// Code and front matter.
	{"a\n```go\nno\n```\nb\n\n    no\n\n~~~\nno", "a|b"},
	{"---\ntitle: no\n\nx: no\n---\na", "a"},
	{"---\r\ntitle: no\r\n...\r\na", "a"},
	{"+++\ntitle = 'no'\n+++", ""},
	{"---\n\na\n\n---\nb", "a|b"},
	{"---\na", "a"},

	// HTML.
	{"a<b>b</b><!-- no -->c<br>d <span hidden>*no*</span>", "abc\nd"},
	{"<div align=center>\n<b>a</b> &amp; b\n</div>\n\nc", "a & b|c"},
	{"> <p class='a\n> b'>c\n> d</p>", "c d"},
	{"<script>\nno\n\nno\n</script>\n\n<!--\nno\n-->\na", "a"},
	{"<details><summary>a</summary>\n\n*b*\n\n</details>\n\n<div hidden>\n\nno\n\n</div>\n\nc", "a|b|c"},
	{"a <script> no\n\nb", "a|b"},
}

func TestMarkdown(t *testing.T) { checkTexts(t, Markdown, markdownCases) }

func FuzzMarkdown(f *testing.F) { fuzz(f, Markdown, markdownCases) }

// goldmark's segments are trusted to be in order and within the source.
func TestMarkdownSoupKeepsItsOffsets(t *testing.T) {
	parts := rapid.SampledFrom(strings.Split("a,é,中, ,\t,    ,\n,\n\n,\r\n,*,_,~~,`,```,[,],(x),[^1],[^1]: ,[a]: x,!,"+
		`\,&amp;,|,\|,-|-,---,- ,1. ,> ,# ,[x] ,<b,>,<div>,</p>,<!--,-->,<a@b.c>`, ","))
	rapid.Check(t, func(t *rapid.T) {
		src := strings.Join(rapid.SliceOfN(parts, 10, 60).Draw(t, "parts"), "")
		d, err := Markdown(src)
		if err != nil {
			t.Fatal(err)
		}
		checkOffsets(t, src, d)
	})
}
