package language

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

// others are in languages that are not built in.
var others = []string{
	"Il treno per la capitale è partito con un ritardo di due ore, ma la maggior parte dei passeggeri non si è lamentata e ha aspettato in silenzio.",
	"La casa che ho comprato si trova in una piccola città del nord, e da lì si vede il mare.",
	"De trein naar de hoofdstad is met een vertraging van twee uur vertrokken, en de meeste reizigers hebben er niet over geklaagd.",
	"Tåget till huvudstaden gick två timmar för sent, men de flesta av resenärerna var inte arga och det var en fin dag.",
	"Trenul de la ora două a plecat cu o mare întârziere, dar nu s-a plâns nimeni și un om a dormit pe peron.",
	"Потяг до столиці вирушив із запізненням на дві години.",
	"기차가 두 시간 늦게 출발했습니다.",
}

func TestOf(t *testing.T) {
	for want, samples := range map[string][]string{
		"zh": {"我爱北京天安门。", "我用iPhone给他发了一封邮件。"},
		"ja": {"犬が吠えた。", "東京都の人口は約千四百万人である。"},
		"ru": {"Собака лает.", "Он купил новый iPhone в магазине."},
		"de": {"Der Hund bellt, und die Katze schläft.", "Fu\u0308r mich ist das zu spa\u0308t."},
		"es": {"El perro ladra y la gata duerme en el sofá."},
		"fr": {"L’eau du lac est froide en hiver."},
		"pt": {"O cão ladra e a gata não dorme em casa."},
		"en": append([]string{
			"", "42", "\xff", "Dogs bark.", "Die Hard is set in Los Angeles.", "No no no no, la la la.",
			"What does 我爱北京天安门 mean?", "The word собака is a noun.", "See de.example.com/la/que/el_en.",
		}, others...),
	} {
		for _, text := range samples {
			for _, judged := range []int32{0, textsBeforeIndex} {
				texts.Store(judged)
				if got := Of(text); got != want {
					t.Errorf("%q is taken for %s, want %s", text, got, want)
				}
			}
		}
	}
}

// TestTreebanks holds the figures of the dev files, and logs those of the test files.
func TestTreebanks(t *testing.T) {
	corpora := os.Getenv("HMMTAG_CORPORA")
	for _, part := range []string{"dev", "test"} {
		for _, folder := range []string{"en_ewt", "en_gum_open", "zh_open", "ja_open", "de_open", "es_open", "fr_open", "pt_open", "ru_open"} {
			files, _ := filepath.Glob(filepath.Join(corpora, folder, "*"+part+".conllu"))
			if len(files) == 0 {
				t.Skip("needs the treebanks in HMMTAG_CORPORA")
			}
			sentences, err := corpus.ReadFile(files[0])
			if err != nil {
				t.Fatal(err)
			}
			want, length, allowed := folder[:2], 3, 0.01
			if want == "en" {
				length, allowed = 1, 0.001 // a few of its sentences are quotations
			}
			var passages, wrong int
			for passage := range slices.Chunk(sentences[:len(sentences)/length*length], length) {
				var text strings.Builder
				for _, s := range passage {
					text.WriteString(s.Text + " ")
				}
				if passages++; Of(text.String()) != want {
					wrong++
					t.Logf("%s: %.100s", Of(text.String()), &text)
				}
			}
			t.Logf("%s %s: %d of %d passages are wrong", folder, part, wrong, passages)
			if part == "dev" && float64(wrong) > allowed*float64(passages) {
				t.Fail()
			}
		}
	}
}

func BenchmarkSentence(b *testing.B) {
	for b.Loop() {
		Of("Nobody had told Mira that the ferry would leave at noon on Friday.")
	}
}
