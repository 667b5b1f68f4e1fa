package tokenize_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/cuttest"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func english() corpus.Tokenizer { return models.English().Tokenizer() }

var englishCases = [][2]string{
	{"ééé ñññ bring the ladder", "ééé·ñññ·bring·the·ladder"},
	{"We’re sure it won’t.", "We·’re·sure·it·wo·n’t·."},
	{"O'Sullivan said 'stop' and I don't.", "O'Sullivan·said·'·stop·'·and·I·do·n't·."},
	{"It works :).", "It·works·:)·."},
	{"Try example.org or example.net today.", "Try·example.org·or·example.net·today·."},
	{"“Shut the gate.” Nobody moved.", "“·Shut·the·gate·.·” | Nobody·moved·."},
	{"Pack fruit, e.g. pears, for lunch.", "Pack·fruit·,·e.g.·pears·,·for·lunch·."},
	{"Take bus no. 12 home.", "Take·bus·no.·12·home·."},
	{"Is it ready? No. We need glue.", "Is·it·ready·? | No·. | We·need·glue·."},
	{"We chose plan B. It failed in 1987. Then we left.", "We·chose·plan·B·. | It·failed·in·1987·. | Then·we·left·."},
	{"A heading\n\nThe body.", "A·heading | The·body·."},
	{"A heading\r\n \r\nThe body\r\rEnd", "A·heading | The·body | End"},
	{"one\u2028two\u00a0three\ffour", "one·two·three·four"},

	// Clitics and fused forms.
	{"I CAN'T; you shouldn't've, he cannot, it isnt", "I·CA·N'T·;·you·should·n't·'ve·,·he·can·not·,·it·is·nt"},
	{"The boys' coats and my in-law's hat", "The·boys·'·coats·and·my·in·-·law·'s·hat"},
	{"Its walls hid its very gate at six o'clock.", "Its·walls·hid·its·very·gate·at·six·o'clock·."},

	{"We regret its not being so", "We·regret·its·not·being·so"},
	{"I think its a fake", "I·think·it·s·a·fake"},

	// A missing space.
	{"The parcel arrived late.The box was wet. Sales fell in 2019.The shop closed.",
		"The·parcel·arrived·late·. | The·box·was·wet·. | Sales·fell·in·2019·. | The·shop·closed·."},
	{"Call fmt.Println or once.Do(f) now", "Call·fmt.Println·or·once.Do·(·f·)·now"},

	// Units, names of software, entities and emphasis.
	{"The file is 4GB. It weighs 2kg, not 512MB.", "The·file·is·4·GB·. | It·weighs·2·kg·,·not·512·MB·."},
	{"I use node.js and C++. Try C#, g++ or a+b.", "I·use·node.js·and·C++·. | Try·C#·,·g++·or·a·+·b·."},
	{"Tom &amp; Jerry", "Tom·&amp;·Jerry"},
	{"A &quot;caf&eacute;&#39;&#39; isn&#39;t &lt;b&gt;&nbsp;R&D;", "A·&quot;·caf&eacute;·&#39;&#39;·is·n&#39;t·&lt;·b·&gt;·&nbsp;·R&D·;"},
	{"He _will_ thrive, __very well__, in my_file.", "He·_·will·_·thrive·,·__·very·well·__·,·in·my_file·."},

	// Fiction.
	{`"Is it raining?" Nora asked. "Run!" Mrs. Lee shouted.`, `"·Is·it·raining·?·"·Nora·asked·. | "·Run·!·"·Mrs.·Lee·shouted·.`},
	{`"Run!" He said no more. "Why?" Tom left.`, `"·Run·!·" | He·said·no·more·. | "·Why·?·" | Tom·left·.`},
	{`"Why?" asked Mr. Knightley. "Oh! how odd--very _odd_."`, `"·Why·?·"·asked·Mr.·Knightley·. | "·Oh·!·how·odd·--·very·_·odd·_·.·"`},
	{"A well-worn, anti-war e-mail from the mast-head.", "A·well·-·worn·,·anti-war·e-mail·from·the·mast·-·head·."},
	{"Wait . . . what?! Fine...", "Wait·.·.·.·what·?! | Fine·..."},

	// News and manuals.
	{"Prof. J. R. Smith left the U.S. Army on Jan. 5.", "Prof.·J.·R.·Smith·left·the·U.S.·Army·on·Jan.·5·."},
	{"Acme Inc. rose 3.5% to $1,200.50 at 3:30pm.", "Acme·Inc.·rose·3.5·%·to·$·1,200.50·at·3:30·pm·."},
	{"It grew.[12] It fell.", "It·grew·.·[·12·] | It·fell·."},
	{"See (https://a.org/b_(c)?d=1), /usr/bin/go or jo-b@x.co.uk.", "See·(·https://a.org/b_(c)?d=1·)·,·/usr/bin/go·or·jo-b@x.co.uk·."},
	{"The Falcon900 plays mp3 files", "The·Falcon900·plays·mp3·files"},

	// Characters that must stay together, and bytes that are no characters.
	{"ok👍🏽👨\u200d👩\u200d👧🇫🇷🇩🇪 #fun @jo_9", "ok·👍🏽·👨\u200d👩\u200d👧·🇫🇷·🇩🇪·#fun·@jo_9"},
	{"cafe\u0301, hy\u00adphen \u200bzero\x00end", "cafe\u0301·,·hy\u00adphen·\u200bzero·end"},
	{"a\x1cb\x1f c\x7f\u0080d", "a·b·c·d"},
	{"caf\xe9 cr\xe8me.", "caf\xe9·cr\xe8me·."},
}

