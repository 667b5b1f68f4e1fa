package corpus

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/rawjson"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

func newPenn(head string) syntax {
	for _, line := range scan.Lines(head) {
		if line = strings.TrimSpace(line); isPennText(line) {
			if line[0] == '(' && !strings.HasPrefix(line, "(/") {
				return treeSyntax{}
			}
			break
		}
	}
	return chunkSyntax{}
}

// isPennText reports whether a line is neither blank nor the copyright banner.
func isPennText(line string) bool { return !scan.IsBlank(line) && !strings.HasPrefix(line, "*x*") }

// pennWord adds a word as the Penn Treebank writes it.
func (b *Batch) pennWord(word string, at int, tag string) {
	t := b.taggedWord(word, at, tag)
	if strings.Contains(word, `\`) {
		t.Text = strings.ReplaceAll(strings.ReplaceAll(word, `\/`, "/"), `\*`, "*")
	}
}

// treeSyntax is bracketed trees, as in .mrg files.
type treeSyntax struct{}

func (treeSyntax) LastEnd(window string) int {
	end, depth := 0, 0
	for at, line := range scan.Lines(window[:scan.LineStart(window, len(window))]) {
		depth += strings.Count(line, "(") - strings.Count(line, ")")
		if depth <= 0 || depth > MaxDepth { // parse reports the faults
			end = scan.LineEnd(window, at)
		}
		if depth < 0 || depth > MaxDepth {
			break
		}
	}
	return end
}

func (treeSyntax) ForceEnd(window string) (int, error) {
	if strings.Count(window, "(")-strings.Count(window, ")") > MaxDepth {
		return 0, rawjson.ErrDeep
	}
	if len(window) > MaxLine {
		return 0, errors.New("a tree is still open after the limit of 16 MiB")
	}
	return 0, nil
}

func (treeSyntax) parse(b *Batch) error {
	text := b.text
	depth, root := 0, 0
	var atoms []string // since the last bracket
	wordAt, leaf := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c <= ' ':
		case c == '(':
			if depth == 0 {
				root = i
			}
			if depth++; depth > MaxDepth {
				return b.block.errorAt(i, rawjson.ErrDeep)
			}
			if len(atoms) > 1 {
				return b.block.errorAt(wordAt, errNoTag(atoms[1]))
			}
			atoms, leaf = atoms[:0], true
		case c == ')':
			if depth--; depth < 0 {
				return b.block.errorAt(i, errors.New("this ) closes no bracket"))
			}
			if len(atoms) == 1 && leaf {
				return b.block.errorAt(wordAt, errNoTag(atoms[0]))
			}
			if len(atoms) == 2 && atoms[0] != "-NONE-" {
				b.pennWord(atoms[1], wordAt, atoms[0])
			}
			if atoms, leaf = atoms[:0], false; depth == 0 {
				b.endWords()
			}
		case depth == 0 && strings.HasPrefix(text[i:], "*x*"):
			i = scan.LineEnd(text, i) - 1
		default:
			atom := pennAtom(text[i:])
			if !leaf || len(atoms) == 2 {
				return b.block.errorAt(i, fmt.Errorf("%.40q is not in a leaf of the form (TAG word)", atom))
			}
			atoms, wordAt = append(atoms, atom), i
			i += len(atom) - 1
		}
	}
	if depth > 0 {
		return b.block.errorAt(root, errors.New("the tree that starts here is never closed"))
	}
	return nil
}

// pennAtom returns the label or word that text starts with.
func pennAtom(text string) string {
	for i := range len(text) {
		if c := text[i]; c <= ' ' || c == '(' || c == ')' {
			return text[:i]
		}
	}
	return text
}

// chunkSyntax is word/TAG over several lines, as in .pos files.
type chunkSyntax struct{ byRow }

func isRule(line string) bool {
	return strings.HasPrefix(line, "=====") && strings.Trim(line, "= \t") == ""
}

func endsChunk(line string) bool { return strings.HasSuffix(strings.TrimSpace(line), " ]") }

// A chunkLayout follows the blank lines of a .pos file. They end a sentence,
// except that the treebank also puts one between two chunks.
type chunkLayout struct {
	previous string // the last line that was not blank
	blanks   int    // since then
}

// opens reports whether line comes after the end of a sentence.
func (l *chunkLayout) opens(line string) bool {
	if scan.IsBlank(line) {
		l.blanks++
		return false
	}
	betweenChunks := l.blanks == 1 && endsChunk(l.previous) && strings.HasPrefix(line, "[ ")
	opens := isRule(line) || l.blanks > 0 && !betweenChunks
	l.previous, l.blanks = line, 0
	return opens
}

// isClosingQuote finds the mark that the treebank puts after the blank line,
// though it belongs to the sentence before.
func isClosingQuote(text string) bool {
	return strings.HasPrefix(text, "''/''") || strings.HasPrefix(text, "'/''")
}

// LastEnd waits for the first word after an end, which may be a closing quote.
func (chunkSyntax) LastEnd(window string) int {
	var layout chunkLayout
	end, ended := 0, false
	for at, line := range scan.Lines(window[:scan.LineStart(window, len(window))]) {
		if ended = layout.opens(line) || ended; isRule(line) || !isPennText(line) {
			continue
		}
		if ended && !isClosingQuote(strings.TrimSpace(line)) {
			end = at
		}
		ended = false
	}
	return end
}

func (chunkSyntax) parse(b *Batch) error {
	var layout chunkLayout
	ended := false
	for at, line := range scan.Lines(b.text) {
		if ended = layout.opens(line) || ended; isRule(line) || !isPennText(line) {
			continue
		}
		for i, field := range scan.Fields(line) {
			if ended && !isClosingQuote(field) {
				b.endWords()
				ended = false
			}
			if field == "[" || field == "]" {
				continue
			}
			word, tag := cutTag(field, '/')
			if tag == "" || strings.HasSuffix(word, `\`) && len(word) > 1 {
				if word, tag = field, ""; b.block.opts.Tags == GoldTags {
					return b.block.errorAt(at, errNoTag(word))
				}
			}
			b.pennWord(word, at+i, tagOf(tag))
		}
	}
	b.endWords()
	return nil
}
