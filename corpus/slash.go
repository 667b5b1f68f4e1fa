package corpus

import (
	"strings"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
	"github.com/hmmtag/hmmtag/corpus/internal/scan"
	"github.com/hmmtag/hmmtag/corpus/internal/wordtag"
)

// slashSyntax is word/TAG or word_TAG, with a sentence on each line.
type slashSyntax struct {
	byLine
	separator byte
}

func (s slashSyntax) parse(b *Batch) error {
	return b.eachLine(b.text, func(at int, line string) error {
		label, rest := wordtag.CutLabel(line)
		if at == 0 && b.block.in.Continued {
			label, rest = "", line
		}
		before := len(b.cutter.sentences)
		if err := s.words(b, rest, at+len(line)-len(rest)); err != nil {
			return err
		}
		if b.endWords() != nil {
			b.cutter.sentences[before].source.label = label
		}
		return nil
	})
}

func (s slashSyntax) words(b *Batch, line string, at int) error {
	group := -1 // the word of the open sentence that may start a People's Daily group
	for i, field := range scan.Fields(line) {
		if b.cutter.open() == 0 && wordtag.IsLineID(field) {
			continue
		}
		if b.cutter.open() >= MaxMarkedSentence {
			group = -1
		}
		if group >= 0 {
			if member, ok := wordtag.CutGroupEnd(field, s.separator); ok {
				first := &b.cutter.tokens[b.cutter.firstToken+group]
				first.Text, first.Start = first.Text[1:], first.Start+1
				field, group = member, -1
			}
		}
		word, tag := wordtag.Cut(field, s.separator)
		if tag == "" && b.block.opts.Tags == GoldTags {
			return b.block.errorAt(at, wordtag.NoTag(word))
		}
		b.taggedWord(word, at+i, tagOf(tag))
		if word[0] == '[' && len(word) > 1 {
			group = b.cutter.open() - 1
		}
	}
	return nil
}

// pennSyntax is the Penn Treebank's trees or chunks.
type pennSyntax struct{ pennParser }

type pennParser interface {
	scan.Divider
	Parse(text string, sink wordtag.Sink) (int, error)
}

func (p pennSyntax) parse(b *Batch) error {
	if at, err := p.Parse(b.text, pennSink{b}); err != nil {
		return b.block.errorAt(at, err)
	}
	return nil
}

type pennSink struct{ *Batch }

func (b pennSink) EndSentence() { b.endWords() }

func (b pennSink) Word(word string, at int, tag string) error {
	if tag == "" && b.block.opts.Tags == GoldTags {
		return wordtag.NoTag(word)
	}
	t := b.taggedWord(word, at, tagOf(tag))
	if strings.Contains(word, `\`) {
		t.Text = strings.ReplaceAll(strings.ReplaceAll(word, `\/`, "/"), `\*`, "*")
	}
	return nil
}

func (e *Encoder) slash(dst []byte, s *Sentence, at *Place) []byte {
	if len(s.Tokens) == 0 {
		if isEmptyLine(s) {
			dst = append(dst, '\n')
		}
		return dst
	}
	if len(s.Readings) > 0 {
		for _, r := range e.readings(s, true) {
			dst = append(emit.SmallProbability(dst, r.Probability), '\t')
			for i := range s.Tokens {
				dst = e.slashWord(dst, s.Tokens[i].Text, &r.Tags[i])
			}
			dst[len(dst)-1] = '\n'
		}
		return append(dst, '\n')
	}
	if src := &s.source; src.label != "" && src.format == Slash {
		dst = append(append(dst, src.label...), '\t')
	}
	if len(e.opts.Columns) == 0 {
		for i := range s.Tokens {
			dst = e.slashWord(dst, s.Tokens[i].Text, &s.Tokens[i].Tags)
		}
	} else {
		r := e.newRow(s, at, emit.Unbroken, e.opts.Separator)
		for r.i = range s.Tokens {
			dst = endRow(r.append(dst, e.opts.Columns), ' ')
		}
	}
	if !s.source.continues {
		dst[len(dst)-1] = '\n'
	}
	return dst
}

func (e *Encoder) slashWord(dst []byte, word string, tags *Tags) []byte {
	dst = append(emit.Unbroken(dst, word), e.opts.Separator)
	return append(emit.Unbroken(dst, e.tag(tags)), ' ')
}

// isEmptyLine reports whether a sentence with no words stands for an empty line
// among sentences that have a line each. Its answer keeps the lines in step.
func isEmptyLine(s *Sentence) bool { return s.source.format == Lines || s.source.format == Tokens }
