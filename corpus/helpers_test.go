package corpus_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"
	"testing"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus"
)

// plain is a tokenizer that cuts at spaces, around full stops and Chinese
// characters, and before "n't". It reads "du" as "de le".
type plain struct{}

func (plain) Words(c *corpus.Cutter, text string)     { cutPlain(c, text, false) }
func (plain) Sentences(c *corpus.Cutter, text string) { cutPlain(c, text, true) }

func cutPlain(c *corpus.Cutter, text string, sentences bool) {
	start, breaks := 0, 0
	flush := func(end int) {
		switch text[start:end] {
		case "":
			return
		case "du":
			c.Expand(start, end, "de", "le")
		case "don't":
			c.Split(start, end, 2)
		default:
			c.Word(start, end)
		}
		start, breaks = end, 0
	}
	for i, r := range text {
		stop := r == '.' || r == '。'
		switch {
		case corpus.IsSpace(r):
			flush(i)
			start += len(string(r))
			if r == '\n' {
				breaks++
			}
		case stop, unicode.Is(unicode.Han, r):
			flush(i)
			flush(i + len(string(r)))
		}
		if sentences && (stop || breaks > 1) {
			c.EndSentence()
		}
	}
	flush(len(text))
}

func readAll(r io.Reader, o corpus.ReadOptions) ([]corpus.Sentence, error) {
	o.Tokenizer = plain{}
	return corpus.NewReader(r, o).ReadAll()
}

func mustRead(t testing.TB, text string, o corpus.ReadOptions) []corpus.Sentence {
	t.Helper()
	sentences, err := readAll(strings.NewReader(text), o)
	if err != nil {
		t.Fatal(err)
	}
	return sentences
}

// show writes words as word/tag, with " | " between sentences.
func show(sentences []corpus.Sentence) string {
	var lines []string
	for _, s := range sentences {
		var words []string
		for _, t := range s.Tokens {
			words = append(words, strings.TrimSuffix(t.Text+"/"+cmp.Or(t.UPOS, t.XPOS), "/"))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, " | ")
}

// convert takes the path that a tagger takes: blocks in, edited sentences out.
func convert(r io.Reader, in corpus.ReadOptions, out corpus.WriteOptions, edit func(*corpus.Sentence)) (string, error) {
	in.Tokenizer = plain{}
	reader := corpus.NewReader(r, in)
	var batch corpus.Batch
	var buf bytes.Buffer
	w := corpus.NewWriter(&buf, out)
	for {
		block, err := reader.ReadBlock()
		if errors.Is(err, io.EOF) {
			err = w.Flush()
			return buf.String(), err
		}
		if err != nil {
			return "", err
		}
		sentences, err := batch.Parse(block)
		if err != nil {
			return "", err
		}
		for i := range sentences {
			if edit != nil {
				edit(&sentences[i])
			}
			if err := w.Write(&sentences[i]); err != nil {
				return "", err
			}
		}
	}
}

func tagAll(s *corpus.Sentence) {
	for i := range s.Tokens {
		s.Tokens[i].UPOS, s.Tokens[i].XPOS = "X", "xx"
	}
}

// row returns a CoNLL-U row.
func row(id, form, upos, xpos, misc string) string {
	return strings.Join([]string{id, form, "_", upos, xpos, "_", "_", "_", "_", misc}, "\t") + "\n"
}

// A dribble delivers its input in pieces of at most the given size.
type dribble struct {
	io.Reader
	size int
}

func (d dribble) Read(p []byte) (int, error) { return d.Reader.Read(p[:min(len(p), d.size)]) }

// repeat returns a file that holds a sample n times.
func repeat(text string, format corpus.Format, n int) string {
	if format == corpus.XML {
		return "<all>" + strings.Repeat(text, n) + "</all>"
	}
	return strings.Repeat(text, n)
}
