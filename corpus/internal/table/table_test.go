package table

import (
	"strings"
	"testing"
)

func TestNewLayout(t *testing.T) {
	afresh := Options{Afresh: true}
	for _, c := range []struct {
		header, rows string // cells are separated by commas, and rows by bars
		options      Options
		want         Columns
	}{
		{"", "Dogs,NNS,dog|bark,VBP,bark", Options{Gold: true}, Columns{Word: 1, Tag: 2, Lemma: 3}},
		{"", "Dogs,dog|bark,bark", afresh, Columns{Word: 1}},
		{"", "1,Dogs,NNS|2,bark,VBP|1,Hi,UH", afresh, Columns{Number: 1, Word: 2, Tag: 3}},
		{"", "1,Dogs,NNS|1,bark,VBP|2,Hi,UH", afresh, Columns{Sentence: 1, Word: 2, Tag: 3}},
		{"", "1,CD|2,CD", afresh, Columns{Word: 1, Tag: 2}},
		{"Text,POS", "New York,NNP|sleeps,VBZ", afresh, Columns{Word: 1, Tag: 2}},
		{"text,label", "Fine,1|It was bad,0", afresh, Columns{Text: 1}},
		{"id,text", "1,我爱北京。", afresh, Columns{Text: 2}},
		{"id,Review", "1,Fine", Options{Field: "review"}, Columns{Text: 2}},
	} {
		var header []string
		if c.header != "" {
			header = strings.Split(c.header, ",")
		}
		var rows [][]string
		for row := range strings.SplitSeq(c.rows, "|") {
			rows = append(rows, strings.Split(row, ","))
		}
		if got, err := NewLayout(header, rows, c.options); err != nil || got.Columns != c.want {
			t.Errorf("%s|%s: got %+v, %v; want %+v", c.header, c.rows, got.Columns, err, c.want)
		}
	}
}

func TestTabsMayHaveNoQuoting(t *testing.T) {
	for text, want := range map[string]string{
		"id\ttext\n1\t\"Great\" phone\n2\t\"Bad\n":  `"Great" phone`,
		"id\ttext\n1\t\"A \"\"great\"\"\nphone\"\n": "A \"great\"\nphone",
	} {
		d, header := FindDialect(text, ",\t", "")
		if got := d.Rows(text[header.End:])[0].Cells[1]; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
