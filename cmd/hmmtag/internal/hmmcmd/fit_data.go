package hmmcmd

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
	"github.com/hmmtag/hmmtag/hmm"
)

// fitData holds sequences and the model that is fitted to them.
type fitData struct {
	model   model
	seqs    []hmm.Sequence
	places  []place
	unknown bool // some state is given as unknown
}

func (d *fitData) read(c *cli.Context, out *bufio.Writer) (err error) {
	if c.IsSet("model") {
		if d.model, err = readModel(c.String("model")); err != nil {
			return err
		}
	}
	var s hmm.Sequence
	labelled := c.Bool("labelled")
	word := func(name []byte) error {
		if labelled {
			cut := bytes.LastIndexByte(name, labelMark)
			if cut < 1 || cut == len(name)-1 {
				return fmt.Errorf("%.40q is not symbol/state; write symbol/? for an unknown state", name)
			}
			state, err := d.state(name[cut+1:])
			if err != nil {
				return err
			}
			name, s.States = name[:cut], append(s.States, state)
		}
		symbol, err := d.model.symbol(name)
		s.Symbols = append(s.Symbols, symbol)
		return err
	}
	err = readWords(c, out, word, func(at place) error {
		d.seqs, d.places, s = append(d.seqs, s), append(d.places, at), hmm.Sequence{}
		return nil
	})
	if err == nil && len(d.seqs) == 0 {
		return errors.New("there are no sequences to fit")
	}
	return err
}

func (d *fitData) state(label []byte) (int32, error) {
	if string(label) == unknownLabel {
		d.unknown = true
		return hmm.Unknown, nil
	}
	return d.model.state(label)
}

// start makes the first model, if none was given.
func (d *fitData) start(c *cli.Context) (err error) {
	m := d.model
	if !slices.ContainsFunc(d.seqs, func(s hmm.Sequence) bool { return len(s.Symbols) > 1 }) {
		return errors.New("no line has more than one symbol; put each sequence on a line, with spaces between its symbols")
	}
	states := cmp.Or(c.Int("states"), m.StateNames.Len())
	if states == 0 {
		return errors.New("no state is given; use --states on sequences without labels")
	}
	if err := hmm.CheckJSONSize(states, m.SymbolNames.Len()); err != nil {
		return err
	}
	if c.IsSet("states") {
		for k := range states {
			if _, err := m.StateNames.Add(fmt.Sprint("s", k+1)); err != nil {
				return err
			}
		}
		m.Model, err = hmm.Random(seeded(c), states, m.SymbolNames.Len())
		return err
	}
	smoothing, err := chooseSmoothing(c, d.unknown)
	if err == nil {
		m.Model, err = hmm.Count(states, m.SymbolNames.Len(), d.seqs, smoothing)
	}
	return err
}

func (d *fitData) fit(c *cli.Context, o hmm.FitOptions) error {
	if d.model.Model == nil {
		if err := d.start(c); err != nil {
			return err
		}
		if c.Bool("labelled") && !d.unknown {
			if c.IsSet("pseudo-count") || c.IsSet("freeze") {
				return flags.Usagef("every state is given, so the model is counted: use --smoothing, not --pseudo-count or --freeze")
			}
			return nil
		}
	}

	bar := console.NewProgress("fitting", int64(o.Iterations)*int64(o.Restarts+1))
	defer bar.Finish()
	o.Progress = func(fit hmm.Fit) {
		if fit.Converged {
			bar.Add(int64(o.Iterations - fit.Iterations))
		}
		bar.Add(int64(min(fit.Iterations, 1)))
		if c.Bool("verbose") {
			console.Notef("iteration %d: %s", fit.Iterations, describeFit(fit, o))
		}
	}
	fit, err := d.model.Fit(c.Context, d.seqs, o)
	if e, ok := errors.AsType[*hmm.SequenceError](err); ok {
		return fmt.Errorf("%v: %w", d.places[e.Index], e.Err)
	} else if err != nil {
		return err
	}
	bar.Finish()
	if fit.Converged {
		console.Notef("converged at iteration %d: %s", fit.Iterations, describeFit(fit, o))
	} else {
		console.Notef("stopped at the limit of %d iterations: %s", fit.Iterations, describeFit(fit, o))
	}
	d.model.Model = fit.Model
	return nil
}

func describeFit(fit hmm.Fit, o hmm.FitOptions) string {
	text := "log-likelihood " + formatLog(fit.LogLikelihood)
	if o.PseudoCount > 0 {
		text += ", objective " + formatLog(fit.Objective)
	}
	if o.Restarts > 0 {
		text += fmt.Sprintf(" (start %d of %d)", fit.Restart+1, o.Restarts+1)
	}
	return text
}
