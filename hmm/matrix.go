package hmm

import "slices"

// A matrix is held both by rows and by columns, so that the forward and the
// backward pass each read it in order.
type matrix struct {
	rows, width       int
	cells, transposed []float64
	spans             []span // for each column, the rows from its first cell that is not 0 to its last
}

type span struct{ lo, hi int }

// newMatrix returns a matrix that owns cells, which run row after row.
func newMatrix(cells []float64, width int) *matrix {
	m := &matrix{rows: len(cells) / width, width: width, cells: cells, transposed: transpose(cells, width)}
	m.spans = make([]span, width)
	for j := range width {
		column, s := m.column(j), span{hi: m.rows}
		for s.lo < s.hi && column[s.lo] == 0 {
			s.lo++
		}
		for s.lo < s.hi && column[s.hi-1] == 0 {
			s.hi--
		}
		m.spans[j] = s
	}
	return m
}

func (m *matrix) row(k int) []float64    { return m.cells[k*m.width:][:m.width] }
func (m *matrix) column(j int) []float64 { return m.transposed[j*m.rows:][:m.rows] }

func transpose(cells []float64, width int) []float64 {
	out := make([]float64, len(cells))
	rows := len(cells) / width
	for k := range rows {
		for j, v := range cells[k*width:][:width] {
			out[j*rows+k] = v
		}
	}
	return out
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
