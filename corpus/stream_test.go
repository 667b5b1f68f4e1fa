package corpus_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hmmtag/hmmtag/corpus"
)

func TestDeliveryDoesNotMatter(t *testing.T) {
	check := func(name, text string, in corpus.ReadOptions) {
		out := corpus.WriteOptions{Format: corpus.CoNLLU}
		want, err := convert(strings.NewReader(text), in, out, nil)
		if err != nil {
			t.Fatal(name, err)
		}
		for _, size := range []int{1 + len(text)/700, 4099} {
			if got, err := convert(dribble{strings.NewReader(text), size}, in, out, nil); got != want {
				t.Errorf("%s in pieces of %d bytes differs (%v)", name, size, err)
			}
		}
	}
	check("a quote after a rule", "=====\nGo/VB\n=====\n''/''\nNow/RB\n", corpus.ReadOptions{Format: corpus.Penn})
	for _, c := range samples {
		check(c.name, c.text, corpus.ReadOptions{Format: c.format, Tags: corpus.SomeTags})
		check(c.name, repeat(c.text, c.format, 20000/len(c.text)), corpus.ReadOptions{Format: c.format, Tags: corpus.SomeTags})
	}
	for _, unit := range []string{"word ", "Abc.\n", "天气很好。", "é\n.\nb\n", strings.Repeat("x", 40000) + " "} {
		for _, format := range []corpus.Format{corpus.Text, corpus.Vertical} {
			check(unit[:4], strings.Repeat(unit, 100000/len(unit)), corpus.ReadOptions{Format: format, Tags: corpus.NoTags})
		}
	}
}

func TestLongParagraphIsCutBetweenSentences(t *testing.T) {
	for _, unit := range []string{"Dogs don't\nbark at cafés. ", "今天天气很好。"} {
		text := strings.Repeat(unit, 6000)
		got := mustRead(t, text, corpus.ReadOptions{Format: corpus.Text})
		want := new(corpus.Cutter).Cut(plain{}, text)
		if len(got) != len(want) {
			t.Fatalf("%q: %d sentences, want %d", unit, len(got), len(want))
		}
		for i := range want {
			g, w, last := &got[i], &want[i], len(want[i].Tokens)-1
			if g.Text != w.Text || g.Tokens[0] != w.Tokens[0] || g.Line != w.Line || g.NewPar != (i == 0) || g.SpaceAfter(last) != w.SpaceAfter(last) {
				t.Fatalf("sentence %d: got %+v, want %+v", i, g, w)
			}
		}
	}
}

func TestEndlessSentenceIsCutAndNothingLost(t *testing.T) {
	const words = 200_000
	for format, unit := range map[corpus.Format]string{
		corpus.Text: "ab ", corpus.Lines: "ab ", corpus.Tokens: "ab ", corpus.Slash: "ab/X ", corpus.Penn: "ab/X\n",
		corpus.Vertical: "ab\tX\n", corpus.CSV: "ab,X\n", corpus.CoNLLU: row("2", "ab", "X", "_", "_"),
	} {
		r := corpus.NewReader(strings.NewReader(strings.Repeat(unit, words)), corpus.ReadOptions{Format: format, Tokenizer: plain{}})
		s, err := r.Read()
		for ; err == nil; s, err = r.Read() {
			if n := len(s.Tokens); n > corpus.MaxMarkedSentence || format == corpus.Text && n > corpus.MaxSentence || s.Tokens[0].Text != "ab" || s.Tokens[n-1].Text != "ab" {
				t.Fatalf("%v: a sentence of %d words, from %q to %q", format, n, s.Tokens[0].Text, s.Tokens[n-1].Text)
			}
		}
		if !errors.Is(err, io.EOF) || r.Stats().Words != words {
			t.Errorf("%v: %d words, %v", format, r.Stats().Words, err)
		}
	}
}

func TestLongWord(t *testing.T) {
	word := strings.Repeat("x", 1<<20)
	sentences := mustRead(t, "a "+word+" b", corpus.ReadOptions{Format: corpus.Text})
	if got := strings.ReplaceAll(show(sentences), " | ", " "); got != "a "+word+" b" {
		t.Errorf("got %d bytes", len(got))
	}
	_, err := readAll(strings.NewReader("a\n"+strings.Repeat(word, 16)+"x"), corpus.ReadOptions{Format: corpus.Text})
	if err == nil || err.Error() != "line 2: a word is longer than the limit of 16 MiB" {
		t.Errorf("got %v", err)
	}
}

// A reader that asked for more would wait for ever on a real pipe.
func TestSentenceComesWithoutFurtherInput(t *testing.T) {
	for _, c := range []struct {
		format corpus.Format
		text   string
	}{
		{corpus.Text, "a\n\n"}, {corpus.Lines, "a\n"}, {corpus.Lines, "a\r\n"}, {corpus.Tokens, "a\n"}, {corpus.Slash, "a/X\n"},
		{corpus.Vertical, "a\n\n"}, {corpus.Vertical, "<s>\na\n</s>\n"}, {corpus.Vertical, ".\tSENT\n"},
		{corpus.Vertical, "New York\nsleeps\n\n"}, {corpus.Vertical, ". SENT\n"},
		{corpus.CoNLLU, row("1", "a", "_", "_", "_") + "\n"}, {corpus.JSONL, `{"text":"a"}` + "\n"}, {corpus.Penn, "((X a))\n"},
	} {
		waited := false
		pipe := io.MultiReader(iotest.OneByteReader(strings.NewReader(c.text)), readerFunc(func([]byte) (int, error) {
			waited = true
			return 0, io.EOF
		}))
		_, err := corpus.NewReader(pipe, corpus.ReadOptions{Format: c.format, Tokenizer: plain{}, Tags: corpus.NoTags}).Read()
		if err != nil || waited {
			t.Errorf("%v %q: waited %v, %v", c.format, c.text, waited, err)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestReadErrorIsNotTheEnd(t *testing.T) {
	broken := errors.New("broken")
	_, err := readAll(io.MultiReader(strings.NewReader("a/X b/X\nc/X"), iotest.ErrReader(broken)), corpus.ReadOptions{})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
