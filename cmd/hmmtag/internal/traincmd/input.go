package traincmd

import (
	"cmp"
	"fmt"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

// A survey is what the first reading of the inputs finds.
type survey struct {
	tagged, untagged int          // words
	raw              []input.File // those with sentences that have no tags
	opening          []byte       // of those sentences' text
	census           corpus.TagCensus
}

// More inputs than this are reported together.
const maxListed = 10

func taggedWords(s *corpus.Sentence) (n int) {
	for i := range s.Tokens {
		if w := &s.Tokens[i]; w.UPOS != "" || w.XPOS != "" {
			n++
		}
	}
	return n
}

// readInputs gives the trainer every sentence that has a tag, and says what each
// input was read as.
func (t *training) readInputs(inputs []input.File) error {
	t.trainer = tagger.NewTrainer(t.options)
	options := t.read
	options.Tokenizer = cmp.Or(t.options.Base, models.English()).Tokenizer()
	bar := console.NewByteProgress("reading", input.TotalSize(inputs))
	defer bar.Finish()

	var run input.Summary // of the inputs, from the first on, that were read alike
	first := 0
	report := func(end int) {
		if name := inputs[first].Name; end-first == 1 {
			console.Notef("%s: %v", name, run)
		} else {
			console.Notef("%s to %s (%d files): %v", name, inputs[end-1].Name, end-first, run)
		}
		run, first = input.Summary{}, end
	}
	for i, in := range inputs {
		read, err := t.readInput(in, options, bar)
		if err != nil {
			return err
		}
		alike := read.Format == run.Format && (read.Tagged == 0) == (run.Tagged == 0) && (read.Tagged == read.Words) == (run.Tagged == run.Words)
		if i > 0 && (len(inputs) <= maxListed || !alike) {
			report(i)
		}
		run = input.Summary{Format: read.Format, Stats: corpus.Stats{Sentences: run.Sentences + read.Sentences, Words: run.Words + read.Words, Tagged: run.Tagged + read.Tagged}}
	}
	report(len(inputs))
	if t.trainer.DroppedXPOS() {
		console.Notef("XPOS is left out, because with it there would be more than %d labels", tagger.MaxLabels)
	}
	// One slip, or one file of another corpus, changes what every tag is taken for.
	// Other tagsets share few tags with UD's.
	if t.census.Other > 0 && 4*t.census.Universal > t.tagged {
		console.Notef("%s is not a tag of Universal Dependencies, though many others are; so all count as XPOS", t.census.FirstOther)
	}
	return nil
}

func (t *training) readInput(in input.File, o corpus.ReadOptions, bar *console.Progress) (input.Summary, error) {
	raw := false
	read, err := in.EachSentence(t.ctx, o, bar, func(s *corpus.Sentence) error {
		t.census.Add(s)
		if taggedWords(s) == 0 {
			raw = true
			for i := 0; i < len(s.Tokens) && len(t.opening) < models.OpeningSize; i++ {
				t.opening = append(append(t.opening, s.Tokens[i].Text...), ' ')
			}
		} else if err := t.trainer.Add(s); err != nil {
			return fmt.Errorf("%s:%d: %w", s.File, s.Line, err)
		}
		return nil
	})
	if raw {
		t.raw = append(t.raw, in)
	}
	t.tagged += read.Tagged
	t.untagged += read.Words - read.Tagged
	return read, err
}

// text is the [tagger.Text] of the sentences that have no tags.
func (t *training) text(tokenizer corpus.Tokenizer, visit func(*corpus.Sentence) error) error {
	options := t.read
	options.Tokenizer = tokenizer
	bar := console.NewByteProgress("learning", input.TotalSize(t.raw))
	defer bar.Finish()
	for _, in := range t.raw {
		if _, err := in.EachSentence(t.ctx, options, bar, func(s *corpus.Sentence) error {
			if taggedWords(s) > 0 {
				return nil
			}
			return visit(s)
		}); err != nil {
			return err
		}
	}
	return nil
}
