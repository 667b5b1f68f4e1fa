package hmm

// pairBatch is the number of positions that pairCounts holds back. It is not a
// power of two, so that the rows of a batch do not compete for cache lines.
const pairBatch = 56

// pairCounts sums xi over the positions of dense trellises.
//
// At one position, xi[k][j] is before[k] * arc[k][j] * ratio[j]. The arc is the
// same everywhere, and the rest, summed over a batch of positions, is a product
// of two matrices.
type pairCounts struct {
	arcs   *matrix
	counts []float64 // complete only after flush

	held    int
	befores []float64 // a column for each position held
	ratios  []float64 // a row for each
	row     []float64
	unused  []float64
}

// reset starts a sum into counts for trellises with the given arcs.
func (p *pairCounts) reset(arcs *matrix, counts []float64) {
	n := arcs.width
	p.arcs, p.counts, p.held = arcs, counts, 0
	p.befores, p.ratios = resize(p.befores, n*pairBatch), resize(p.ratios, n*pairBatch)
	p.row, p.unused = resize(p.row, n), resize(p.unused, n)
}

// next adds a position. The caller fills in its ratios, which are returned.
func (p *pairCounts) next(before []float64) (ratio []float64) {
	if p.held == pairBatch {
		p.flush()
	}
	column := p.befores[p.held:]
	for k, w := range before {
		column[k*pairBatch] = w
	}
	p.held++
	return p.ratios[(p.held-1)*len(before):][:len(before)]
}

func (p *pairCounts) flush() {
	n := p.arcs.width
	for k := 0; k < n && p.held > 0; k++ {
		product(p.row, p.unused, p.befores[k*pairBatch:][:p.held], p.ratios, p.arcs.row(k))
		add(p.counts[k*n:][:n], p.row)
	}
	p.held = 0
}
