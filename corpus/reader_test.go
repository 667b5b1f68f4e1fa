package corpus_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/hmmtag/hmmtag/corpus"
)

// samples has a small file for each dialect, which is detected unasked.
var samples = []struct {
	name, text string
	format     corpus.Format
	want       string
}{
	{"ud.conllu", "# newdoc id = a\n# text = du 12 500\n" + row("1-2", "du", "_", "_", "_") + row("1", "de", "ADP", "P", "_") +
		row("2", "le", "DET", "D", "_") + row("2.1", "ghost", "VERB", "V", "_") + row("3", "12 500", "NUM", "_", "_") + "\n" +
		row("1", "_", "SYM", "_", "_") + row("2", "#", "_", "_", "_") + "\n",
		corpus.CoNLLU, "de/ADP le/DET 12 500/NUM | _/SYM #"},
	{"x.conll", row("1", "Hi", "I", "UH", "_") + row("2", "!", "P", ".", "_") + row("1", "Bye", "I", "UH", "_"), corpus.CoNLLU, "Hi/I !/P | Bye/I"},
	{"hunpos", "New York\tNNP\t\nsleeps\tVBZ\t\n\n#\t#\t\n", corpus.Vertical, "New York/NNP sleeps/VBZ | #/#"},
	{"conll2003.txt", "-DOCSTART- -X- -X- O\n\nPeru NNP B-NP B-LOC\nwon VBD B-VP O\n\n# # B-NP O\n", corpus.Vertical, "Peru/NNP won/VBD | #/#"},
	{"tnt.tt", "%% made by TnT\n5\t\t\tCD\n%\t\t\tNN\n", corpus.Vertical, "5/CD %/NN"},
	{"treetagger", "<doc id=\"1\">\nGo\tVV\tgo\n.\tSENT\t.\n<s>\n<\tSYM\t<\n</s>\nHi\tUH\thi\n</doc>\n", corpus.Vertical, "Go/VV ./SENT | </SYM | Hi/UH"},
	{"lemmas.tt", "<p>\nLove\tNN\tlove\n<3\tSYM\t<unknown>\n", corpus.Vertical, "Love/NN <3/SYM"},
	{"two.pos", "Dogs NNS\nbark VBP\n", corpus.Vertical, "Dogs/NNS bark/VBP"},
	{"lower.txt", "the\tat\ndog\tnn\n", corpus.Vertical, "the/at dog/nn"},
	{"sheet.tsv", "Tag\tWord\nPUNCT\t\"\"\"\"\nINTJ\tHi\n\t\nPUNCT\t\",\"\n", corpus.Vertical, `"/PUNCT Hi/INTJ | ,/PUNCT`},
	{"from-r.tsv", "# Source: a survey\n\"Hi\"\t\"UH\"\n\"\"\"\"\t\"''\"\n", corpus.Vertical, `Hi/UH "/''`},
	{"titled.tsv", "My corpus\t\nword\ttag\nHi\tUH\n", corpus.CSV, "Hi/UH"},
	{"edited", "The\tDT\ndog NN\nsat\tVBD\n", corpus.Vertical, "The/DT dog/NN sat/VBD"},
	{"sheet.csv", "My corpus;\nWord;POS\n\";\";:\nHi;UH\n;\n'=1;SYM\n", corpus.CSV, ";/: Hi/UH | =1/SYM"},
	{"numbered.txt", "Sentence #,Word,POS,Tag\nSentence: 1,Dogs,NNS,O\n,\",\",\",\",O\nSentence: 2,Hi,UH,O\n", corpus.CSV, "Dogs/NNS ,/, | Hi/UH"},
	{"bare.csv", "Dogs,NOUN\nbark,VERB\n\nHi,INTJ\n", corpus.CSV, "Dogs/NOUN bark/VERB | Hi/INTJ"},
	{"ca01", "\n\n\tThe/at 1/2/cd --/-- //in\n\n\tYes/rb ./.\n", corpus.Slash, "The/at 1/2/cd --/-- //in | Yes/rb ./."},
	{"stanford.txt", "my_var_NN 1/2_CD\nand/or_CC\n", corpus.Slash, "my_var/NN 1/2/CD | and/or/CC"},
	{"daily.txt", "19980101-01-001-001/m  [中央/n  电台/n]nt  [/w  好/a  ]/w\n", corpus.Slash, "中央/n 电台/n [/w 好/a ]/w"},
	{"wsj.mrg", "( (S\n (NP (-NONE- *T*) (CD 1\\/2))\n (-LRB- -LRB-)))\n((UH Hi))\n", corpus.Penn, "1/2/CD -LRB-/-LRB- | Hi/UH"},
	{"trees", "(S (NP (NNS Dogs)) (VP (VBP bark)))\n", corpus.Penn, "Dogs/NNS bark/VBP"},
	{"wsj.pos", "======\n\n[ 1\\/2/CD cup/NN ]\nof/IN\n[ light/JJ|NN ]\n./.\n\n''/'' Hi/UH\n======\nBye/UH\n",
		corpus.Penn, "1/2/CD cup/NN of/IN light/JJ ./. ''/'' | Hi/UH | Bye/UH"},
	{"own.jsonl", `{"tokens":[{"text":"Hi","upos":"INTJ"},{"text":"\"","upos":"PUNCT"}]}` + "\n", corpus.JSONL, `Hi/INTJ "/PUNCT`},
	{"lists", `{"text":"Hi you","tokens":["Hi","you"],"tags":["UH","PRP"]}` + "\n", corpus.JSONL, "Hi/UH you/PRP"},
	{"records.jsonl", `{"n":{"text":1},"text":"Go. Caf\u00e9"}` + "\n" + `{"text":null}` + "\n", corpus.JSONL, "Go . | Café"},
	{"numbered", "1 The DT\n2 dog NN\n\n1 Hi UH\n", corpus.Vertical, "The/DT dog/NN | Hi/UH"},
	{"lines", "1\tThe/DT dog/NN\n2\tHi/UH\n", corpus.Slash, "The/DT dog/NN | Hi/UH"},
	{"doubled.tt", "The\tDT\tthe\ndog\t\tNN\tdog\n\u00a0\tSYM\t\u00a0\nsat\tVBD\tsit\n", corpus.Vertical, "The/DT dog/NN sat/VBD"},
	{"stts.tt", "Ja\tPTKANT\n.\t$.\nNein\tPTKANT\n!\t$.\n", corpus.Vertical, "Ja/PTKANT ./$. | Nein/PTKANT !/$."},
	{"unbroken.csv", "word,tag\nGo,VB\n.,.\nHi,UH\n", corpus.CSV, "Go/VB ./. | Hi/UH"},
	{"a.html", "<h1>A title</h1>\n<p>Dogs <em>don't</em>\nbark.\n", corpus.HTML, "A title | Dogs do n't bark ."},
	{"a.xml", "<a><h>A title</h>\n<p>Dogs <em>bark</em>.</p></a>\n", corpus.XML, "A title | Dogs bark ."},
	{"a.md", "# A title\n\nDogs *don't*\nbark.\n", corpus.Markdown, "A title | Dogs do n't bark ."},
	{"prose.txt", "Dogs don't\nbark. A title\n\nand/or this.\n", corpus.Text, "Dogs do n't bark . | A title | and/or this ."},
}

