package hmm

// A matrix is held both by rows and by columns, so that the forward and the
// backward pass each read it in order.
type matrix struct {
	rows, width       int
	cells, transposed []float64
}

func (m *matrix) column(j int) []float64 { return m.transposed[j*m.rows:][:m.rows] }
