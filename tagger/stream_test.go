package tagger_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

func ExampleModel_TagStream() {
	in := strings.NewReader("<p>The <em>dog</em> sleeps.")
	err := models.English().TagStream(context.Background(), os.Stdout, in, tagger.StreamOptions{Read: corpus.ReadOptions{Format: corpus.HTML}})
	if err != nil {
		log.Fatal(err)
	}
	// Output: The/DET dog/NOUN sleeps/VERB ./PUNCT
}

func TestStreamIsWhatTagGives(t *testing.T) {
	var text, want strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&text, "The café sold %d pies. Who ate them?\n\n", i)
	}
	m := models.English()
	for _, format := range []corpus.Format{corpus.CSV, corpus.VRT, corpus.JSONL} {
		want.Reset()
		w := corpus.NewWriter(&want, corpus.WriteOptions{Format: format, Tagsets: m.Tagsets()[:2]})
		for _, s := range m.Tag(text.String()) {
			_ = w.Write(&s)
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		for _, workers := range []int{1, 3} {
			var got strings.Builder
			o := tagger.StreamOptions{Write: corpus.WriteOptions{Format: format, Tagsets: m.Tagsets()[:2]}, Workers: workers}
			if err := m.TagStream(t.Context(), &got, strings.NewReader(text.String()), o); err != nil || got.String() != want.String() {
				t.Errorf("%v on %d workers differs (%v)", format, workers, err)
			}
		}
	}
}

func TestStreamEndsWithItsContext(t *testing.T) {
	in, question := io.Pipe()
	answer, out := io.Pipe()
	defer question.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(question, "Hello\n\n")
		_, _ = bufio.NewReader(answer).ReadString('\n')
		cancel()
	}()
	if err := models.English().TagStream(ctx, out, in, tagger.StreamOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStreamReportsAFailedWrite(t *testing.T) {
	closed, out := io.Pipe()
	_ = closed.Close()
	if err := models.English().TagStream(t.Context(), out, strings.NewReader("Hello"), tagger.StreamOptions{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkLongRecord tags one record or line of nearly the greatest length, and
// of a tenth of it. Run it with a limit on memory: neither is ever held as tokens.
func BenchmarkLongRecord(b *testing.B) {
	for _, size := range []int{corpus.MaxLine / 10, corpus.MaxLine - 100} {
		text := strings.Repeat("The dog barks. ", size/15)
		for format, line := range map[corpus.Format]string{corpus.Lines: text, corpus.JSONL: `{"text":"` + text + `"}`} {
			b.Run(fmt.Sprint(format, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				b.SetBytes(int64(size))
				for b.Loop() {
					o := tagger.StreamOptions{Read: corpus.ReadOptions{Format: format}}
					if err := models.English().TagStream(b.Context(), io.Discard, strings.NewReader(line), o); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
