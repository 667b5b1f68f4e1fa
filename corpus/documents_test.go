package corpus_test

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"flag"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/hmmtag/hmmtag/corpus"
)

// dress returns a word as HTML or XML, and as Markdown, with some inline markup.
func dress(word string, style int) (element, markdown string) {
	element, markdown = html.EscapeString(word), strings.NewReplacer("&", "&amp;", "<", `\<`, "*", `\*`).Replace(word)
	letters := []rune(word)
	switch {
	case !unicode.IsLetter(letters[0]):
	case style == 0:
		return "<em>" + element + "</em>", "*" + markdown + "*"
	case style == 1:
		return `<a href="x.html">` + element + "</a>", "[" + markdown + "](x.html)"
	case style == 2 && word == "unreal":
		return "<b>un</b>real", "**un**real"
	}
	return element, markdown
}

var inlineMarkup = regexp.MustCompile(`</?[a-z]+[^>]*>|\*\*|\\`)

func TestMarkupGivesTheWordsOfPlainText(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	vocabulary := strings.Fields(`Dogs unreal don't du café 天气 😀 & < * "quoted" end. AT&T`)
	rapid.Check(t, func(t *rapid.T) {
		var text, elements, markdown strings.Builder
		for range rapid.IntRange(1, 4).Draw(t, "paragraphs") {
			text.WriteString("So")
			elements.WriteString("<p>So")
			markdown.WriteString("So")
			for _, word := range rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 12).Draw(t, "words") {
				element, marked := dress(word, rapid.IntRange(0, 4).Draw(t, "style"))
				text.WriteString(" " + word)
				elements.WriteString(" " + element)
				markdown.WriteString(" " + marked)
			}
			text.WriteString("\n\n")
			elements.WriteString("</p>\n")
			markdown.WriteString("\n\n")
		}
		times := rapid.SampledFrom([]int{1, 1, 1, 1, 1, 1, 1, 100}).Draw(t, "times") // to fill several blocks
		want, _ := readAll(strings.NewReader(repeat(text.String(), corpus.Text, times)), corpus.ReadOptions{Format: corpus.Text})
		for format, source := range map[corpus.Format]string{corpus.HTML: elements.String(), corpus.XML: elements.String(), corpus.Markdown: markdown.String()} {
			source = repeat(source, format, times)
			got, err := readAll(strings.NewReader(source), corpus.ReadOptions{Format: format})
			if err != nil || show(got) != show(want) {
				t.Fatalf("%v: got %.200q, %v; want %.200q", format, show(got), err, show(want))
			}
			for i, s := range got {
				if surface(&s) != surface(&want[i]) || s.NewPar != want[i].NewPar {
					t.Fatalf("%v: %q is spaced as %q", format, want[i].Text, surface(&s))
				}
				for j, w := range s.Tokens {
					written := text.String()[want[i].Tokens[j].Start%text.Len():][:want[i].Tokens[j].End-want[i].Tokens[j].Start]
					if sliced := html.UnescapeString(inlineMarkup.ReplaceAllString(source[w.Start:w.End], "")); sliced != written {
						t.Fatalf("%v: the offsets of %q give %q", format, written, source[w.Start:w.End])
					}
				}
			}
		}
	})
}

func TestEveryIDComesBack(t *testing.T) {
	const rows = 3000
	texts := []string{"She said \"no\", twice.\nThen 😀.", "", "Fine; thanks", strings.Repeat("Long café. ", 30_000)}
	for _, comma := range ",;\t" {
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma = comma
		_ = w.Write([]string{"id", "text", "word"})
		want := make([]string, rows)
		for i := range want {
			if want[i] = texts[i%3]; i == 1000 {
				want[i] = texts[3]
			}
			_ = w.Write([]string{strconv.Itoa(i), want[i], "a,b"})
		}
		w.Flush()
		in := corpus.ReadOptions{Format: corpus.CSV, Field: "text", Tags: corpus.NoTags}
		out, err := convert(dribble{strings.NewReader(file.String()), 4099}, in, corpus.WriteOptions{Format: corpus.CSV, Columns: []corpus.Column{corpus.ColumnWord}}, nil)
		cells, csvErr := csv.NewReader(strings.NewReader(out)).ReadAll()
		if err != nil || csvErr != nil || !slices.Equal(cells[0], []string{"word", "id", "input_word"}) {
			t.Fatalf("%q: %.80q, %v, %v", comma, out, err, csvErr)
		}
		got := map[string][]string{}
		for _, row := range cells[1:] {
			got[row[1]] = append(got[row[1]], row[0])
		}
		for i, text := range want {
			if words, ok := got[strconv.Itoa(i)]; !ok || strings.Join(words, "") != squeeze(text) {
				t.Fatalf("%q: row %d has the words %.10q", comma, i, words)
			}
		}
	}
}

