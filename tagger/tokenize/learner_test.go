package tokenize_test

import (
	"bytes"
	"encoding"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/cuttest"
)

// sentence reads words between spaces, with multiwords written "du=de+le",
// and then perhaps " # " and the text.
func sentence(line string) corpus.Sentence {
	words, text, _ := strings.Cut(line, " # ")
	s := corpus.Sentence{Text: text}
	for field := range strings.FieldsSeq(words) {
		first := len(s.Tokens)
		form, parts, multi := strings.Cut(field, "=")
		if !multi {
			parts = form
		}
		for word := range strings.SplitSeq(parts, "+") {
			s.Tokens = append(s.Tokens, corpus.Token{Text: word})
		}
		if multi {
			s.Multiwords = append(s.Multiwords, corpus.Multiword{Text: form, First: first, Last: len(s.Tokens) - 1})
		}
	}
	return s
}

// teach shows a learner each line several times.
func teach(lines ...string) *tokenize.Learner {
	var l tokenize.Learner
	for range 5 {
		for _, line := range lines {
			s := sentence(line)
			l.Add(&s)
		}
	}
	return &l
}

func add(l *tokenize.Learner, sentences []corpus.Sentence) *tokenize.Learner {
	for i := range sentences {
		l.Add(&sentences[i])
	}
	return l
}

var (
	french = []string{
		"Il parle du=de+le vin de l' année . # Il parle du vin de l'année.",
		"Elle vend des pommes # Elle vend des pommes", "Le goût des=de+les fruits # Le goût des fruits",
		"MM. Roux et Blanc , dit -il . # MM. Roux et Blanc, dit-il.",
	}
	chinese = []string{"我们 喜欢 音乐 。", "他 喜欢 图书馆 。", "他 说 ： “ 好 。 ” 我们 走 了 。 # 他说：“好。”我们走了。"}
)

// spanish returns a corpus with clitics on many verbs, and a word that has none.
func spanish() []string {
	lines := []string{"Una catarse ."}
	for letter := 'b'; letter <= 'z'; letter++ {
		lines = append(lines, strings.ReplaceAll("Va a mi_arse=mi_ar+se , mi_ándose=mi_ando+se .", "_", string(letter)))
	}
	return lines
}

