package hmm

// pairCounts sums xi over the positions of dense trellises.
//
// At one position, xi[k][j] is before[k] * arc[k][j] * ratio[j]. The arc is the
// same everywhere, and the rest, summed over a batch of positions, is a product
// of two matrices.
type pairCounts struct {
	arcs   *matrix
	counts []float64 // complete only after flush

	batch, held int
	befores     []float64 // a column for each position held
	ratios      []float64 // a row for each
	sums, row   []float64
}

// reset starts a sum into counts for trellises with the given arcs.
func (p *pairCounts) reset(arcs *matrix, counts []float64) {
	n := arcs.width
	p.arcs, p.counts, p.held = arcs, counts, 0
	// The ratios should fit the first-level cache, where a power of two would
	// make the rows of befores compete for its lines.
	p.batch = min(max(4096/n, 16), 56) | 1
	p.befores, p.ratios = resize(p.befores, n*p.batch), resize(p.ratios, n*p.batch)
	p.sums, p.row = resize(p.sums, n), resize(p.row, n)
}

// add adds a position.
func (p *pairCounts) add(before, ratio []float64) {
	column, batch := p.befores[p.held:], p.batch
	for k, w := range before {
		column[k*batch] = w
	}
	copy(p.ratios[p.held*len(ratio):], ratio)
	if p.held++; p.held == batch {
		p.flush()
	}
}

func (p *pairCounts) flush() {
	n := p.arcs.width
	s := stretch{sums: p.sums, out: p.row, m: p.ratios, picks: firstRow, width: n}
	for k := 0; k < n && p.held > 0; k++ {
		s.v, s.factors = p.befores[k*p.batch:][:p.held], p.arcs.row(k)
		s.run()
		add(p.counts[k*n:][:n], p.row)
	}
	p.held = 0
}
