package tagcmd

import (
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/output"
	"github.com/hmmtag/hmmtag/corpus"
)

// An outputStyle is what the flags say about the form of an output.
type outputStyle struct {
	corpus.WriteOptions // with Format unset if the input is to decide
	confidence          bool
}

// formatFor returns the format to write for input of the given format.
func (s *outputStyle) formatFor(input corpus.Format) (corpus.Format, error) {
	if s.Format != corpus.Detect {
		return s.Format, s.check(s.Format)
	}
	for _, f := range []corpus.Format{input, corpus.Slash, corpus.Vertical, corpus.JSONL} {
		if f.Writable() && s.check(f) == nil {
			return f, nil
		}
	}
	return corpus.CoNLLU, nil
}

// check reports whether f has room for all that the flags ask for.
func (s *outputStyle) check(f corpus.Format) error {
	switch {
	case s.confidence && f == corpus.Slash:
		return flags.Usagef("slash output has no room for --confidence; use --to vertical, csv, conllu or jsonl")
	case s.NBest > 0 && (f == corpus.Vertical || f == corpus.CSV):
		return flags.Usagef("%v output has no room for --nbest; use --to slash, conllu or jsonl", f)
	case s.Tree && f != corpus.CoNLLU:
		return flags.Usagef("%v output has no room for --tree; use --to conllu", f)
	}
	return nil
}

// A sink is an output, with the encoder for its format.
type sink struct {
	*output.File
	style   outputStyle
	encoder *corpus.Encoder
}

// prepare settles the format, given that of the first input.
func (o *sink) prepare(input corpus.Format) (err error) {
	if o.encoder != nil {
		return nil
	}
	options := o.style.WriteOptions
	if options.Format, err = o.style.formatFor(input); err == nil {
		o.encoder, err = corpus.NewEncoder(options)
	}
	return err
}
