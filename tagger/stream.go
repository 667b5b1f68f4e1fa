package tagger

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// StreamOptions say how to tag a stream. The zero value turns raw text into
// word/TAG on all cores.
type StreamOptions struct {
	Options

	// Read says how to read the input, which is raw text unless a Format, a
	// Name or a Field is given. The model supplies the Tokenizer if it is nil.
	Read corpus.ReadOptions
	// Write says how to write the output. The input decides an unset Format,
	// and the model what is shown if no Tagsets are given.
	Write corpus.WriteOptions

	Workers int // all cores if 0
}

// TagStream tags all that it reads from r and writes it to w, in order, and in
// the same bytes whatever the number of workers. Its memory does not grow with
// the input, and it answers each sentence without waiting for the next.
//
// It returns as soon as ctx ends or a fault is found, even if a call to r or to w is under way.
func (m *Model) TagStream(ctx context.Context, w io.Writer, r io.Reader, o StreamOptions) error {
	if o.Read.Format == corpus.Detect && o.Read.Name == "" && o.Read.Field == "" {
		o.Read.Format = corpus.Text
	}
	s := &Stream{Model: m, In: corpus.NewReader(r, m.ReadOptions(o.Read, o.Options)), Out: w, Write: o.Write}
	return TagStreams(ctx, func() (next *Stream, _ error) {
		next, s = s, nil
		return next, nil
	}, o.Options, o.Workers)
}

// ReadOptions returns o, completed for input that m is to tag.
func (m *Model) ReadOptions(o corpus.ReadOptions, tagging Options) corpus.ReadOptions {
	if o.Tags = corpus.NoTags; tagging.KeepTags {
		o.Tags = corpus.SomeTags
	}
	if o.Tokenizer == nil {
		o.Tokenizer = m.Tokenizer()
	}
	o.KnownTags = m.Labels()
	return o
}

// ByRecord returns a [corpus.ReadOptions].TokenizerFor with which each record of
// a stream is cut and tagged by the model that choose gives for its text.
func ByRecord(choose func(text string) *Model) func(text string) corpus.Tokenizer {
	return func(text string) corpus.Tokenizer {
		m := choose(text)
		return chosenModel{m.Tokenizer(), m}
	}
}

type chosenModel struct {
	corpus.Tokenizer
	model *Model
}

// A Stream is one of several inputs on its way to an output.
type Stream struct {
	Model *Model
	In    *corpus.Reader // made with [Model.ReadOptions]
	Out   io.Writer
	Write corpus.WriteOptions // as in [StreamOptions]

	// Follows is set if the stream goes on with the output of the one before, so
	// that sentences are numbered on and no header is repeated.
	Follows bool

	// Done, if not nil, is called when the stream is written or has failed, and
	// returns the error to report. It is not called if the work stops before the
	// stream's turn to be written.
	Done func(error) error
}

// TagStreams is [Model.TagStream] for many inputs, which next returns one by one
// and then nil. The workers go on to later inputs while earlier ones are being
// tagged, so that a folder of small files keeps them all busy.
func TagStreams(ctx context.Context, next func() (*Stream, error), o Options, workers int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p := &pipeline{ctx: ctx, stop: stop, options: o, nextStream: next, free: make(chan *job, workers*jobsPerWorker)}
	for range cap(p.free) {
		p.free <- new(job)
	}
	for range workers {
		go p.work()
	}
	<-ctx.Done() // a worker may be waiting on a pipe, so none is waited for
	if err := context.Cause(ctx); !errors.Is(err, errFinished) {
		return err
	}
	return nil
}

var errFinished = errors.New("all streams are written")

// A task is a Stream with its options settled.
type task struct {
	*Stream
	options Options
	encoder *corpus.Encoder
}

func newTask(s *Stream, o Options) (*task, error) {
	t, w := &task{Stream: s, options: o}, s.Write
	input, err := s.In.Format()
	if err != nil {
		return t, err
	}
	w.Confidence, w.NBest, w.Records = o.Confidence, o.NBest, true
	if len(w.Tagsets) == 0 {
		w.Tagsets, w.Lemmas = s.Model.Tagsets(), s.Model.HasLemmas()
	}
	if o.TagsOnly {
		w.Tagsets, w.Lemmas = slices.DeleteFunc(slices.Clone(w.Tagsets), func(set corpus.Tagset) bool { return set == corpus.Feats }), false
	}
	if w.Format, err = w.FormatFor(input); err != nil {
		return t, err
	}
	if t.encoder, err = corpus.NewEncoder(w); err != nil {
		return t, err
	}
	t.options.TagsOnly = o.TagsOnly || t.encoder.TagsOnly()
	if o.NBest > 0 && w.Format != corpus.JSONL && len(w.Tagsets) > 0 {
		t.options.oneTagset, t.options.tagset = true, w.Tagsets[0]
	}
	return t, nil
}

// A worker holds what one goroutine reuses from block to block.
type worker struct {
	batch   corpus.Batch
	taggers map[taggerKey]*Tagger
	known   map[*Model]map[string]bool // the tags of each model

	// A sentence is written before the next is tagged, which reuses these.
	estimates []corpus.Estimate
	readings  []corpus.Reading
}

type taggerKey struct {
	model   *Model
	options Options
}

// tag appends sentences to dst, tagged and formatted.
func (w *worker) tag(dst []byte, t *task, sentences []corpus.Sentence, at *corpus.Place) (_ []byte, err error) {
	var key taggerKey
	var current *Tagger
	for i := range sentences {
		s, m := &sentences[i], t.Model
		if chosen, ok := s.Tokenizer().(chosenModel); ok {
			m = chosen.model
		}
		o := t.options
		o.TagsOnly = o.TagsOnly || s.TagsOnly()
		if m != key.model || o.TagsOnly != key.options.TagsOnly {
			if key = (taggerKey{m, o}); w.taggers[key] == nil {
				w.taggers[key] = m.NewTagger(o)
			}
			current = w.taggers[key]
		}
		// Tags that are about to be replaced need no tagset.
		if s.OneColumn = s.OneColumn && t.options.KeepTags; s.OneColumn {
			if err := w.checkGivenTags(m, s); err != nil {
				return dst, err
			}
		}
		s.Estimates, s.Readings = w.estimates, w.readings
		current.Tag(s)
		w.estimates, w.readings = s.Estimates, s.Readings
		if dst, err = t.encoder.Append(dst, s, at); err != nil {
			return dst, err
		}
	}
	return dst, nil
}

// checkGivenTags refuses a tag of neither tagset, which has no place in the output.
func (w *worker) checkGivenTags(m *Model, s *corpus.Sentence) error {
	known := w.known[m]
	if known == nil {
		known = map[string]bool{"": true}
		for _, label := range m.Labels() {
			known[label.UPOS], known[label.XPOS] = true, true
		}
		w.known[m] = known
	}
	for i, word := range s.Tokens {
		if !known[word.XPOS] {
			return fmt.Errorf("%s:%d: cannot keep the tag %q of %.40q: the model has no such tag", s.File, s.LineOf(i), word.XPOS, word.Text)
		}
	}
	return nil
}
