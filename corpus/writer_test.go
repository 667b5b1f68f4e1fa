package corpus_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

// weigh tags a sentence and adds a belief in which two labels share a UPOS.
func weigh(s *corpus.Sentence) {
	tagAll(s)
	for range s.Tokens {
		s.Estimates = append(s.Estimates, corpus.Estimate{Unknown: true, Choices: []corpus.Choice{
			{corpus.Tags{UPOS: "X", XPOS: "xx"}, 0.4}, {corpus.Tags{UPOS: "ADJ"}, 0.15}, {corpus.Tags{UPOS: "X", XPOS: "y"}, 0.25},
			{corpus.Tags{UPOS: "NOUN", XPOS: "a"}, 0.1}, {corpus.Tags{UPOS: "NOUN", XPOS: "b"}, 0.0999}, {corpus.Tags{UPOS: "SYM"}, 0.0001},
		}})
	}
}

func rank(s *corpus.Sentence) {
	tagAll(s)
	s.Readings = []corpus.Reading{
		{[]corpus.Tags{{UPOS: "X", XPOS: "xx"}}, 0.5}, {[]corpus.Tags{{UPOS: "X", XPOS: "y"}}, 0.25}, {[]corpus.Tags{{UPOS: "ADJ", XPOS: "z"}}, 1e-9},
	}
}

