package markup

import "golang.org/x/net/html/atom"

// A kind is a set of traits of an HTML element. Inline elements have none.
type kind uint32

const (
	// How it is shown.
	block   kind = 1 << iota // apart from the text around it
	box                      // within a line, but not within a word
	newLine                  // as a line break
	unseen                   // with content that is not prose to a reader

	// How it is opened and closed.
	void    // it has no content and no end tag
	ignored // its tags change nothing
	scope   // no element inside it implies the end of one outside
	special // no item inside it implies the end of one outside
	foreign // it is not HTML, so a block implies its end
	list
	paragraph
	heading
	item
	definition
	option
	annotation
	table
	section
	row
	cell

	tablePart = section | row | cell
	siblings  = item | definition | option | annotation // each ends the one before
)

// gap returns what stands between an element and the text beside it.
func (k kind) gap() gap {
	switch {
	case k&block != 0:
		return blockBreak
	case k&newLine != 0:
		return lineBreak
	case k&box != 0:
		return space
	}
	return noGap
}

// kindOf follows the sections on parsing and rendering in the HTML standard.
func kindOf(name atom.Atom) kind {
	switch name {
	case atom.Address, atom.Div:
		return block
	case atom.Article, atom.Aside, atom.Blockquote, atom.Center, atom.Details, atom.Dialog, atom.Dir,
		atom.Dl, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Header,
		atom.Hgroup, atom.Legend, atom.Main, atom.Nav, atom.Plaintext, atom.Search,
		atom.Section, atom.Summary, atom.Title:
		return block | special
	case atom.Menu, atom.Ol, atom.Ul:
		return block | special | list
	case atom.P:
		return block | paragraph
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return block | special | heading
	case atom.Li:
		return block | special | item
	case atom.Dd, atom.Dt:
		return block | special | definition
	case atom.Option:
		return block | option
	case atom.Table:
		return block | table | scope
	case atom.Caption, atom.Tbody, atom.Tfoot, atom.Thead:
		return block | section
	case atom.Tr:
		return block | row
	case atom.Td, atom.Th:
		return block | cell
	case atom.Hr:
		return block | void
	case atom.Br:
		return newLine | void
	case atom.Listing, atom.Pre, atom.Xmp:
		return block | special | unseen
	case atom.Button, atom.Select, atom.Textarea:
		return box | scope
	case atom.Embed, atom.Img, atom.Input:
		return box | void
	case atom.Audio, atom.Canvas, atom.Iframe, atom.Video:
		return box | unseen
	case atom.Math, atom.Svg:
		return box | unseen | foreign
	case atom.Noembed, atom.Noframes, atom.Noscript, atom.Script, atom.Style:
		return unseen
	case atom.Datalist, atom.Template:
		return unseen | scope
	case atom.Rp, atom.Rt:
		return unseen | annotation
	case atom.Area, atom.Base, atom.Basefont, atom.Body, atom.Col, atom.Colgroup, atom.Frame, atom.Head,
		atom.Html, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return ignored
	}
	return 0
}
