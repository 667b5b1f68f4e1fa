package tagcmd

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// awkward words look like headers, tags, numbers, quoting and markup.
var awkward = []string{
	"word", "text", "form", "tag", "sentence", "id", "NOUN", "NN", "IN", "SEE", "ALSO", "X", "_", "1", "2", "3", "1-2", "-5", "=1+1", "@home",
	`"`, `"a,b"`, "'", ",", ";", ".", "#", "%%", "<b>", "</s>", "<", "&", "&amp;", "and/or", "TCP/IP", "a_b", "-DOCSTART-", "(", "[1]", "{",
	"New York", "Los Angeles", "dog", "barks", "café", "天气", "😀",
}

// A layout writes sentences as one kind of input.
type layout struct {
	file  string
	args  []string
	write func(sentences [][]string) string
}

// each writes a file with a head, the words of each sentence, and an end after each.
func each(head string, word func(sentence, i int, w string) string, end string) func([][]string) string {
	return func(sentences [][]string) string {
		var text strings.Builder
		text.WriteString(head)
		for n, words := range sentences {
			for i, w := range words {
				text.WriteString(word(n+1, i+1, w))
			}
			text.WriteString(end)
		}
		return text.String()
	}
}

// records writes a file with a head, and a record for the text of each sentence.
func records(head string, record func(text string) string, foot string) func([][]string) string {
	return func(sentences [][]string) string {
		var text strings.Builder
		for _, words := range sentences {
			text.WriteString(record(strings.Join(words, " ")))
		}
		return head + text.String() + foot
	}
}

func quoted(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }

