package markup

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// Markdown returns the text of a CommonMark document, with GitHub's tables, task
// lists, strikethrough and footnotes. It leaves out front matter, code blocks
// and images, and reads embedded HTML as [HTML] does.
func Markdown(src string) (*Document, error) {
	return build(src, func(b *builder) error {
		root, err := parseMarkdown(src)
		if err != nil {
			return err
		}
		return (&page{builder: b}).addNode(root, 0)
	})
}

func parseMarkdown(src string) (root ast.Node, err error) {
	if !strings.Contains(src, "\n") { // goldmark does not end lines at a bare CR
		src = strings.ReplaceAll(src, "\r", "\n")
	}
	source := []byte(src)
	for i := range frontMatter(src) {
		source[i] = '\n'
	}
	defer func() {
		if cause := recover(); cause != nil {
			offset, ok := cause.(tooDeep)
			if !ok {
				panic(cause)
			}
			err = errorAt(src, int(offset), errDeep)
		}
	}()
	return parser.New(
		parser.WithBlockParsers(util.Prioritized[parser.BlockParser](depthGuard{parser.NewBlockquoteParser()}, 0)),
		parser.WithExtensions(extension.NewTableParser(), extension.NewTaskListItemParser(),
			extension.NewStrikethroughParser(), extension.NewFootnoteParser()),
	).Parse(source), nil
}

// frontMatter returns the length of the YAML or TOML that src starts with.
func frontMatter(src string) int {
	first, rest, _ := strings.Cut(src, "\n")
	fence, n := strings.TrimSpace(first), len(first)+1
	if fence != "---" && fence != "+++" {
		return 0
	}
	for line := range strings.Lines(rest) {
		n += len(line)
		switch trimmed := strings.TrimRight(line, " \t\r\n"); {
		case trimmed == "" && n == len(first)+1+len(line) && fence == "---": // a rule, then a paragraph
			return 0
		case trimmed == fence, trimmed == "..." && fence == "---":
			return n
		}
	}
	return 0
}

// A depthGuard opens no block. It is asked first wherever a block could nest, and
// stops the parser, which has no limit of its own, by a panic with a tooDeep.
type depthGuard struct{ parser.BlockParser }

// A tooDeep is the offset of a block that is nested too deeply.
type tooDeep int

func (depthGuard) Trigger() []byte { return []byte(">-+*[0123456789") }

func (depthGuard) Open(_ ast.Node, r text.Reader, c parser.Context) (ast.Node, parser.State) {
	if len(c.OpenedBlocks()) > MaxDepth {
		_, line := r.Position()
		panic(tooDeep(line.Start))
	}
	return nil, parser.NoChildren
}

// addNode adds the text of a Markdown node that lies at the given depth.
func (p *page) addNode(node ast.Node, depth int) error {
	switch n := node.(type) {
	case *ast.Text:
		p.addIndex(n.Value.Index(), withEscapes)
		if n.HardLineBreak() {
			p.separate(lineBreak)
		} else if n.SoftLineBreak() {
			p.separate(wrap)
		}
	case *ast.CodeSpan:
		for _, line := range n.Value.Indices() {
			p.addIndex(line, literal)
		}
	case *ast.AutoLink:
		p.addIndex(n.Label.Index(), literal)
	case *ast.Image:
		p.separate(space)
	case *ast.RawHTML:
		return p.addHTML(n.Value.Indices())
	case *ast.HTMLBlock:
		var lines []text.Index
		for _, line := range n.Value.Segments() {
			lines = append(lines, text.NewIndexFromSegment(line))
		}
		p.separate(blockBreak)
		return p.addHTML(lines)
	case ast.BlockNode:
		p.separate(blockBreak)
		defer p.separate(blockBreak)
		if _, inline := n.FirstChild().(ast.InlineNode); inline {
			// A stray <script> in a paragraph must not hide the rest of the document.
			defer func(open int) { p.closeFrom(min(open, len(p.open))) }(len(p.open))
		}
		return p.addChildren(n, depth)
	default:
		return p.addChildren(n, depth)
	}
	return nil
}

func (p *page) addIndex(i text.Index, e escaping) { p.addVisible(p.src[i.Start:i.Stop], i.Start, e) }

func (p *page) addChildren(n ast.Node, depth int) error {
	if depth > MaxDepth {
		return errorAt(p.src, max(n.Pos(), 0), errDeep)
	}
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		if err := p.addNode(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// addHTML adds HTML that is spread over lines. What lies between them, such as
// the > of a quotation, is blanked, so that offsets are kept.
func (p *page) addHTML(lines []text.Index) error {
	if len(lines) == 0 {
		return nil
	}
	var fragment strings.Builder
	start := lines[0].Start
	for _, line := range lines {
		fragment.WriteString(strings.Repeat(" ", max(line.Start-start-fragment.Len(), 0)))
		fragment.WriteString(p.src[start+fragment.Len() : line.Stop])
	}
	return p.read(fragment.String(), start)
}