func TestEverySentenceADocument(t *testing.T) {
	var l tokenize.Learner
	for i := range 60 {
		s := sentence([]string{"他 走 了 。 # 他走了。", "他 说 走 。 了 。 # 他说走。了。"}[i%10/9])
		s.NewDoc = true
		l.Add(&s)
	}
	if got, want := cuttest.Show(l.Tokenizer(), "他走了。他走了。"), "他·走·了·。 | 他·走·了·。"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each word is in the corpus once, so only the lexicon can tell how to cut new ones.
func TestPredictedCutsTeachOnlyScriptsWithoutSpaces(t *testing.T) {
	for _, c := range []struct {
		annotated string
		learns    bool
	}{{"我 喜欢 秋天", true}, {"I like autumn", false}} {
		var l tokenize.Learner
		annotated, predicted := sentence(c.annotated), sentence("熊猫 吃 竹子 # 熊猫吃竹子")
		l.Add(&annotated)
		for range 10 {
			l.AddPredicted(&predicted)
		}
		if got := cuttest.Show(l.Tokenizer(), "竹子熊猫吃"); (got == "竹子·熊猫·吃") != c.learns {
			t.Errorf("after %q, the cut is %s", c.annotated, got)
		}
	}
}

func TestLexiconInformsCutting(t *testing.T) {
	var l tokenize.Learner
	var lexicon []corpus.Entry
	random, next := rand.New(rand.NewPCG(1, 1)), '一'
	draw := func() (words []string) {
		for range 6 {
			word := ""
			for range 2 + random.IntN(2) {
				word, next = word+string(next), next+1
			}
			words, lexicon = append(words, word), append(lexicon, corpus.Entry{Word: word})
		}
		return words
	}
	for range 100 {
		s := sentence(strings.Join(draw(), " "))
		l.Add(&s)
	}
	words := draw()
	text, want := strings.Join(words, ""), strings.Join(words, "·")
	if got := cuttest.Show(l.Tokenizer(), text); got == want {
		t.Fatal("the words are found without the lexicon")
	}
	l.AddLexicon(lexicon)
	var saved tokenize.Learner
	if err := saved.UnmarshalBinary(marshal(t, &l)); err != nil {
		t.Fatal(err)
	}
	if got := cuttest.Show(saved.Tokenizer(), text); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConventions(t *testing.T) {
	for _, c := range []struct {
		name       string
		corpus     []string
		text, want string
	}{
		{"none", nil, "Dr. Lee's well-worn map cost $3.50. Don't!", "Dr.·Lee's·well-worn·map·cost·$·3.50·. | Don't·!"},
		{
			"Brown", []string{"I don't like Ann's well-worn $5 hat ."},
			"We won't sell Bob's old-time $9 map.", "We·won't·sell·Bob's·old-time·$9·map·.",
		},
		{
			"Penn", []string{"I do n't like Ann 's well-worn $ 5 hat .", "`` She is n't Jo 's , '' he said ."},
			"We didn't sell Bob's old-time $9 map.", "We·did·n't·sell·Bob·'s·old-time·$·9·map·.",
		},
		{
			"hyphens", []string{"A well - worn e-mail came .", "The old - time e-book is half - read ."},
			"A long-lost e-card.", "A·long·-·lost·e-card·.",
		},
		{"a word that starts with a mark", []string{"Dit is 'n hond ."}, "Daar is 'n kat.", "Daar·is·'n·kat·."},
		{
			"French", french, "Du thé, dit-il. MM. Petit et l’ami vend des pommes. Le goût des fruits.",
			"De·le·thé·,·dit·-il·. | MM.·Petit·et·l’·ami·vend·des·pommes·. | Le·goût·de·les·fruits·.",
		},
		{
			"Italian", []string{"Il colore dell'=di+l' acqua . # Il colore dell'acqua."},
			"Dell'oro e dell’aria.", "Di·l'·oro·e·di·l'·aria·.",
		},
		{
			"Portuguese", []string{"Ele queixa-se=queixa+se de tudo . # Ele queixa-se de tudo.", "O guarda-chuva caiu . # O guarda-chuva caiu."},
			"Ela senta-se.", "Ela·senta·se·.",
		},
		{"Spanish", spanish(), "Para quedarse, quedándose sin Omarse ni catarse.", "Para·quedar·se·,·quedando·se·sin·Omarse·ni·catarse·."},
		{"digits in unspaced words", []string{"他 有 500万 个 。", "第5 年 有 3 个 。"}, "第7年有20万个。", "第7·年·有·20万·个·。"},
		{"Chinese", chinese, "他喜欢音乐。我们喜欢图书馆。", "他·喜欢·音乐·。 | 我们·喜欢·图书馆·。"},
		{"ASCII marks in Chinese", chinese, "他喜欢音乐!我们走了?好。", "他·喜欢·音乐·! | 我们·走·了·? | 好·。"},
		{"Thai, with combining marks", []string{"ที่นี่ ดี มาก"}, "ดีมากที่นี่", "ดี·มาก·ที่นี่"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := cuttest.Show(teach(c.corpus...).Tokenizer(), c.text); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAccuracy(t *testing.T) {
	for _, c := range []struct {
		train            []string
		words, sentences float64
	}{
		{[]string{"en_ewt", "en_gum_open"}, 99.3, 87.3},
		{[]string{"en_gum_open", "en_ewt"}, 99.9, 95.5},
		{[]string{"fr_sequoia"}, 98.5, 70},
		{[]string{"af_afribooms"}, 99.3, 98},
		{[]string{"wo_wtb"}, 98.5, 85},
		{[]string{"es_open"}, 99.6, 98},
		{[]string{"pt_open"}, 99.7, 82},
		{[]string{"ru_open"}, 99.3, 95},
		{[]string{"zh_open"}, 93.2, 98.5},
		{[]string{"ja_open"}, 97.3, 97},
	} {
		t.Run(c.train[0], func(t *testing.T) {
			var l tokenize.Learner
			for _, name := range c.train {
				add(&l, cuttest.Treebank(t, name, "train"))
			}
			cuttest.CheckAccuracy(t, l.Tokenizer(), cuttest.Treebank(t, c.train[0], "dev"), c.words, c.sentences)
		})
	}
}

func TestAccuracyFromBareWords(t *testing.T) {
	var l tokenize.Learner
	for _, s := range cuttest.Treebank(t, "en_ewt", "train") {
		l.Add(&corpus.Sentence{Tokens: s.Tokens})
	}
	cuttest.CheckAccuracy(t, l.Tokenizer(), cuttest.Treebank(t, "en_ewt", "dev"), 98.5, 84)
}

func marshal(tb testing.TB, m encoding.BinaryMarshaler) []byte {
	tb.Helper()
	data, err := m.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestLearningGoesOnFromItsBytes(t *testing.T) {
	more := []corpus.Sentence{sentence("Du=De+le pain , svp. ici # Du pain, svp. ici"), sentence(chinese[0])}
	more[0].NewPar = true
	var resumed tokenize.Learner
	if err := resumed.UnmarshalBinary(marshal(t, teach(french...))); err != nil {
		t.Fatal(err)
	}
	add(&resumed, more)
	whole := add(teach(french...), more)
	if !bytes.Equal(marshal(t, &resumed), marshal(t, whole)) {
		t.Error("the learners differ")
	}
	if !bytes.Equal(marshal(t, resumed.Tokenizer()), marshal(t, whole.Tokenizer())) {
		t.Error("their tokenizers differ")
	}
}

func TestTokenizerSurvivesItsBytes(t *testing.T) {
	const text = "Du thé, dit-il. MM. Petit vend des pommes. 他喜欢音乐。"
	saved := teach(append(chinese, french...)...).Tokenizer()
	data := marshal(t, saved)
	var loaded tokenize.Tokenizer
	if err := loaded.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if got, want := cuttest.Show(&loaded, text), cuttest.Show(saved, text); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for n := range data {
		if loaded.UnmarshalBinary(data[:n]) == nil {
			t.Fatalf("the first %d of %d bytes load", n, len(data))
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	for _, l := range []*tokenize.Learner{teach(), teach(french[0]), teach(chinese[0])} {
		f.Add(marshal(f, l))
		f.Add(marshal(f, l.Tokenizer()))
	}
	text := strings.Join(cuttest.Seeds(), " ")
	f.Fuzz(func(t *testing.T, data []byte) {
		if loaded := new(tokenize.Tokenizer); loaded.UnmarshalBinary(data) == nil {
			cuttest.CheckCover(t, loaded, text, false)
		}
		if l := new(tokenize.Learner); l.UnmarshalBinary(data) == nil {
			cuttest.CheckCover(t, l.Tokenizer(), text, false)
		}
	})
}

func FuzzLearn(f *testing.F) {
	for _, line := range append(append(cuttest.Seeds(), french...), chinese...) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		l := teach(line)
		var loaded tokenize.Tokenizer
		if err := loaded.UnmarshalBinary(marshal(t, l.Tokenizer())); err != nil {
			t.Fatal(err)
		}
		if err := l.UnmarshalBinary(marshal(t, l)); err != nil {
			t.Fatal(err)
		}
		cuttest.CheckCover(t, &loaded, line, false)
	})
}

func BenchmarkLearn(b *testing.B) {
	train := cuttest.Treebank(b, "en_ewt", "train")
	for b.Loop() {
		add(new(tokenize.Learner), train).Tokenizer()
	}
}

func ExampleLearner() {
	var l tokenize.Learner
	for _, verb := range []string{"do", "ca", "could", "was"} {
		l.Add(&corpus.Sentence{Tokens: []corpus.Token{{Text: "I"}, {Text: verb}, {Text: "n't"}, {Text: "."}}})
	}
	var c corpus.Cutter
	for _, token := range c.Cut(l.Tokenizer(), "We didn't.")[0].Tokens {
		fmt.Println(token.Start, token.Text)
	}
	// Output:
	// 0 We
	// 3 did
	// 6 n't
	// 9 .
}