func marshaled(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

// tabbed writes a word as the first cell of a row of vertical text.
func tabbed(w string) string {
	if strings.HasPrefix(w, `"a`) {
		return quoted(w)
	}
	return w
}

func layouts() []layout {
	prose := records("", func(text string) string { return text + "\n" }, "")
	unspaced := strings.NewReplacer(" ", "\u00a0").Replace
	element := func(text string) string { return "<p>" + html.EscapeString(text) + "</p>\n" }
	punctuation := regexp.MustCompile(`[[:punct:]]`)
	return []layout{
		{"a.txt", nil, prose},
		{"notes", nil, prose},
		{"a.txt", []string{"--from", "lines"}, prose},
		{"a.txt", []string{"--from", "tokens"}, prose},
		{"a.md", nil, records("", func(text string) string { return punctuation.ReplaceAllString(text, `\$0`) + "\n\n" }, "")},
		{"a.html", nil, records("", element, "")},
		{"a.xml", nil, records("<doc>", element, "</doc>")},
		{"a.jsonl", nil, records("", func(text string) string { return `{"text":` + marshaled(text) + "}\n" }, "")},
		{"a.csv", nil, records("id,text\n", func(text string) string { return "d," + quoted(text) + "\n" }, "")},
		{"a.csv", []string{"--field", "review"}, records("id;review\n", func(text string) string { return "d;" + quoted(text) + "\n" }, "")},
		{"a.tsv", nil, records("id\ttext\n", func(text string) string { return "d\t" + quoted(text) + "\n" }, "")},
		{"a.tsv", nil, records("", func(text string) string { return "ham\tsay " + text + "\n" }, "")},
		{"a.csv", nil, each("sentence,word\n", func(n, _ int, w string) string { return fmt.Sprintf("%d,%s\n", n, quoted(w)) }, "")},
		{"a.csv", nil, each("tag,word\n", func(_, _ int, w string) string { return "NN," + quoted(w) + "\n" }, "\n")},
		{"a.tsv", nil, each("word\ttag\n", func(_, _ int, w string) string { return tabbed(w) + "\tNN\n" }, "\n")},
		{"a.tt", nil, each("", func(_, _ int, w string) string { return tabbed(w) + "\tNN\n" }, "\n")},
		{"a.txt", []string{"--from", "vertical"}, each("1\tSay\n", func(_, i int, w string) string { return fmt.Sprintf("%d\t%s\n", i+1, tabbed(w)) }, "\n")},
		{"a.vrt", nil, each("<text>\n", func(_, _ int, w string) string {
			return strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;").Replace(w) + "\tNN\n"
		}, "</s>\n")},
		{"a.slash", nil, each("", func(_, _ int, w string) string { return unspaced(w) + "/NN " }, "\n")},
		{"a.mrg", nil, each("", func(_, _ int, w string) string { return unspaced(w) + "/NN\n" }, "\n")},
		{"a.conllu", nil, each("", func(_, i int, w string) string { return fmt.Sprintf("%d\t%s%s\n", i, w, strings.Repeat("\t_", 8)) }, "\n")},
	}
}

// wordsIn returns the text of an output without its tags, by the format's own rules.
func wordsIn(t *rapid.T, format, out string) string {
	var words []string
	if format == "csv" {
		rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
		if err != nil {
			t.Fatalf("%v in %q", err, out)
		}
		for i := 1; i < len(rows); i++ {
			words = append(words, rows[i][slices.Index(rows[0], "word")])
		}
		return strings.Join(words, " ")
	}
	for line := range strings.Lines(out) {
		switch format {
		case "slash":
			for token := range strings.SplitSeq(line, " ") {
				words = append(words, token[:max(strings.LastIndexByte(token, '/'), 0)])
			}
		case "conllu":
			if cells := strings.Split(line, "\t"); len(cells) == 10 {
				words = append(words, cells[1])
			}
		case "vertical", "vrt":
			if strings.Contains(line, "\t") {
				words = append(words, line, html.UnescapeString(line)) // vertical text may be a copy of VRT
			}
		default:
			var value any
			if err := json.Unmarshal([]byte(line), &value); err != nil {
				t.Fatalf("%v in %q", err, line)
			}
			words = appendWords(words, value)
		}
	}
	return strings.Join(words, " ")
}

// appendWords appends the tokens in a line of JSONL or of arrays.
func appendWords(words []string, value any) []string {
	switch v := value.(type) {
	case map[string]any:
		if v["upos"] != nil {
			return append(words, v["text"].(string))
		}
		return appendWords(appendWords(words, v["sentences"]), v["tokens"])
	case []any:
		for _, element := range v {
			if word, ok := element.(string); ok {
				words = append(words, word)
			} else if words = appendWords(words, element); isStrings(element) {
				break // the first array of a sentence has its words
			}
		}
	}
	return words
}

func isStrings(value any) bool {
	list, _ := value.([]any)
	return len(list) > 0 && reflect.TypeOf(list[0]) == reflect.TypeFor[string]()
}

// TestNoWordIsLost checks that the characters of the input's words are in the
// output's words, in order, unless the command fails.
func TestNoWordIsLost(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "600", "rapid.nofailfile": "true", "rapid.shrinktime": "2s"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	dir, all := t.TempDir(), layouts()
	runs, refusals := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		l := all[rapid.Uint32().Draw(t, "layout")%uint32(len(all))]
		format := rapid.SampledFrom([]string{"slash", "vertical", "csv", "conllu", "jsonl", "vrt", "arrays"}).Draw(t, "format")
		shuffled := rapid.Permutation(awkward).Draw(t, "words")
		sentences := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(shuffled), 1, 4), 1, 4).Draw(t, "sentences")
		text := l.write(sentences)
		if l.file == "notes" && looksTagged.MatchString(text) {
			return
		}
		out, err := tagNamed(dir, l.file, text, append(l.args, "--to", format)...)
		if runs++; err != nil {
			refusals++
			return
		}
		rest := wordsIn(t, format, out)
		for _, r := range strings.Join(strings.Fields(strings.Join(slices.Concat(sentences...), "")), "") {
			var found bool
			if _, rest, found = strings.Cut(rest, string(r)); !found {
				t.Fatalf("%s %v: %q is lost from\n%s\nin\n%s", l.file, l.args, r, text, out)
			}
		}
	})
	if refusals > runs/5 {
		t.Errorf("%d of %d inputs are refused", refusals, runs)
	}
}

// looksTagged matches a file that, having no extension, is rightly taken for a
// corpus: a line has a tag for its second word, or names columns.
var looksTagged = regexp.MustCompile(`(?m)^(\d )?\S+ (NOUN|NN)\b|\A.*\b(word|text|form)\b.*[,;]|\A.*[,;].*\b(word|text|form)\b`)
