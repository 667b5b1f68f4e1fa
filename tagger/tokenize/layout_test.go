package tokenize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/eval"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/cuttest"
)

// Each text has "|" in place of the line breaks that end a sentence.
func TestLayout(t *testing.T) {
	for _, marked := range []string{
		"Chapter 1|The Beginning|It was a dark night, and the wind had not dropped since noon.",
		"Bring these:||* a warm coat;|* two pencils;|* the map.",
		"Steps:|1) heat the oil in a pan until it starts to smoke a little\n   and then lower the flame|2) add the rice",
		"Dear Ann,|Thank you for the lovely flowers that you sent last week.|Best wishes,|Tom",
		"apples|pears|rice",
		"We took the early train and by noon we had reached\nLondon, where we waited for an hour or two to meet\nAnn and her brother.",
		"Results|We took the early train and by noon we had reached\nLondon, where we waited for an hour or two to meet\nAnn and her brother.",
		"The list that we had made on the train was all wrong\n- or so it seemed to us when we read it again later\nthat night.",
		"When the door is shut,\nthe lamp goes out\nand the fan keeps turning for a minute or two.",
		"The river runs below the hill,\nThe heron stands\nAnd waits there still.",
		"It was signed by the\nMayor, who had come all the way from the coast to see Mr.\nLee.",
		"Dogs don't\nbark.",
	} {
		var want []string
		for part := range strings.FieldsFuncSeq(marked, func(r rune) bool { return r == '|' }) {
			want = append(want, cuttest.Show(cuttest.OneSentence{Tokenizer: english()}, part))
		}
		text := strings.ReplaceAll(marked, "|", "\n")
		for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
			if got := cuttest.Show(english(), text); got != strings.Join(want, " | ") {
				t.Errorf("%q\ngot  %s\nwant %s", text, got, strings.Join(want, " | "))
			}
		}
	}
}

func TestSentenceALine(t *testing.T) {
	gold := cuttest.Treebank(t, "en_ewt", "dev")
	var text strings.Builder
	for _, s := range gold {
		text.WriteString(s.Text + "\n")
	}
	if _, f1 := cuttest.Score(t, english(), text.String(), gold); f1 < 95 {
		t.Errorf("sentence F1 is %.2f", f1)
	}
}

func TestWrappingChangesLittle(t *testing.T) {
	gold := cuttest.Treebank(t, "en_ewt", "dev")
	text := eval.RawText(gold)
	_, want := cuttest.Score(t, english(), text, gold)
	for _, width := range []int{40, 60, 72, 80} {
		var wrapped strings.Builder
		for paragraph := range strings.SplitSeq(text, "\n\n") {
			line := ""
			for word := range strings.FieldsSeq(paragraph) {
				if line != "" && len(line)+len(word) > width {
					fmt.Fprintln(&wrapped, line)
					line = ""
				}
				line += word + " "
			}
			wrapped.WriteString(line + "\n\n")
		}
		if _, got := cuttest.Score(t, english(), wrapped.String(), gold); got < want-0.2 {
			t.Errorf("sentence F1 is %.2f at %d columns, and %.2f unwrapped", got, width, want)
		}
	}
}

func TestWrapsInChinese(t *testing.T) {
	zh := teach(chinese...).Tokenizer()
	text := []rune(strings.Repeat("他喜欢图书馆。我们喜欢2004音乐。他说：“好。”", 9))
	want := cuttest.Show(zh, string(text))
	for width := 16; width < 50; width++ {
		var wrapped strings.Builder
		for i, r := range text {
			if wrapped.WriteRune(r); i%width == width-1 {
				wrapped.WriteString([]string{"\n", "\r\n"}[width%2])
			}
		}
		if got := cuttest.Show(zh, wrapped.String()); got != want {
			t.Fatalf("at %d characters\ngot  %s\nwant %s", width, got, want)
		}
		cuttest.CheckCover(t, zh, wrapped.String(), true)
	}
	if got, want := cuttest.Show(zh, "音乐\n他喜欢图书馆。"), "音乐 | 他·喜欢·图书馆·。"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestKeepWhole(t *testing.T) {
	zh := teach(chinese...).Tokenizer()
	for _, c := range []struct {
		base               corpus.Tokenizer
		listed, text, want string
	}{
		{english(), "IL-2,cat,n't,no.", "Il-2 isn't a catalog, or 5 IL-x. I said no.", "Il-2·is·n't·a·catalog·,·or·5·IL·-·x·. | I·said·no·."},
		{english(), "New York,New,York City,Yahoo! Mail", "New\t York City has Yahoo! Mail", "New York·City·has·Yahoo! Mail"},
		{english(), "New York,cannot", "New\n\nYork cannot", "New | York·cannot"},
		{zh, "欢音,图书,馆", "他喜欢音乐。他喜欢图书馆。", "他·喜·欢音·乐·。 | 他·喜欢·图书馆·。"},
		{zh, "我们喜欢", "我们喜\n欢音乐。", "我们喜欢·音乐·。"},
	} {
		if got := cuttest.Show(tokenize.KeepWhole(c.base, strings.Split(c.listed, ",")), c.text); got != c.want {
			t.Errorf("%q\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}
