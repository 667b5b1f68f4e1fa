package markup

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
)

var (
	errNoRoot  = errors.New("the document has no root element")
	errOutside = errors.New("text or an element stands outside the root element")
)

// XML returns the character data of a well-formed document.
//
// Names mean nothing in XML, so an element is inline if its parent has text of
// its own, and otherwise it is a block. Inside an inline element all are inline,
// unless they are set out on lines of their own with no text beside them.
//
// A document with a DOCTYPE may use any entity. Those that HTML defines are
// decoded, and the others are left out.
func XML(src string) (*Document, error) {
	return build(src, func(b *builder) error {
		t := xmlTree{builder: b}
		if err := t.read(); err != nil {
			return err
		}
		t.write()
		return nil
	})
}

// An xmlTree holds the tags and text of a document in order. Whether an element
// is inline is known only when its parent ends, so they are read before any is
// written.
type xmlTree struct {
	*builder
	nodes []xmlNode
	open  []int // the start tags of the open elements, in nodes
}

type xmlNode struct {
	from, to int32    // of text, in the source
	escaping escaping // of text
	kind     xmlKind

	// Of a start tag: whether the element has text of its own, and whether its
	// content starts on a new line.
	hasText, indented bool
}

type xmlKind uint8

const (
	xmlText xmlKind = iota
	xmlStart
	xmlEnd
)

func (t *xmlTree) read() error {
	d := xml.NewDecoder(strings.NewReader(t.src))
	// The source is UTF-8 by now, whatever it declares.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		from := int(d.InputOffset())
		token, err := d.Token()
		to := int(d.InputOffset())
		if errors.Is(err, io.EOF) {
			break
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return &Error{syntax.Line, errors.New("malformed XML: " + syntax.Msg)}
		}
		switch token.(type) {
		case xml.StartElement:
			err = t.start()
		case xml.EndElement:
			t.nodes, t.open = append(t.nodes, xmlNode{kind: xmlEnd}), t.open[:len(t.open)-1]
		case xml.CharData:
			err = t.charData(from, to)
		case xml.Directive:
			if d.Entity == nil && strings.HasPrefix(t.src[from:], "<!DOCTYPE") {
				d.Entity = t.allowEntities()
			}
		}
		if err != nil {
			return errorAt(t.src, to-len(strings.TrimLeft(t.src[from:to], xmlSpace)), err)
		}
	}
	if len(t.nodes) == 0 && strings.Trim(t.src, xmlSpace) != "" {
		return errorAt(t.src, 0, errNoRoot)
	}
	return nil
}

const xmlSpace = " \t\r\n"

func (t *xmlTree) start() error {
	switch {
	case len(t.open) == 0 && len(t.nodes) > 0:
		return errOutside
	case len(t.open) == MaxDepth:
		return errDeep
	}
	t.open, t.nodes = append(t.open, len(t.nodes)), append(t.nodes, xmlNode{kind: xmlStart})
	return nil
}

func (t *xmlTree) charData(from, to int) error {
	e := withEntities
	if strings.HasPrefix(t.src[from:to], "<![CDATA[") {
		from, to, e = from+len("<![CDATA["), to-len("]]>"), literal
	}
	text := t.src[from:to]
	isBlank := strings.TrimLeft(text, xmlSpace) == ""
	if len(t.open) == 0 {
		if isBlank {
			return nil
		}
		return errOutside
	}
	parent := &t.nodes[t.open[len(t.open)-1]]
	parent.hasText = parent.hasText || !isBlank
	if parent == &t.nodes[len(t.nodes)-1] {
		parent.indented = strings.Contains(text, "\n")
	}
	t.nodes = append(t.nodes, xmlNode{from: int32(from), to: int32(to), escaping: e})
	return nil
}

// allowEntities returns a table that makes a decoder accept every entity in the
// source, and has the builder omit those that HTML does not define.
func (t *xmlTree) allowEntities() map[string]string {
	allowed := map[string]string{}
	t.omitted = map[string]bool{}
	for rest := t.src; ; rest = rest[1:] {
		i := strings.IndexByte(rest, '&')
		if i < 0 {
			return allowed
		}
		rest = rest[i:]
		if name, closed := entityName(rest); closed && !strings.HasPrefix(name, "#") {
			// HTML reads only a part of an unknown name, if any: "&notable;" is "¬able;".
			unknown := name != "semi" && strings.HasSuffix(html.UnescapeString("&"+name+";"), ";")
			allowed[name], t.omitted[name] = "", unknown
		}
	}
}

func (t *xmlTree) write() {
	type level struct{ inline, inlineChildren bool }
	levels := []level{{}}
	for _, n := range t.nodes {
		top := levels[len(levels)-1]
		switch n.kind {
		case xmlText:
			t.add(t.src[n.from:n.to], int(n.from), n.escaping)
			continue
		case xmlStart:
			inline := top.inlineChildren
			top = level{inline, n.hasText || inline && !n.indented}
			levels = append(levels, top)
		case xmlEnd:
			levels = levels[:len(levels)-1]
		}
		if !top.inline {
			t.separate(blockBreak)
		}
	}
}