func utf16(order unicode.Endianness) func(string) string {
	return func(s string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
		return encoded
	}
}

func zipped(s string) string {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write([]byte(s))
	_ = w.Close()
	return buf.String()
}

func TestEveryDialectHoweverItWasSaved(t *testing.T) {
	savings := map[string]func(string) string{
		"clean":            strings.Clone,
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"CR":               strings.NewReplacer("\n", "\r").Replace,
		"BOM":              func(s string) string { return "\ufeff" + s },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"gzip":             zipped,
		"doubled blanks":   strings.NewReplacer("\n\n", "\n\n\n\n").Replace,
		"no final newline": func(s string) string { return strings.TrimRight(s, "\n") },
		"trailing spaces":  strings.NewReplacer("\n", " \n").Replace,
	}
	for _, c := range samples {
		for how, save := range savings {
			if how == "CR" && c.format.Raw() {
				continue // where paragraphs end is the tokenizer's business
			}
			r := corpus.NewReader(strings.NewReader(save(c.text)), corpus.ReadOptions{Name: c.name, Tokenizer: plain{}})
			sentences, err := r.ReadAll()
			if format, _ := r.Format(); err != nil || format != c.format || show(sentences) != c.want {
				t.Errorf("%s, %s: read as %v: %q, %v; want %v: %q", c.name, how, format, show(sentences), err, c.format, c.want)
			}
		}
	}
}

