package render

import (
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/eval"
)

// An Evaluation is all that one run of hmmtag eval found. Its maps are keyed
// by the names of fields.
type Evaluation struct {
	Gold string `json:"gold"`
	System
	Second     *System                    `json:"second,omitempty"`
	Difference map[string]eval.Difference `json:"difference,omitempty"`
	Folds      map[string]*eval.Spread    `json:"folds,omitempty"`
}

// A System is a model or a file of predictions, with its scores.
type System struct {
	Name string `json:"system"`
	*eval.Report
}

// NewEvaluation returns the evaluation of one system, or of two in the fields
// that both were scored in.
func NewEvaluation(gold string, systems []System) (*Evaluation, error) {
	e := &Evaluation{Gold: gold, System: systems[0], Difference: map[string]eval.Difference{}, Folds: map[string]*eval.Spread{}}
	for _, r := range e.Results() {
		if r.Folds != nil {
			e.Folds[r.Field.String()] = r.Folds
		}
	}
	if len(systems) == 1 {
		return e, nil
	}
	e.Second = &systems[1]
	for _, f := range eval.Fields() {
		if d, err := eval.Compare(e.Result(f), e.Second.Result(f)); err == nil {
			e.Difference[f.String()] = d
		} else {
			e.Drop(f)
			e.Second.Drop(f)
		}
	}
	if len(e.Difference) == 0 {
		return nil, fmt.Errorf("%w: %s and %s have none in common", eval.ErrTagsets, e.Name, e.Second.Name)
	}
	return e, nil
}

// A column is one system's result in one field.
type column struct {
	Title string
	*eval.Result
}

// columns sets the two systems side by side in each field, as A and B.
func (e *Evaluation) columns() []column {
	var columns []column
	for i, r := range e.Results() {
		if name := r.Field.Title(); e.Second == nil {
			columns = append(columns, column{name, r})
		} else {
			columns = append(columns, column{name + " A", r}, column{name + " B", e.Second.Results()[i]})
		}
	}
	return columns
}

// heading says what was scored, and how well it cut the text.
func (e *Evaluation) heading() []string {
	lines := []string{fmt.Sprintf("%s: %s in %s", e.Gold, countOf(e.Words, "word"), countOf(e.Sentences, "sentence"))}
	for i, s := range []*System{&e.System, e.Second} {
		if s == nil {
			break
		}
		line := "System: " + s.Name
		if e.Second != nil {
			line = fmt.Sprintf("System %c: %s", 'A'+i, s.Name)
		}
		if cut := s.Segmentation; cut != nil {
			line += fmt.Sprintf("; F1 of tokens %s, words %s, sentences %s",
				percent(cut.TokensF1), percent(cut.WordsF1), percent(cut.SentencesF1))
		}
		lines = append(lines, line)
	}
	return lines
}

// summary returns the headline figures as a table, less its empty rows.
func (e *Evaluation) summary() [][]string {
	var rows [][]string
	columns := e.columns()
	row := func(label string, cell func(column) string) {
		cells := make([]string, len(columns))
		for i, c := range columns {
			cells[i] = cell(c)
		}
		if slices.Max(cells) != "" {
			rows = append(rows, append([]string{label}, cells...))
		}
	}
	row("", func(c column) string { return c.Title })
	headline := "Accuracy"
	if e.Segmentation != nil {
		headline = "F1"
	}
	row(headline, func(c column) string { return percent(c.F1) })
	row("  95% interval", func(c column) string { return interval(c.Interval) })
	if len(e.Folds) > 0 {
		row("  Mean of folds", func(c column) string { return percent(c.Folds.Mean) })
		row("  Standard deviation", func(c column) string { return percent(c.Folds.Deviation) })
	}
	if e.Segmentation != nil {
		row("Aligned words", func(c column) string { return percent(c.Accuracy) })
	}
	row("Known words", func(c column) string { return share(c.Known) })
	row(e.unknownLabel(), func(c column) string { return share(c.Unknown) })
	row("Ambiguous words", func(c column) string { return share(c.Ambiguous) })
	row("Whole sentences", func(c column) string { return percent(c.Sentence) })
	row("Commonest-tag baseline", func(c column) string { return share(c.Baseline) })
	row("Most confident 90%", func(c column) string {
		if c.Calibration == nil {
			return ""
		}
		return percent(c.Calibration.Top90)
	})
	row("Calibration error", func(c column) string {
		if c.Calibration == nil {
			return ""
		}
		return fmt.Sprintf("%.3f", c.Calibration.Error)
	})
	return rows
}

func (e *Evaluation) unknownLabel() string {
	if unknown := e.Results()[0].Unknown; e.Second == nil && unknown != nil {
		return fmt.Sprintf("Unknown words (%s)", thousands(unknown.Words))
	}
	return "Unknown words"
}

// differences has a line for each field in which two systems were compared.
func (e *Evaluation) differences() []string {
	var lines []string
	for _, r := range e.Results() {
		if d, ok := e.Difference[r.Field.String()]; ok {
			verdict := "not significant"
			if d.P < 0.05 {
				verdict = "significant"
			}
			lines = append(lines, fmt.Sprintf("%s A - B: %+.2f (%+.2f to %+.2f), p = %.4f, %s at 0.05",
				r.Field.Title(), 100*d.Value, 100*d.Interval[0], 100*d.Interval[1], d.P, verdict))
		}
	}
	return lines
}

func interval(ends [2]float64) string {
	return percent(ends[0]) + "-" + percent(ends[1])
}

func share(s *eval.Share) string {
	if s == nil || s.Words == 0 {
		return ""
	}
	return percent(s.Accuracy)
}
