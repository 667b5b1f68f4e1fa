package markup

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

var htmlCases = [][2]string{
	{"", ""},
	{"<p>I <em>really</em> like it.</p>", "I really like it."},
	{"<nav><a href=/>Home</a><a href=/a>About</a></nav><a href=/b>link</a>s", "Home About|links"},
	{"<p>un<b>real</b>ly<wbr>so", "unreallyso"},
	{"<title>A &amp; B</title><h1>Head</h1>text<ul><li>one<li>two</ul>", "A & B|Head|text|one|two"},
	{"<table><tr><td>a<td>b<tr><th>c</table>d", "a|b|c|d"},
	{"one\n  two\r\n\r\nthree", "one two three"},
	{"one<br>\ntwo<br/> <br>three</br>four", "one\ntwo|three\nfour"},
	{"我们喜\n  欢它。\n好 的\nabc\n한\n글", "我们喜欢它。好 的 abc 한 글"},
	{"a<img alt=no>b<button>c</button><select><option>d<option>e</select>", "a b c|d|e"},

	// Entities.
	{"caf&eacute; &#233;&#xE9; &lt;b&gt; &amp;amp; &#146; &semi; &fjlig;", "café éé <b> &amp; ’ ; fj"},
	{"&copy2020 &amp &notable; &nope; AT&T & &# &#x; &", "©2020 & ¬able; &nope; AT&T & &# &#x; &"},
	{"a&#10;&#10;b&nbsp;c&#0;d\x00e", "a b\u00a0c\ufffdde"},

	// What is not seen.
	{"a<!-- <p>no -->b<script>if (1<2) '</p>no'</script>c<style>no{}</style>d<?no?>", "abcd"},
	{"a<pre><b>no</b></pre>b <code>yes</code>", "a|b yes"},
	{"a<noscript><p>no</noscript><template><p>no</template>b<svg><title>no</title><path/></svg>c", "ab c"},
	{"<ruby>漢<rp>(<rt>kan<rp>)</ruby>字", "漢字"},
	{"a<div hidden>no<div>no</div>no</div>b<span style='DISPLAY: none'>no</span>", "ab"},
	{"<p class=hidden aria-hidden=true style='border:none'>a<p hidden=until-found>b", "a|b"},
	{"<p hidden>no<p>a<ul><li hidden>no<ul><li>no</ul><li>b</ul>", "a|b"},
	{"<table><tr hidden><td>no<tr><td hidden>no<td>a</table>", "a"},

	// Malformed pages.
	{"1 < 2 <3 a<", "1 < 2 <3 a<"},
	{"a<b class='never closed>b", "a"},
	{"a<!-- never closed <p>b", "a"},
	{"<head><title>a</title><meta charset=utf-8>b</body></html>c", "a|bc"},
	{"a</div>b</span>c<td>d</p>e", "abcd|e"},
	{"<b>a<p>b</b>c</p>d", "a|bc|d"},
	{"<h1>a</h2>b", "a|b"},
	{"<div><span hidden>no</div>a", "a"},
	{"<b hidden>no<p>no</b>a", "a"},
	{"<div><table><td>a</div>b</table>", "ab"},
	{"<script src='x'/><title/><p>a", "a"},
	{"<svg><path><p>a", "a"},
}

func TestHTML(t *testing.T) { checkTexts(t, HTML, htmlCases) }

func FuzzHTML(f *testing.F) { fuzz(f, HTML, htmlCases) }

// html.Parse builds the tree that a browser does, so it is the oracle for tag soup.
func TestTagSoupIsReadAsABrowserReadsIt(t *testing.T) {
	parts := rapid.SampledFrom(strings.Split("a|b|c| |&amp|< |<p>|</p>|<p hidden>|<div>|</div>|<div hidden>|"+
		"<ul>|</ul>|<li>|</li>|<li hidden>|<dd>|<dt>|<h1>|</h2>|<b>|</b>|<br>|<hr>|<td>|</tr>|</body>|<pre>|</pre>|"+
		"<script>x</script>|<!--x-->", "|"))
	rapid.Check(t, func(t *rapid.T) {
		src := "<!DOCTYPE html>" + strings.Join(rapid.SliceOfN(parts, 10, 40).Draw(t, "parts"), "")
		root, err := html.Parse(strings.NewReader(src))
		if err != nil {
			t.Fatal(err)
		}
		want := &builder{}
		addTree(want, root)
		if d, err := HTML(src); err != nil || d.Text != want.text.String() {
			t.Fatalf("%q gives %v, %v; want %q", src, d, err, want.text.String())
		}
	})
}

func addTree(b *builder, n *html.Node) {
	if n.Type == html.TextNode {
		b.add(n.Data, 0, literal)
	}
	k := kindOf(n.DataAtom)
	if n.Type == html.ElementNode && len(n.Attr) > 0 { // hidden is the only attribute
		return
	}
	b.separate(k.gap())
	if k&(unseen|void) == 0 {
		for child := range n.ChildNodes() {
			addTree(b, child)
		}
		b.separate(k.gap())
	}
}