func TestEnglish(t *testing.T) {
	en := english()
	for _, c := range englishCases {
		if got := cuttest.Show(en, c[0]); got != c[1] {
			t.Errorf("%q\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestWordsEndsNoSentence(t *testing.T) {
	got := cuttest.Show(cuttest.OneSentence{Tokenizer: english()}, "It works. It doesn't.\n\nFine")
	if want := "It·works·.·It·does·n't·.·Fine"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// drawChunks draws the runs of text of a paragraph.
func drawChunks(t *rapid.T) []string {
	piece := rapid.SampledFrom(strings.Fields(`the The It its cannot Mr no B I etc U.S extraordinarily 12 é don't
		. . , , ; : ! ? " ' ( ) - -- ... :) ” “ ’ its a well-worn it’s`))
	chunk := rapid.Map(rapid.SliceOfN(piece, 1, 3), func(s []string) string { return strings.Join(s, "") })
	return rapid.SliceOfN(chunk, 1, 40).Draw(t, "chunks")
}

// The fast path does not take no-break spaces, so this also checks it against
// the general one.
func TestKindOfSpaceDoesNotMatter(t *testing.T) {
	en := english()
	rapid.Check(t, func(t *rapid.T) {
		chunks := drawChunks(t)
		want := cuttest.Show(en, strings.Join(chunks, " "))
		for _, space := range []string{"\t", "  ", "\x1f", "\u00a0"} {
			if got := cuttest.Show(en, strings.Join(chunks, space)); got != want {
				t.Fatalf("with %q\ngot  %s\nwant %s", space, got, want)
			}
		}
	})
}

func TestParagraphsAreIndependent(t *testing.T) {
	en := english()
	rapid.Check(t, func(t *rapid.T) {
		a, b := strings.Join(drawChunks(t), " "), strings.Join(drawChunks(t), " ")
		if got, want := cuttest.Show(en, a+"\n\n"+b), cuttest.Show(en, a)+" | "+cuttest.Show(en, b); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	})
}

func TestHostileTextIsCovered(t *testing.T) {
	en, zh := english(), teach(chinese...).Tokenizer()
	for _, text := range cuttest.Hostile(20000) {
		cuttest.CheckCover(t, en, text, true)
		cuttest.CheckCover(t, zh, text, true)
		cuttest.CheckCover(t, tokenize.KeepWhole(zh, []string{"中中", "a-a"}), text, true)
	}
	cuttest.CheckCover(t, en, strings.Repeat("x", 1<<20), true)
}

func TestCuttingDoesNotAllocate(t *testing.T) {
	var text strings.Builder
	for _, c := range englishCases {
		if !strings.Contains(c[0], "&") { // decoding an entity does
			text.WriteString(c[0] + " ")
		}
	}
	en, c := english(), new(corpus.Cutter)
	if n := testing.AllocsPerRun(3, func() { c.Cut(en, text.String()) }); n > 1 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzNothingLost(f *testing.F) {
	for _, text := range cuttest.Seeds() {
		f.Add(text)
	}
	for _, c := range englishCases {
		f.Add(c[0])
	}
	en, other := english(), teach(append(french, chinese...)...).Tokenizer()
	keeper := tokenize.KeepWhole(other, []string{"a-b", "欢音", "喜欢20", "du", "a."})
	f.Fuzz(func(t *testing.T, text string) {
		cuttest.CheckCover(t, en, text, true)
		cuttest.CheckCover(t, other, text, false)
		cuttest.CheckCover(t, keeper, text, false)
	})
}

func BenchmarkEnglish(b *testing.B) {
	var text strings.Builder
	for _, s := range cuttest.Treebank(b, "en_gum_open", "dev") {
		text.WriteString(s.Text + " ")
	}
	cuttest.Benchmark(b, english(), text.String())
}

func BenchmarkHostile(b *testing.B) { cuttest.BenchmarkHostile(b, english()) }

func BenchmarkUnspaced(b *testing.B) {
	cuttest.Benchmark(b, teach(chinese...).Tokenizer(), strings.Repeat("我们喜欢新图书馆", 10000))
}

func BenchmarkLoad(b *testing.B) {
	data := marshal(b, add(new(tokenize.Learner), cuttest.Treebank(b, "en_ewt", "train")).Tokenizer())
	for b.Loop() {
		if err := new(tokenize.Tokenizer).UnmarshalBinary(data); err != nil {
			b.Fatal(err)
		}
	}
}