func TestLongLineIsOneLine(t *testing.T) {
	for _, words := range []int{4500, 100_000} {
		for from, unit := range map[corpus.Format]string{corpus.Lines: "ab ", corpus.Tokens: "ab ", corpus.Slash: "ab/X "} {
			for to, perWord := range map[corpus.Format]string{corpus.Slash: "ab/X", corpus.JSONL: `"ab"`} {
				line := strings.Repeat(unit, words) + "\n"
				out, err := convert(strings.NewReader(line+line), corpus.ReadOptions{Format: from}, corpus.WriteOptions{Format: to}, tagAll)
				first, _, _ := strings.Cut(out, "\n")
				if err != nil || strings.Count(out, "\n") != 2 || strings.Count(first, perWord) != words || to == corpus.JSONL && !json.Valid([]byte(first)) {
					t.Errorf("%d words, %v to %v: %d lines, %v", words, from, to, strings.Count(out, "\n"), err)
				}
			}
		}
	}
	if got := mustRead(t, strings.Repeat(row("2", "ab", "X", "_", "_"), 2100), corpus.ReadOptions{}); len(got) != 1 {
		t.Errorf("a CoNLL-U sentence is read as %d", len(got))
	}
}

func TestLongRecordIsOneLine(t *testing.T) {
	text := strings.Repeat(" ", 40_000) + strings.Repeat("Dogs bark at cafés. ", 20_000)
	record := `{"id":1,"text":"` + text + "\"}\n"
	out, err := convert(strings.NewReader(record+`{"text":"a"}`), corpus.ReadOptions{}, corpus.WriteOptions{Format: corpus.JSONL, Records: true}, nil)
	first, second, _ := strings.Cut(out, "\n")
	var got struct {
		Sentences []struct{ Tokens []corpus.Token }
	}
	if err := cmp.Or(err, json.Unmarshal([]byte(first), &got)); err != nil || len(got.Sentences) != 20_000 || !strings.HasPrefix(second, `{"text":"a",`) {
		t.Fatalf("%d sentences, and then %.40q; %v", len(got.Sentences), second, err)
	}
	if w := got.Sentences[19_999].Tokens[3]; string([]rune(text)[w.Start:w.End]) != "cafés" {
		t.Errorf("%+v is not at its offsets", w)
	}
}

func TestVRTIsWellFormed(t *testing.T) {
	const file = "id,Author's name,1,text\n\"<&\"\"\",\"a\nb\",x,\"AT&T <b> \"\"x\"\".\n\nMore\"\n2,,,\n3,c,d,Last one\n"
	out, err := convert(strings.NewReader(file), corpus.ReadOptions{Format: corpus.CSV, Field: "text"}, corpus.WriteOptions{Format: corpus.VRT}, tagAll)
	var got struct {
		Texts []struct {
			ID        string   `xml:"id,attr"`
			Sentences []string `xml:"p>s"`
		} `xml:"text"`
	}
	if err := cmp.Or(err, xml.Unmarshal([]byte("<all>"+out+"</all>"), &got)); err != nil || len(got.Texts) != 3 {
		t.Fatalf("%q: %v", out, err)
	}
	if first := got.Texts[0]; first.ID != `<&"` || len(first.Sentences) != 2 || !strings.HasPrefix(first.Sentences[0], "\nAT&T\tX\t_\n<b>\tX") {
		t.Errorf("got %q", first)
	}
	if back := show(mustRead(t, out, corpus.ReadOptions{Name: "a.vrt"})); back != `AT&T/X <b>/X "x"/X ./X | More/X | Last/X one/X` {
		t.Errorf("it reads back as %q", back)
	}
}

func TestOnlyFormulasAreGuarded(t *testing.T) {
	const words = "- + = -- -5 -2.5 '- -LRB- +1 -1-1 =A1 @home"
	out, err := convert(strings.NewReader(words), corpus.ReadOptions{Format: corpus.Tokens}, corpus.WriteOptions{Format: corpus.CSV, Columns: []corpus.Column{corpus.ColumnWord}}, nil)
	if got := strings.Join(strings.Fields(out), " "); err != nil || got != "word - + = -- -5 -2.5 ''- '-LRB- '+1 '-1-1 '=A1 '@home" {
		t.Errorf("got %q, %v", got, err)
	}
	if back := show(mustRead(t, out, corpus.ReadOptions{Format: corpus.CSV})); back != words {
		t.Errorf("it reads back as %q", back)
	}
}

func TestMarshalGivesTheShapeOfJSONL(t *testing.T) {
	const text = "Café 😀. Dogs don't"
	want, _ := convert(strings.NewReader(text), corpus.ReadOptions{Format: corpus.Text}, corpus.WriteOptions{Format: corpus.JSONL}, tagAll)
	var got strings.Builder
	for _, s := range new(corpus.Cutter).Cut(plain{}, text) {
		tagAll(&s)
		if err := json.NewEncoder(&got).Encode(s); err != nil {
			t.Fatal(err)
		}
	}
	if got.String() != want {
		t.Errorf("got %s, want %s", &got, want)
	}
}

func TestWrapBetweenHanIsNoSpace(t *testing.T) {
	out, err := convert(strings.NewReader("天\n气。\n好 a\nb"), corpus.ReadOptions{Format: corpus.Text}, corpus.WriteOptions{Format: corpus.CoNLLU}, nil)
	if err != nil || !strings.Contains(out, "# text = 天气。\n") || !strings.Contains(out, "# text = 好 a b\n") || strings.Count(out, "SpaceAfter=No") != 3 {
		t.Errorf("got %s, %v", out, err)
	}
}