func TestProseIsRawText(t *testing.T) {
	for _, text := range []string{
		"", "Hello world", "and/or", "Use and/or or he/she here.",
		"See http://example.org/a and https://example.org/b/c",
		"The dog barks.\nThe cat sleeps.\nA bird sings.\n",
		"BORDEN TO BUY PRINCE CO FOR ABOUT 180 MLN DLRS\n",
		"(It was late (very late) by then.)\n",
		"1 Open the box.\n2 Take out the lamp.\n3 Plug it in.\n",
		"\tIt was late.\n\tWe went home, and\nslept.\n",
		"Call get_name or set_name on it.\n",
		"今天天气很好。\n我们去公园。\n",
	} {
		if f, err := corpus.NewReader(strings.NewReader(text), corpus.ReadOptions{}).Format(); f != corpus.Text || err != nil {
			t.Errorf("%q is read as %v, %v", text, f, err)
		}
	}
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	good := row("1", "a", "X", "_", "_")
	for _, c := range []struct{ name, text, want string }{
		{"f", "The/DT dog/NN\nA/DT cat sat/VBD\n", `f:2: the word "cat" has no tag`},
		{"f", "The\tDT\ndog\nsat\tVBD\n", `f:2: the word "dog" has no tag`},
		{"f", "The\ndog\tNN\nsat\tVBD\n", `f:1: the word "The" has no tag`},
		{"f", "The\ndog NN\nsat VBD\n", `f:1: the word "The" has no tag`},
		{"f", "The\tDT\nNew York\nsat\tVBD\n", `f:2: the word "New York" has no tag`},
		{"f.csv", "word,tag\nThe,DT\ndog,\n", `f.csv:3: the word "dog" has no tag`},
		{"f.csv", "word,tag\nThe,DT\n\"dog,NN\n", `f.csv:3: extraneous or missing "`},
		{"f.csv", "id,review\n1,a fine film\n", "f.csv: column 2 holds running text"},
		{"f.csv", "text,label\nIt was fine,POS\nI left early,NEG\n", "f.csv: column 1 holds running text"},
		{"f.csv", "word,tag\n\",PUNCT\nHi,INTJ\n\",PUNCT\n", "f.csv:2: the word runs over several lines"},
		{"f.tsv", "My words\nword\ttag\n\"\tPUNCT\nHi\tINTJ\n\"\tPUNCT\n", "f.tsv:3: the word runs over several lines"},
		{"f.csv", "word\r\n\"\r\nHi\r\n\"\r\n", "f.csv:2: the word runs over several lines"},
		{"f", "7 The DT\n3 dog NN\n9 sat VBD\n", "column 1 holds only numbers"},
		{"f.tsv", "The\tthe\tDT\nold\told\tJJ\ndog\tdog\tNN\nsat\tsit\tVBD\n", "column 2 repeats the words, as lemmas do"},
		{"f.tsv", "1\tgreat phone\n2\tbad one\n", "column 2 holds running text"},
		{"f.tsv", "DT\tThe\nNN\tdog\n.\t.\n", "column 1 holds tags, not words"},
		{"f", "the at\ndog nn\nsat vbd\n", "f: cannot tell the format"},
		{"f", "The|DT dog|NN", "f: cannot tell the format"},
		{"f", "[('The', 'DET'), ('dog', 'NOUN')]", "f: cannot tell the format"},
		{"f", good + good + "3\tb\t_\n", "f:3: a CoNLL-U row has 10 fields"},
		{"f", "# sent_id = 1\n1 a _ X _ _ _ _ _ _\n", "f:2: a CoNLL-U row has 10 fields"},
		{"f.conllu", good + row("x", "a", "X", "_", "_"), `f.conllu:2: "x" is not a CoNLL-U word ID`},
		{"f.conllu", row("1-2", "ab", "_", "_", "_") + good + "\n" + good, "f.conllu:1: the words of this range"},
		{"f.mrg", "((NN a))\n((NN b)\n", "f.mrg:2: the tree that starts here is never closed"},
		{"f.mrg", "((NN a)))\n", "f.mrg:1: this ) closes no bracket"},
		{"f.mrg", "(S (NN a)\n(b))\n", `f.mrg:2: the word "b" has no tag`},
		{"f.mrg", strings.Repeat("(", corpus.MaxDepth+1), "f.mrg:1: brackets are nested deeper"},
		{"f.jsonl", `{"text":"a"}` + "\n" + `{"body":"a"}`, `f.jsonl:2: no text in the record: it has no "text"`},
		{"f.jsonl", `{"text":"a"`, "f.jsonl:1: the line is not valid JSON"},
		{"f.jsonl", `{"a":` + strings.Repeat("[", corpus.MaxDepth), "f.jsonl:1: brackets are nested deeper"},
		{"f.jsonl", `{"tokens":["a","b"],"tags":["X"]}`, "f.jsonl:1: the record has 2 words and 1 tags"},
		{"f.jsonl", `{"tokens":["a"` + strings.Repeat(`,"a"`, 250_000) + "]}", "f.jsonl:1: the record lists more words than the limit"},
		{"f", "one\ncaf\xe9 au lait\n", "f:2: invalid bytes for UTF-8 (0xE9 at column 4)"},
		{"f", "H\x00i\x00", "f: invalid bytes"},
		{"f", zipped("The/DT dog/NN\n")[:20], "the compressed file is cut short"},
		{"f.jsonl", "\n" + strings.Repeat("a", corpus.MaxLine) + " \n", "f.jsonl:2: a line is longer than the limit"},
	} {
		_, err := readAll(strings.NewReader(c.text), corpus.ReadOptions{Name: c.name})
		var parseErr *corpus.ParseError
		if !errors.As(err, &parseErr) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestOptions(t *testing.T) {
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String("中央/n 电台/n\n")
	for _, c := range []struct {
		text string
		corpus.ReadOptions
		want string
	}{
		{gbk, corpus.ReadOptions{Encoding: simplifiedchinese.GBK}, "中央/n 电台/n"},
		{"1 The the DT\n2 dog dog NN\n", corpus.ReadOptions{WordColumn: 2, TagColumn: 4}, "The/DT dog/NN"},
		{"Wortart;Wort\nART;Der\nNN;Hund\n", corpus.ReadOptions{Format: corpus.CSV, WordColumn: 2, TagColumn: 1}, "Der/ART Hund/NN"},
		{`{"body":"Hi"}`, corpus.ReadOptions{Field: "body"}, "Hi"},
		{"a\x00b \x1c c", corpus.ReadOptions{Format: corpus.Tokens}, "a b c"},
		{"a\x00,X\n\x1f,X\n", corpus.ReadOptions{Format: corpus.CSV}, "a/X"},
		{"A. B\n\nC\n", corpus.ReadOptions{Format: corpus.Lines}, "A . B | C"},
		{"A.\u00a0B\n\nC\n", corpus.ReadOptions{Format: corpus.Tokens}, "A. B | C"},
		{"They can/VERB fish\n", corpus.ReadOptions{Format: corpus.Slash, Tags: corpus.SomeTags}, "They can/VERB fish"},
		{"They\ncan VERB\nfish\n", corpus.ReadOptions{Format: corpus.Vertical, Tags: corpus.SomeTags}, "They can/VERB fish"},
		{"the,DT\nword,POS\nis,VBZ\n", corpus.ReadOptions{Format: corpus.CSV}, "the/DT word/POS is/VBZ"},
		{"To\nNew York\n.\nNow\n", corpus.ReadOptions{Format: corpus.Vertical, Tags: corpus.NoTags}, "To New York . | Now"},
		{"New York\nsleeps\n.\n\nSan Diego\n", corpus.ReadOptions{Format: corpus.Vertical, Tags: corpus.NoTags}, "New York sleeps . | San Diego"},
		{"the at\ndog nn\n\nsat vbd\n", corpus.ReadOptions{Format: corpus.Vertical, Tags: corpus.NoTags, KnownTags: []corpus.Tags{{XPOS: "at"}, {XPOS: "nn"}, {XPOS: "vbd"}}}, "the/at dog/nn | sat/vbd"},
		{`{"tokens":["Hi"],"pos_tags":[7]}`, corpus.ReadOptions{Tags: corpus.NoTags}, "Hi"},
		{"Go\n!\nhe\nsaid\n\n", corpus.ReadOptions{Format: corpus.Vertical}, "Go ! he said"},
	} {
		if got := show(mustRead(t, c.text, c.ReadOptions)); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
	if _, err := readAll(strings.NewReader("The dog barks.\nWe left early.\n"), corpus.ReadOptions{Format: corpus.Vertical, Tags: corpus.NoTags}); !errors.Is(err, corpus.ErrRunningText) {
		t.Errorf("sentences read as vertical: got %v", err)
	}
	if _, err := readAll(strings.NewReader("a\x81 b"), corpus.ReadOptions{Encoding: simplifiedchinese.GBK}); !errors.Is(err, corpus.ErrEncoding) {
		t.Errorf("bytes that are not GBK: got %v", err)
	}
	if _, err := corpus.NewReader(strings.NewReader("Plain words."), corpus.ReadOptions{}).Read(); !errors.Is(err, corpus.ErrRawText) {
		t.Errorf("raw text and no tokenizer: got %v", err)
	}
}

func TestOneColumnIsUPOSOnlyIfAllOfItIs(t *testing.T) {
	for text, want := range map[string]corpus.Tags{"+/SYM\nb/NOUN": {UPOS: "SYM"}, "+/SYM\nb/NN": {XPOS: "SYM"}} {
		if got := mustRead(t, text, corpus.ReadOptions{})[0].Tokens[0].Tags; got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestWordsKnowTheirLines(t *testing.T) {
	for _, c := range samples {
		lines := strings.Split(repeat(c.text+"\n", c.format, 400), "\n")
		for _, s := range mustRead(t, strings.Join(lines, "\n"), corpus.ReadOptions{Name: c.name, Format: c.format, Tags: corpus.SomeTags}) {
			for i, w := range s.Tokens {
				line := strings.NewReplacer(`\/`, "/", `\u00e9`, "é").Replace(lines[s.LineOf(i)-1])
				if s.File != c.name || !strings.Contains(line, w.Text) {
					t.Fatalf("%s: %q is not on line %d of %s", c.name, w.Text, s.LineOf(i), s.File)
				}
			}
		}
	}
}

func TestPennLayout(t *testing.T) {
	sentences := mustRead(t, "[ light/JJ|NN ]\n\n[ that/WDT ]\n\nGo/VB\n", corpus.ReadOptions{})
	if got := show(sentences); got != "light/JJ that/WDT | Go/VB" {
		t.Fatalf("got %q", got)
	}
	if s := &sentences[0]; !s.Accepts(0, "NN") || s.Accepts(0, "VB") || s.Accepts(1, "NN") {
		t.Error("JJ|NN must allow NN for its own word, and nothing else")
	}
}

func TestStats(t *testing.T) {
	r := corpus.NewReader(strings.NewReader("a/NN b/_\nc/NN\n"), corpus.ReadOptions{})
	if _, err := r.ReadAll(); err != nil || r.Stats() != (corpus.Stats{Sentences: 2, Words: 3, Tagged: 2}) {
		t.Errorf("got %+v, %v", r.Stats(), err)
	}
}

func TestReadLexicon(t *testing.T) {
	want := []corpus.Entry{
		{Word: "ping", Tags: corpus.Tags{UPOS: "VERB"}}, {Word: "ping", Tags: corpus.Tags{XPOS: "NN"}},
		{Word: "New York", Tags: corpus.Tags{UPOS: "PROPN"}}, {Word: "#", Tags: corpus.Tags{UPOS: "SYM"}},
	}
	for name, text := range map[string]string{
		"a.txt": "\ufeff# my own words\r\nping VERB NN\r\n\r\nNew York\tPROPN\r\n# SYM",
		"a.tsv": "POS\tNote\tWord\nVERB NN\tp\tping\nPROPN\tn\tNew York\nSYM\th\t#\n",
		"b.csv": "sep=,\r\nMy words\r\n,\r\nword,tag\r\nping,VERB,NN\r\nNew York,PROPN\r\n#,SYM\r\n",
		"c.csv": "word\ttag\nping\tVERB NN\nNew York\tPROPN\n#\tSYM\n",
		"b.txt": "word tags\nping VERB NN\nNew York\tPROPN\n# SYM\n",
		"a.csv": "word;tag\nping;VERB\nping;NN\nNew York;PROPN\n#;SYM\n",
	} {
		if got, err := corpus.ReadLexicon(strings.NewReader(text), corpus.ReadOptions{Name: name}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	got, err := corpus.ReadLexicon(strings.NewReader("a X\nping\n"), corpus.ReadOptions{Name: "f"})
	if err != nil || got[1] != (corpus.Entry{Word: "ping"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := corpus.ReadLexicon(strings.NewReader("ping,VERB\n"), corpus.ReadOptions{Name: "f"}); err == nil {
		t.Errorf("a row with commas is taken for one word: %v", got)
	}
}

func TestLexiconLinesWithOneCell(t *testing.T) {
	verb := corpus.Tags{UPOS: "VERB"}
	for line, want := range map[string]corpus.Entry{
		"New York\t": {Word: "New York"}, "iPhone 15\t": {Word: "iPhone 15"}, "ping VERB\t": {Word: "ping", Tags: verb},
		"ping/VERB": {Word: "ping", Tags: verb}, "OS/X": {Word: "OS/X"}, "and/or": {Word: "and/or"},
	} {
		if got, err := corpus.ReadLexicon(strings.NewReader(line+"\r\n"), corpus.ReadOptions{}); err != nil || len(got) != 1 || got[0] != want {
			t.Errorf("%q: got %v, %v", line, got, err)
		}
	}
}

func TestLexiconEntriesAreNoTitle(t *testing.T) {
	want := []corpus.Entry{{Word: "ping", Tags: corpus.Tags{UPOS: "VERB"}}, {Word: "word", Tags: corpus.Tags{XPOS: "POS"}}}
	got, err := corpus.ReadLexicon(strings.NewReader("ping,VERB\nword,POS\n"), corpus.ReadOptions{Name: "a.csv"})
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestLemmasAreReadAndWritten(t *testing.T) {
	for name, text := range map[string]string{
		"a.conllu": "1\tDogs\tdog\tNOUN\t_\t_\t_\t_\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t_\t_\t_\t_\n" + row("3", "zz", "X", "_", "_"),
		"a.tt":     "Dogs\tNOUN\tdog\nbark\tVERB\tbark\nzz\tX\t<unknown>\n",
		"a.tsv":    "lemma\tword\ttag\ndog\tDogs\tNOUN\nbark\tbark\tVERB\n_\tzz\tX\n",
		"a.csv":    "word,upos,lemma\nDogs,NOUN,dog\nbark,VERB,bark\nzz,X,\n",
		"a.jsonl":  `{"tokens":["Dogs","bark","zz"],"tags":["NOUN","VERB","X"],"lemmas":["dog","bark",null]}`,
	} {
		for _, format := range []corpus.Format{corpus.CoNLLU, corpus.CSV, corpus.JSONL} {
			out, err := convert(strings.NewReader(text), corpus.ReadOptions{Name: name}, corpus.WriteOptions{Format: format}, nil)
			if w := mustRead(t, out, corpus.ReadOptions{Format: format})[0].Tokens; err != nil || w[0].Lemma != "dog" || w[1].Lemma != "bark" || w[2].Lemma != "" {
				t.Errorf("%s as %v: %q, %v", name, format, out, err)
			}
		}
	}
	if w := mustRead(t, "Peru NNP B-NP\nwon VBD B-VP\n", corpus.ReadOptions{})[0].Tokens[0]; w.Lemma != "" {
		t.Errorf("a chunk is taken for a lemma: %+v", w)
	}
}

func TestLexiconGivesLemmas(t *testing.T) {
	want := []corpus.Entry{
		{Word: "saw", Tags: corpus.Tags{UPOS: "VERB"}, Lemma: "see"}, {Word: "saw", Tags: corpus.Tags{XPOS: "NN"}, Lemma: "saw"},
		{Word: "hot dogs", Tags: corpus.Tags{UPOS: "NOUN"}, Lemma: "hot dog"},
	}
	for _, text := range []string{
		"saw\tVERB see\tNN saw\nhot dogs\tNOUN\thot dog\n",
		"saw VERB see\nsaw NN saw\nhot dogs\tNOUN\thot dog\n",
		"word\tlemma\ttag\nsaw\tsee\tVERB\nsaw\tsaw\tNN\nhot dogs\thot dog\tNOUN\n",
	} {
		if got, err := corpus.ReadLexicon(strings.NewReader(text), corpus.ReadOptions{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestReadGivesWhatReadAllGives(t *testing.T) {
	var text strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&text, "a/DET w%d/NOUN\n", i)
	}
	var kept []corpus.Sentence
	r := corpus.NewReader(strings.NewReader(text.String()), corpus.ReadOptions{})
	for s, err := r.Read(); err == nil; s, err = r.Read() {
		kept = append(kept, *s)
	}
	if all := mustRead(t, text.String(), corpus.ReadOptions{}); !reflect.DeepEqual(kept, all) || all[0].Tokens[0].UPOS != "DET" {
		t.Errorf("Read starts with %+v, and ReadAll with %+v", kept[0], all[0])
	}
}

func TestEitherTagInAnyFormat(t *testing.T) {
	for _, text := range []string{"light/JJ|NN hus/NN|NEU\n", "light\tJJ|NN\nhus\tNN|NEU\n", "word,tag\nlight,JJ|NN\nhus,NN|NEU\n"} {
		if s := mustRead(t, text, corpus.ReadOptions{}); show(s) != "light/JJ hus/NN|NEU" || !s[0].Accepts(0, "NN") {
			t.Errorf("%q: got %q", text, show(s))
		}
	}
}

func TestLexiconGivesCounts(t *testing.T) {
	want := []corpus.Entry{
		{Word: "ping", Tags: corpus.Tags{UPOS: "VERB"}, Count: 7}, {Word: "ping", Tags: corpus.Tags{XPOS: "NN"}, Count: 2},
		{Word: "温带", Tags: corpus.Tags{XPOS: "n"}, Count: 1075},
	}
	got, err := corpus.ReadLexicon(strings.NewReader("ping\t9\tVERB\t7\tNN\t2\n温带 1075 n\n"), corpus.ReadOptions{})
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
