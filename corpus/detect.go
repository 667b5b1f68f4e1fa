package corpus

import "fmt"

// start opens the input and chooses its syntax.
func (r *Reader) start() error {
	if err := r.in.open(r.src, r.opts.Encoding); err != nil {
		return err
	}
	if r.opts.Format == Detect {
		r.opts.Format = FormatOf(r.opts.Name)
	}
	if r.opts.Format == Detect {
		r.opts.Format = CoNLLU
	}
	switch r.opts.Format {
	case Text:
		r.syntax = &textSyntax{tokenizer: r.opts.Tokenizer}
	case Lines:
		r.syntax = linesSyntax{}
	case Tokens:
		r.syntax = tokensSyntax{}
	case CoNLLU:
		r.syntax = conlluSyntax{}
	default:
		return fmt.Errorf("cannot read %v", r.opts.Format)
	}
	return nil
}
