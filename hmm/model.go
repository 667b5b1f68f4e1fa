package hmm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/internal/dense"
)

// Params holds the three tables of a model.
type Params struct {
	Initial    []float64   // the probability of starting in each state
	Transition [][]float64 // a row for each state left, a column for each state entered
	Emission   [][]float64 // a row for each state, a column for each symbol
}

// A Part names one of the tables in [Params].
type Part int

// The parts of a model.
const (
	Initial Part = iota
	Transition
	Emission
	parts
)

func (p Part) String() string {
	if p < 0 || p >= parts {
		return fmt.Sprintf("Part(%d)", int(p))
	}
	return [...]string{"initial", "transition", "emission"}[p]
}

// tables returns the rows of each part.
func (p Params) tables() [parts][][]float64 {
	return [parts][][]float64{{p.Initial}, p.Transition, p.Emission}
}

// A RowError says what is wrong with one row of a table.
type RowError struct {
	Part Part
	Row  int // the state that the row belongs to; 0 for Initial
	Err  error
}

func (e *RowError) Error() string {
	if e.Part == Initial {
		return fmt.Sprintf("initial: %v", e.Err)
	}
	return fmt.Sprintf("%v row %d: %v", e.Part, e.Row, e.Err)
}

func (e *RowError) Unwrap() error { return e.Err }

// A Model is a hidden Markov model with dense tables. It never changes, and any
// number of goroutines can use it at once.
type Model struct {
	tables [parts]table

	// These are made when first needed.
	chain      func() *dense.Chain
	cumulative func() [parts]table // the running sums of each row, for sampling
}

// A table holds its cells row after row.
type table struct {
	cells []float64
	width int
}

func (t table) row(k int) []float64 { return t.cells[k*t.width:][:t.width] }

func newModel(tables [parts]table) *Model {
	m := &Model{tables: tables}
	m.chain = sync.OnceValue(func() *dense.Chain {
		return dense.NewChain(tables[Initial].cells, tables[Transition].cells, tables[Emission].cells)
	})
	m.cumulative = sync.OnceValue(m.runningSums)
	return m
}

// rowTolerance is how far from 1 the sum of a row may be.
const rowTolerance = 1e-5

// New returns a model with a copy of the given tables. Each row must hold
// probabilities that sum to 1, give or take 1e-5, or the error is a [*RowError].
func New(p Params) (*Model, error) {
	states := len(p.Initial)
	if states == 0 {
		return nil, errors.New("initial: a model needs at least one state")
	}
	widths := [parts]int{states, states, 0}
	if len(p.Emission) > 0 {
		widths[Emission] = len(p.Emission[0])
	}
	var tables [parts]table
	for part, rows := range p.tables() {
		if err := checkTable(Part(part), rows, states, widths[part], checkDistribution); err != nil {
			return nil, err
		}
		cells := slices.Concat(rows...)
		for k := range cells {
			cells[k] = math.Abs(cells[k]) // -0 becomes 0
		}
		tables[part] = table{cells, widths[part]}
	}
	return newModel(tables), nil
}

// checkTable checks the shape of a table, and each of its rows with checkRow.
func checkTable(part Part, rows [][]float64, states, width int, checkRow func([]float64) error) error {
	if part != Initial && len(rows) != states {
		return fmt.Errorf("%v: has %d rows, but there are %d states", part, len(rows), states)
	}
	for k, row := range rows {
		if len(row) != width {
			return &RowError{part, k, fmt.Errorf("has %d numbers, not %d", len(row), width)}
		}
		if err := checkRow(row); err != nil {
			return &RowError{part, k, err}
		}
	}
	return nil
}

func checkDistribution(row []float64) error {
	for _, p := range row {
		if p < 0 || p > 1 || math.IsNaN(p) {
			return fmt.Errorf("%v is not a probability", p)
		}
	}
	if total := sum(row); math.Abs(total-1) > rowTolerance {
		return fmt.Errorf("sums to %.7g, not 1", total)
	}
	return nil
}

// checkCount returns an error unless n can be a number of events.
func checkCount(n float64) error {
	if n < 0 || n > 1e100 || math.IsNaN(n) {
		return fmt.Errorf("%v is not a count", n)
	}
	return nil
}

// States returns the number of states.
func (m *Model) States() int { return m.tables[Initial].width }

// Symbols returns the number of symbols.
func (m *Model) Symbols() int { return m.tables[Emission].width }

// Params returns a copy of the model's tables.
func (m *Model) Params() Params {
	rows := func(part Part) [][]float64 {
		return rowsOf(slices.Clone(m.tables[part].cells), m.tables[part].width)
	}
	return Params{Initial: rows(Initial)[0], Transition: rows(Transition), Emission: rows(Emission)}
}

// reweighted returns a model in which each row is proportional to the weights of
// its cells. It keeps the zeros of m, the frozen parts, and any row whose
// weights are all 0.
func (m *Model) reweighted(frozen []Part, weight func(part Part, cell int) float64) *Model {
	tables := m.tables
	for part := range parts {
		if slices.Contains(frozen, part) {
			continue
		}
		old := m.tables[part]
		cells := make([]float64, len(old.cells))
		for k, p := range old.cells {
			if p > 0 {
				cells[k] = weight(part, k)
			}
		}
		for k, row := range rowsOf(cells, old.width) {
			if !normalize(row) {
				copy(row, old.row(k))
			}
		}
		tables[part].cells = cells
	}
	return newModel(tables)
}

// rowsOf cuts cells into rows that share its memory.
func rowsOf[T any](cells []T, width int) [][]T {
	return slices.AppendSeq(make([][]T, 0, len(cells)/width), slices.Chunk(cells, width))
}

// normalize scales row to sum to 1, unless it sums to 0, and reports whether it did.
func normalize(row []float64) bool {
	total := sum(row)
	if total == 0 {
		return false
	}
	for j := range row {
		row[j] /= total
	}
	return true
}

func sum(values []float64) float64 {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return total
}

// add adds v to total, element by element.
func add(total, v []float64) {
	for j, x := range v[:len(total)] {
		total[j] += x
	}
}
