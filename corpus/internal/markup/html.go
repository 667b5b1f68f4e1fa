package markup

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// HTML returns the title of a page and the text that a browser shows, apart from
// <pre>, which is taken for code. No page is too malformed to read.
//
// It works on the page's tokens, because the tree that html.Parse builds has no
// offsets. So text stays in the order of the source, even where a browser would
// move it out of a table.
func HTML(src string) (*Document, error) {
	return build(src, func(b *builder) error { return (&page{builder: b}).read(src, 0) })
}

// A page follows which HTML elements are open, to know which text is seen.
type page struct {
	*builder
	open []element // outermost first
}

type element struct {
	name   string
	kind   kind
	hidden bool // by itself, or by an element around it
}

// read adds some HTML that is written at an offset of the source.
func (p *page) read(fragment string, offset int) error {
	z := html.NewTokenizer(strings.NewReader(fragment))
	for from, to := 0, 0; ; from = to {
		token := z.Next()
		to += len(z.Raw())
		switch token {
		case html.ErrorToken: // the end, since a string cannot fail to be read
			return nil
		case html.TextToken:
			p.addVisible(fragment[from:to], offset+from, withEntities)
		case html.EndTagToken:
			p.end(elementOf(fragment[from:to]))
		case html.StartTagToken, html.SelfClosingTagToken:
			e := elementOf(fragment[from:to])
			if e.name == "a" && strings.HasSuffix(fragment[:from], "</a>") && !p.hidden() {
				p.separate(space) // the links of a menu are kept apart by its style sheet
			}
			e.hidden = e.kind&unseen != 0 || isHidden(z)
			if token == html.SelfClosingTagToken { // as XHTML means it, so that <script/> hides nothing
				z.NextIsNotRawText()
				e.kind |= void
			}
			if p.start(e); len(p.open) > MaxDepth {
				return errorAt(p.src, offset+from, errDeep)
			}
		}
	}
}

// elementOf returns the element that a start or end tag names. It does without
// Tokenizer.TagName, which allocates.
func elementOf(tag string) element {
	from, to := 1, 2
	if tag[1] == '/' {
		from++
	}
	for tag[to] > ' ' && tag[to] != '>' && tag[to] != '/' {
		to++
	}
	name := strings.ToLower(tag[from:to])
	return element{name: name, kind: kindOf(atom.Lookup([]byte(name)))}
}

// isHidden reports whether the attributes of the current tag hide its element.
func isHidden(z *html.Tokenizer) bool {
	// Reading attributes is slow, and few tags hold these words.
	if raw := z.Raw(); !slices.ContainsFunc(hidingWords, func(word []byte) bool { return bytes.Contains(raw, word) }) {
		return false
	}
	for more := true; more; {
		var key, value []byte
		key, value, more = z.TagAttr()
		style := strings.ToLower(strings.ReplaceAll(string(value), " ", ""))
		if string(key) == "hidden" && style != "until-found" || string(key) == "style" && strings.Contains(style, "display:none") {
			return true
		}
	}
	return false
}

var hidingWords = [][]byte{[]byte("hidden"), []byte("none"), []byte("HIDDEN"), []byte("NONE")}

func (p *page) hidden() bool { return len(p.open) > 0 && p.open[len(p.open)-1].hidden }

func (p *page) addVisible(s string, at int, e escaping) {
	if !p.hidden() {
		p.add(s, at, e)
	}
}

// start opens an element, after closing those whose end it implies.
func (p *page) start(e element) {
	if e.kind&ignored != 0 || e.kind&tablePart != 0 && p.find(table, 0) < 0 {
		return
	}
	if e.kind&block != 0 && e.name != "title" { // which SVG has too
		p.closeFrom(p.find(foreign, block))
		p.closeFrom(p.find(paragraph, scope))
	}
	switch {
	case e.kind&cell != 0:
		p.closeFrom(p.find(table|section|row, 0) + 1)
	case e.kind&row != 0:
		p.closeFrom(p.find(table|section, 0) + 1)
	case e.kind&section != 0:
		p.closeFrom(p.find(table, 0) + 1)
	case e.kind&siblings != 0:
		p.closeFrom(p.find(e.kind&siblings, scope|special))
	}
	if !p.hidden() && (!e.hidden || e.kind&unseen != 0) {
		p.separate(e.kind.gap())
	}
	// Old pages leave thousands of <font> open, which matter only if they hide.
	if e.kind&void == 0 && (e.kind != 0 || e.hidden || len(p.open) < MaxDepth/2) {
		e.hidden = e.hidden || p.hidden()
		p.open = append(p.open, e)
	}
}

// end closes the element that an end tag names, if it is open.
func (p *page) end(e element) {
	for i, open := range slices.Backward(p.open) {
		if open.name == e.name || open.kind&e.kind&heading != 0 {
			if e.kind == 0 && slices.ContainsFunc(p.open[i:], func(e element) bool { return e.kind&block != 0 }) {
				p.remove(i) // in <b><p></b>, the paragraph goes on
			} else {
				p.closeFrom(i)
			}
			return
		}
		if open.kind&table != 0 && e.kind&unseen == 0 || open.kind&list != 0 && e.kind&item != 0 {
			break
		}
	}
	if e.name == "p" || e.name == "br" { // browsers supply the start tag
		e.kind |= void
		p.start(e)
	}
}

// remove closes one open element, and leaves those inside it open.
func (p *page) remove(i int) {
	if p.open[i].hidden && (i == 0 || !p.open[i-1].hidden) {
		for j := range p.open[i:] {
			p.open[i+j].hidden = false
		}
	}
	p.open = slices.Delete(p.open, i, i+1)
}

// find returns the index of the innermost open element of the wanted kinds. It
// returns -1 if there is none, or if an element of the limit's kinds comes first.
func (p *page) find(wanted, limit kind) int {
	for i, e := range slices.Backward(p.open) {
		if e.kind&wanted != 0 {
			return i
		}
		if e.kind&limit != 0 {
			break
		}
	}
	return -1
}

// closeFrom closes the open elements from index i on, or none if i is -1.
func (p *page) closeFrom(i int) {
	if i < 0 {
		return
	}
	for _, e := range p.open[i:] {
		if !e.hidden {
			p.separate(e.kind.gap())
		}
	}
	p.open = p.open[:i]
}
