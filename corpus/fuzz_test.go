package corpus_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
)

func FuzzDetect(f *testing.F)   { fuzzReader(f, corpus.Detect) }
func FuzzText(f *testing.F)     { fuzzReader(f, corpus.Text) }
func FuzzLines(f *testing.F)    { fuzzReader(f, corpus.Lines) }
func FuzzTokens(f *testing.F)   { fuzzReader(f, corpus.Tokens) }
func FuzzCoNLLU(f *testing.F)   { fuzzReader(f, corpus.CoNLLU) }
func FuzzVertical(f *testing.F) { fuzzReader(f, corpus.Vertical) }
func FuzzCSV(f *testing.F)      { fuzzReader(f, corpus.CSV) }
func FuzzSlash(f *testing.F)    { fuzzReader(f, corpus.Slash) }
func FuzzPenn(f *testing.F)     { fuzzReader(f, corpus.Penn) }
func FuzzJSONL(f *testing.F)    { fuzzReader(f, corpus.JSONL) }
func FuzzHTML(f *testing.F)     { fuzzReader(f, corpus.HTML) }
func FuzzXML(f *testing.F)      { fuzzReader(f, corpus.XML) }
func FuzzMarkdown(f *testing.F) { fuzzReader(f, corpus.Markdown) }

// fuzzReader checks that any input is refused, or else gives the same words
// however it is delivered, loses no text, and makes well-formed output.
func fuzzReader(f *testing.F, format corpus.Format) {
	for i, c := range samples {
		if c.format == format || format <= corpus.Tokens {
			f.Add(c.text, uint8(0))
			f.Add(strings.ReplaceAll(c.text, "\n", "\r\n"), uint8(i+1))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		o := corpus.ReadOptions{Format: format, Tags: corpus.TagUse(choice % 3)}
		sentences, err := readAll(strings.NewReader(text), o)
		dribbled, dribbledErr := readAll(dribble{strings.NewReader(text), int(choice/3) + 1}, o)
		if (err == nil) != (dribbledErr == nil) || show(sentences) != show(dribbled) {
			t.Fatalf("whole: %q, %v; in pieces: %q, %v", show(sentences), err, show(dribbled), dribbledErr)
		}
		if err != nil {
			return
		}
		words, surfaces := 0, 0
		for _, s := range sentences {
			surfaces += len(s.Tokens) - len(s.Multiwords)
			for i, w := range s.Tokens {
				if words++; strings.TrimSpace(w.Text) == "" || !utf8.ValidString(w.Text) || s.LineOf(i) < 1 {
					t.Fatalf("bad word %+v", w)
				}
			}
		}
		if format != corpus.Detect && format <= corpus.Tokens && utf8.ValidString(text) {
			var spelled strings.Builder
			for _, s := range sentences {
				spelled.WriteString(surface(&s))
			}
			if squeeze(spelled.String()) != squeeze(strings.TrimPrefix(text, "\ufeff")) {
				t.Fatalf("the words spell %q", spelled.String())
			}
		}
		checkOutputs(t, text, o, words, surfaces)
	})
}

var formula = regexp.MustCompile(`^(=.|[-+@].*[A-Za-z(])`)

func squeeze(s string) string { return strings.Join(strings.FieldsFunc(s, corpus.IsSpace), "") }

func checkOutputs(t *testing.T, text string, o corpus.ReadOptions, words, surfaces int) {
	t.Helper()
	write := func(format corpus.Format) string {
		out, err := convert(strings.NewReader(text), o, corpus.WriteOptions{Format: format, Records: true, Tree: true, Confidence: true}, weigh)
		if errors.Is(err, corpus.ErrColumns) {
			t.SkipNow() // the format has no room for a column
		}
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	for line := range strings.Lines(write(corpus.JSONL)) {
		if line != "\n" && !json.Valid([]byte(line)) {
			t.Fatalf("not JSON: %q", line)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(write(corpus.CSV))).ReadAll()
	if err != nil || max(len(rows)-1, 0) < surfaces {
		t.Fatalf("%d CSV rows for %d words: %v", len(rows), surfaces, err)
	}
	for _, cell := range slices.Concat(rows...) {
		if formula.MatchString(cell) {
			t.Fatalf("a formula: %q", cell)
		}
	}
	if out := write(corpus.Vertical); strings.Count(out, "\tunknown") < surfaces {
		t.Fatalf("rows are lost in %q", out)
	}
	for line := range strings.Lines(write(corpus.Arrays)) {
		if line != "\n" && !json.Valid([]byte(line)) {
			t.Fatalf("not JSON: %q", line)
		}
	}
	out := write(corpus.CoNLLU)
	r := corpus.NewReader(strings.NewReader("#\n\n"+out), corpus.ReadOptions{Format: corpus.CoNLLU})
	if _, err := r.ReadAll(); err != nil || r.Stats().Tagged != words {
		t.Fatalf("%q has %d tagged words, want %d: %v", out, r.Stats().Tagged, words, err)
	}
}

func FuzzLexicon(f *testing.F) {
	f.Add("ping VERB NN\nNew York\tPROPN\n# note\n", false)
	f.Add("word,tag\n\",\",PUNCT\n", true)
	f.Add(",X", true)
	f.Fuzz(func(t *testing.T, text string, asCSV bool) {
		entries, _ := corpus.ReadLexicon(strings.NewReader(text), corpus.ReadOptions{Name: map[bool]string{true: "f.csv"}[asCSV]})
		for _, e := range entries {
			if e.Word == "" || (e.UPOS == "") == (e.XPOS == "") {
				t.Fatalf("bad entry %+v", e)
			}
		}
	})
}
