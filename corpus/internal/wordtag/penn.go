package wordtag

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// A Sink takes the words that a parser finds.
type Sink interface {
	// Word adds the word at an offset in the text. The tag is empty if it has none.
	Word(word string, at int, tag string) error
	// EndSentence closes the open sentence, if it has any words.
	EndSentence()
}

// HasTrees reports whether a file of the Penn Treebank holds trees, and not chunks.
func HasTrees(head string) bool {
	for _, line := range scan.Lines(head) {
		if line = strings.TrimSpace(line); IsPennText(line) {
			return line[0] == '(' && !strings.HasPrefix(line, "(/")
		}
	}
	return false
}

// IsPennText reports whether a line is neither blank nor the copyright banner.
func IsPennText(line string) bool { return !scan.IsBlank(line) && !strings.HasPrefix(line, "*x*") }

// Trees is bracketed trees, as in .mrg files.
type Trees struct{}

// LastEnd returns the end of the last line that closes a tree.
func (Trees) LastEnd(window string) int {
	end, depth := 0, 0
	for at, line := range scan.Lines(window[:scan.LineStart(window, len(window))]) {
		depth += strings.Count(line, "(") - strings.Count(line, ")")
		if depth <= 0 || depth > scan.MaxDepth { // Parse reports the faults
			end = scan.LineEnd(window, at)
		}
		if depth < 0 || depth > scan.MaxDepth {
			break
		}
	}
	return end
}

// ForceEnd never cuts a tree, but refuses one that is past the limits.
func (Trees) ForceEnd(window string) (int, error) {
	if strings.Count(window, "(")-strings.Count(window, ")") > scan.MaxDepth {
		return 0, scan.ErrDeep
	}
	if len(window) > scan.MaxLine {
		return 0, errors.New("a tree is still open after the limit of 16 MiB")
	}
	return 0, nil
}

// Parse gives the leaves of the trees in text to sink. It returns the offset of any fault.
func (Trees) Parse(text string, sink Sink) (int, error) {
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
			if depth++; depth > scan.MaxDepth {
				return i, scan.ErrDeep
			}
			if len(atoms) > 1 {
				return wordAt, NoTag(atoms[1])
			}
			atoms, leaf = atoms[:0], true
		case c == ')':
			if depth--; depth < 0 {
				return i, errors.New("this ) closes no bracket")
			}
			if len(atoms) == 1 && leaf {
				return wordAt, NoTag(atoms[0])
			}
			if len(atoms) == 2 && atoms[0] != "-NONE-" {
				if err := sink.Word(atoms[1], wordAt, atoms[0]); err != nil {
					return wordAt, err
				}
			}
			if atoms, leaf = atoms[:0], false; depth == 0 {
				sink.EndSentence()
			}
		case depth == 0 && strings.HasPrefix(text[i:], "*x*"):
			i = scan.LineEnd(text, i) - 1
		default:
			atom := pennAtom(text[i:])
			if !leaf || len(atoms) == 2 {
				return i, fmt.Errorf("%.40q is not in a leaf of the form (TAG word)", atom)
			}
			atoms, wordAt = append(atoms, atom), i
			i += len(atom) - 1
		}
	}
	if depth > 0 {
		return root, errors.New("the tree that starts here is never closed")
	}
	return 0, nil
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

// Chunks is word/TAG over several lines, as in .pos files.
type Chunks struct{}

// ForceEnd cuts an endless sentence between two lines.
func (Chunks) ForceEnd(window string) (int, error) { return scan.EndlessRows(window), nil }

// IsChunkLayout reports whether a line is a rule, or ends a chunk.
func IsChunkLayout(line string) bool { return isRule(line) || endsChunk(line) }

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
func (Chunks) LastEnd(window string) int {
	var layout chunkLayout
	end, ended := 0, false
	for at, line := range scan.Lines(window[:scan.LineStart(window, len(window))]) {
		if ended = layout.opens(line) || ended; isRule(line) || !IsPennText(line) {
			continue
		}
		if ended && !isClosingQuote(strings.TrimSpace(line)) {
			end = at
		}
		ended = false
	}
	return end
}

// Parse gives the words of text to sink. It returns the offset of any fault.
func (Chunks) Parse(text string, sink Sink) (int, error) {
	var layout chunkLayout
	ended := false
	for at, line := range scan.Lines(text) {
		if ended = layout.opens(line) || ended; isRule(line) || !IsPennText(line) {
			continue
		}
		for i, field := range scan.Fields(line) {
			if ended && !isClosingQuote(field) {
				sink.EndSentence()
				ended = false
			}
			if field == "[" || field == "]" {
				continue
			}
			word, tag := Cut(field, '/')
			if tag == "" || strings.HasSuffix(word, `\`) && len(word) > 1 {
				word, tag = field, ""
			}
			if err := sink.Word(word, at+i, tag); err != nil {
				return at, err
			}
		}
	}
	sink.EndSentence()
	return 0, nil
}
