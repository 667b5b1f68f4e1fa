package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/net/html"
)

// A gap is what separates two stretches of text. Of several, the widest counts.
type gap uint8

const (
	noGap     gap = iota
	space         // white space within a line of the source
	wrap          // white space with a line break that the reader does not see
	lineBreak     // a line break that the reader sees
	blockBreak
)

// The classes of bytes that cannot simply be copied.
const (
	blank     = 1 << iota // white space and NUL
	ampersand             // may start an entity
	backslash             // may start one of Markdown's escapes
)

var byteClass = [256]uint8{
	0: blank, '\t': blank, '\n': blank, '\v': blank, '\f': blank, '\r': blank, ' ': blank,
	'&': ampersand, '\\': backslash,
}

// An escaping is the set of byte classes that are special in a kind of text.
type escaping uint8

const (
	literal      escaping = blank
	withEntities escaping = blank | ampersand
	withEscapes  escaping = blank | ampersand | backslash // Markdown's
)

// A builder makes a Document from stretches of its source, given in order.
type builder struct {
	src    string
	text   strings.Builder
	pieces []piece
	gap    gap // before the next text

	// omitted holds the names of entities that stand for no text.
	omitted map[string]bool
}

// build returns the Document that read finds in src.
func build(src string, read func(*builder) error) (*Document, error) {
	if len(src) > MaxSize {
		return nil, &Error{Err: errLarge}
	}
	b := &builder{src: src, pieces: make([]piece, 0, len(src)/64)}
	b.text.Grow(len(src) / 2)
	if err := read(b); err != nil {
		return nil, err
	}
	return &Document{b.text.String(), b.pieces}, nil
}

// separate asks for a gap before the next text. Two line breaks make a blank line.
func (b *builder) separate(g gap) {
	if g == lineBreak && b.gap == lineBreak {
		g = blockBreak
	}
	b.gap = max(b.gap, g)
}

// add adds text that is written at an offset of the source, collapsing its white
// space and decoding its escapes.
func (b *builder) add(s string, at int, e escaping) {
	for s != "" {
		n := 1
		switch byteClass[s[0]] & uint8(e) {
		case blank:
			b.addBlank(s[0])
		case ampersand:
			n = b.addEntity(s, at, e)
		case backslash:
			n = b.addBackslash(s, at)
		default:
			n = plainPrefix(s, e)
			b.write(s[:n], at, 0)
		}
		s, at = s[n:], at+n
	}
}

// plainPrefix returns the length of the words, with single spaces between them,
// that s starts with.
func plainPrefix(s string, e escaping) int {
	for i := 1; i < len(s); i++ {
		// A space stops the run only after another. Looking that up, in place of
		// a test for each space, leaves a branch that is easy to predict.
		if class := stopClass[s[i]] | byteClass[s[i]]&byteClass[s[i-1]]; class&uint8(e) != 0 {
			s = s[:i]
		}
	}
	return len(strings.TrimSuffix(s, " "))
}

// stopClass is byteClass without the space.
var stopClass = func() [256]uint8 {
	classes := byteClass
	classes[' '] = 0
	return classes
}()

func (b *builder) addBlank(c byte) {
	switch c {
	case 0: // browsers drop it
	case '\n', '\r':
		b.separate(wrap)
	default:
		b.separate(space)
	}
}

// addBackslash adds the backslash that s starts with, or the punctuation mark
// that it escapes. It returns the number of bytes used.
func (b *builder) addBackslash(s string, at int) int {
	if len(s) > 1 && util.IsPunct(s[1]) {
		b.write(s[1:2], at, 2)
		return 2
	}
	b.write(`\`, at, 0)
	return 1
}

// addEntity adds the ampersand that s starts with, or the entity that it opens.
// It returns the number of bytes used.
func (b *builder) addEntity(s string, at int, e escaping) int {
	name, closed := entityName(s)
	entity := s[:1+len(name)]
	if closed {
		entity = s[:2+len(name)]
	}
	if b.omitted[name] {
		b.separate(space)
		return len(entity)
	}
	text := html.UnescapeString(entity)
	// HTML lets some entities go without a semicolon: "&copy2020" is "©2020".
	if first, size := utf8.DecodeRuneInString(text); text != entity && strings.HasSuffix(entity, text[size:]) {
		entity, text = strings.TrimSuffix(entity, text[size:]), string(first)
	}
	switch {
	case text == entity, e == withEscapes && !strings.HasSuffix(entity, ";"):
		b.write("&", at, 0)
		return 1
	case byteClass[text[0]] == blank:
		b.addBlank(text[0])
	default:
		b.write(text, at, len(entity))
	}
	return len(entity)
}

// entityName returns the name after the ampersand that s starts with, and
// whether a semicolon follows it.
func entityName(s string) (name string, closed bool) {
	n := strings.IndexFunc(s[1:], func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("#_-.:", r)
	})
	if n < 0 {
		return s[1:], false
	}
	return s[1 : 1+n], s[1+n] == ';'
}

// write appends the pending gap, then text that is written at an offset of the
// source: as it stands, or as an escape of the given length.
func (b *builder) write(text string, at, escape int) {
	if b.gap != noGap && b.text.Len() > 0 && (b.gap != wrap || !b.runsOn(text)) {
		b.text.WriteString([...]string{space: " ", wrap: " ", lineBreak: "\n", blockBreak: "\n\n"}[b.gap])
	}
	b.gap = noGap
	p := piece{int32(b.text.Len()), int32(at), int32(escape)}
	if n := len(b.pieces); n == 0 || !p.continues(b.pieces[n-1]) {
		b.pieces = append(b.pieces, p)
	}
	b.text.WriteString(text)
}

// continues reports whether p is located rightly as a part of the piece before.
func (p piece) continues(before piece) bool {
	return p.escape == 0 && before.escape == 0 && p.source-p.text == before.source-before.text
}

// runsOn reports whether next follows the text with no space when a line is
// wrapped between them. Chinese and Japanese are wrapped even within a word.
func (b *builder) runsOn(next string) bool {
	if next[0] < utf8.RuneSelf {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(b.text.String())
	first, _ := utf8.DecodeRuneInString(next)
	return isUnspaced(last) && isUnspaced(first)
}

func isUnspaced(r rune) bool {
	return unicode.Is(unicode.Han, r) ||
		0x3000 <= r && r <= 0x30FF || // punctuation and kana
		0xFF00 <= r && r <= 0xFF9F // full-width forms and half-width kana
}