func TestWrite(t *testing.T) {
	type options = corpus.WriteOptions
	both := []corpus.Tagset{corpus.UPOS, corpus.XPOS}
	const runnersUp = "NOUN:0.1999,ADJ:0.1500"
	for _, c := range []struct {
		from corpus.Format
		text string
		to   options
		edit func(*corpus.Sentence)
		want string
	}{
		{corpus.Lines, "a b\n\nc", options{Format: corpus.Slash, Tagsets: both[1:]}, tagAll, "a/xx b/xx\n\nc/xx\n"},
		{corpus.Text, "é don't.\n\ndu\nb", options{Format: corpus.CoNLLU}, tagAll,
			"# newdoc\n# newpar\n# sent_id = 1\n# text = é don't.\n" + row("1", "é", "X", "xx", "TokenRange=0:1") +
				row("2-3", "don't", "_", "_", "SpaceAfter=No|TokenRange=2:7") + row("2", "do", "X", "xx", "_") + row("3", "n't", "X", "xx", "_") +
				row("4", ".", "X", "xx", "TokenRange=7:8") + "\n# newpar\n# sent_id = 2\n# text = du b\n" + row("1-2", "du", "_", "_", "TokenRange=10:12") +
				row("1", "de", "X", "xx", "_") + row("2", "le", "X", "xx", "_") + row("3", "b", "X", "xx", "TokenRange=13:14") + "\n"},
		{corpus.Tokens, "a b", options{Format: corpus.CoNLLU, Tree: true, FileNames: true}, nil,
			"# newdoc\n# newpar\n# sent_id = 1\n# text = a b\n# source = f\n1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n2\tb\t_\t_\t_\t_\t1\tdep\t_\t_\n\n"},
		{corpus.CoNLLU, "# c\r\n1\ta\tl\tU\tV\tF=1\t0\troot\t_\tM=1\r\n" + row("1.1", "e", "U", "V", "_"), options{Format: corpus.CoNLLU, Tagsets: both[:1]}, tagAll,
			"# c\n1\ta\tl\tX\tV\tF=1\t0\troot\t_\tM=1\n" + row("1.1", "e", "U", "V", "_") + "\n"},
		{corpus.Vertical, "<p>\r\n%% c\r\na\tU\tl\r\n\r\n\r\nb\tU\r\n</p>", options{Format: corpus.Vertical}, tagAll, "<p>\n%% c\na\tX\tl\n\n\nb\tX\n</p>\n"},
		{corpus.Vertical, "<p>\r\nid\tword\tlemma\tpos\r\n1\ta\tl\tU\r\n", options{Format: corpus.Vertical}, tagAll, "<p>\nid\tword\tlemma\tpos\n1\ta\tl\tX\n"},
		{corpus.Text, "😀 du", options{Format: corpus.JSONL, Tagsets: both[:1]}, tagAll,
			`{"tokens":[{"text":"😀","upos":"X","start":0,"end":1},{"text":"de","upos":"X","start":2,"end":4},{"text":"le","upos":"X","start":2,"end":4}]}` + "\n"},
		{corpus.JSONL, `{"sentences":7, "id":1e400,"text":"a.b"}` + "\n\n" + `{"text":" ","sentences":[]}`, options{Format: corpus.JSONL, Records: true}, nil,
			`{ "id":1e400,"text":"a.b","sentences":[{"tokens":[{"text":"a","start":0,"end":1},{"text":".","start":1,"end":2}]},` +
				`{"tokens":[{"text":"b","start":2,"end":3}]}]}` + "\n\n" + `{"text":" ","sentences":[]}` + "\n"},
		{corpus.Tokens, "=SUM(A1) @home\n-1,\" '=", options{Format: corpus.CSV, Tagsets: both, FileNames: true}, tagAll,
			"file,sentence,word,upos,xpos\nf,1,'=SUM(A1),X,xx\nf,1,'@home,X,xx\nf,2,\"'-1,\"\"\",X,xx\nf,2,''=,X,xx\n"},

		{corpus.CSV, "\"a\tb\nc\",X", options{Format: corpus.Vertical}, nil, "a b c\tX\n\n"},
		{corpus.CSV, "\"a b\nc\",X", options{Format: corpus.Slash}, nil, "a\u00a0b\u00a0c/X\n"},

		{corpus.Text, "a", options{Format: corpus.Vertical}, weigh, "a\tX\t0.6500\t" + runnersUp + "\tunknown\n\n"},
		{corpus.Text, "a", options{Format: corpus.CSV, Tagsets: both[:1]}, weigh,
			"sentence,word,upos,confidence,alternatives,unknown\n1,a,X,0.6500,\"" + runnersUp + "\",true\n"},
		{corpus.CoNLLU, row("1", "a", "_", "_", "Confidence=1|M=1") + "\n", options{Format: corpus.CoNLLU}, weigh,
			row("1", "a", "X", "xx", "M=1|Alternatives="+runnersUp+"|Confidence=0.6500|Unknown=Yes") + "\n"},
		{corpus.Text, "a", options{Format: corpus.JSONL, Tagsets: both[:1]}, weigh,
			`{"tokens":[{"text":"a","upos":"X","start":0,"end":1,"confidence":0.6500,` +
				`"alternatives":[{"tag":"NOUN","probability":0.1999},{"tag":"ADJ","probability":0.1500}],"unknown":true}]}` + "\n"},
		{corpus.Text, "a", options{Format: corpus.Slash, NBest: 2}, rank, "0.5\ta/X\n1e-09\ta/ADJ\n\n"},
		{corpus.Text, "a", options{Format: corpus.JSONL, NBest: 2, Tagsets: both}, rank,
			`{"tokens":[{"text":"a","upos":"X","xpos":"xx","start":0,"end":1}],` +
				`"nbest":[{"probability":0.5,"upos":["X"],"xpos":["xx"]},{"probability":0.25,"upos":["X"],"xpos":["y"]}]}` + "\n"},
	} {
		got, err := convert(strings.NewReader(c.text), corpus.ReadOptions{Name: "f", Format: c.from}, c.to, c.edit)
		if err != nil || got != c.want {
			t.Errorf("%v %q as %v: %v\ngot  %q\nwant %q", c.from, c.text, c.to.Format, err, got, c.want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	const text = "=A1/SYM \"/PUNCT ,/PUNCT ;/PUNCT '=/SYM \\/SYM\n<b>/X %%/SYM #/SYM _/SYM 1/2/NUM café/NOUN\n"
	want := show(mustRead(t, text, corpus.ReadOptions{}))
	for _, format := range []corpus.Format{corpus.Slash, corpus.Vertical, corpus.CSV, corpus.CoNLLU, corpus.JSONL} {
		var out strings.Builder
		w := corpus.NewWriter(&out, corpus.WriteOptions{Format: format})
		for _, s := range mustRead(t, text, corpus.ReadOptions{}) {
			_ = w.Write(&s)
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		if got := show(mustRead(t, out.String(), corpus.ReadOptions{})); got != want {
			t.Errorf("%v: got %q, want %q", format, got, want)
		}
	}
}

func TestOffsetsCountCharactersAcrossBlocks(t *testing.T) {
	text := strings.Repeat("Café 😀 naïve. 天气。\r\n\r\nplain words. ", 2000)
	out, err := convert(strings.NewReader(text), corpus.ReadOptions{Format: corpus.Text}, corpus.WriteOptions{Format: corpus.JSONL}, nil)
	if err != nil {
		t.Fatal(err)
	}
	characters, words := []rune(text), 0
	for line := range strings.Lines(out) {
		var s struct{ Tokens []corpus.Token }
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		for _, w := range s.Tokens {
			if words++; string(characters[w.Start:w.End]) != w.Text {
				t.Fatalf("%+v is not the text at its offsets", w)
			}
		}
	}
	if words != 20000 {
		t.Errorf("%d words", words)
	}
}

func TestWriterRefusesAFormatThatIsOnlyRead(t *testing.T) {
	if err := corpus.NewWriter(new(strings.Builder), corpus.WriteOptions{Format: corpus.Penn}).Write(&corpus.Sentence{}); err == nil {
		t.Error("no error")
	}
}
