package hmm

import "slices"

// A lattice holds the nodes of one segment of a trellis, column after column,
// in parallel slices that only grow.
type lattice struct {
	start int      // the position of cols[1]
	cols  []column // cols[0] belongs to the position before the segment

	nodes  []Node
	back   []int32   // a node of the column before that leads here: the best, or the first
	sum    []float64 // in a dense column, the weight before emission and rescaling
	weight []float64 // 0 only if no path leads here
	exact  []wide    // the weights of a mended column

	arcs     []float64 // copies of sparse arcs, if the goal needs them
	matrices []*matrix
	states   []Node // the nodes of any dense column
}

// A column holds the nodes of one position, sorted by State.
type column struct {
	lo, hi int   // its span in the lattice
	width  int   // the number of candidates
	exp    int64 // the true weights are 2^exp times those held
	arcs   int   // the index of its arcs: in matrices if it is dense, else in arcs
	dense  bool  // it has every state as a node, and none of its own
	mended bool  // some weights came out too small to trust
}

// log returns the natural log of the true value of a weight on c's scale.
func (c *column) log(weight wide) float64 { return wide{weight.frac, weight.exp + c.exp}.log() }

// last returns the column added last.
func (l *lattice) last() *column { return &l.cols[len(l.cols)-1] }

// push adds n columns, which the caller fills in.
func (l *lattice) push(n int) []column {
	old := len(l.cols)
	if old+n > cap(l.cols) {
		l.cols = slices.Grow(l.cols, 2*old+n)
	}
	l.cols = l.cols[:old+n]
	return l.cols[old:]
}

// end returns the position after the last column.
func (l *lattice) end() int { return l.start + len(l.cols) - 1 }

// total returns the sum of the weights in the last column.
func (l *lattice) total() float64 {
	c := l.last()
	return sum(l.weight[c.lo:c.hi])
}

// logTotal returns the log of the weight of all paths so far.
func (l *lattice) logTotal() float64 { return l.last().log(widen(l.total())) }

func (l *lattice) nodesOf(c *column) []Node {
	if c.dense {
		return l.states[:c.width]
	}
	return l.nodes[c.lo:c.hi]
}

// arcsOf returns the arcs into c, if they were kept.
func (l *lattice) arcsOf(c *column) []float64 {
	if c.dense {
		return l.matrices[c.arcs].cells
	}
	return l.arcs[c.arcs:]
}

// restart leaves only the node from which every path starts.
func (l *lattice) restart() {
	l.reserve(1)
	l.start, l.cols, l.arcs = 0, append(l.cols[:0], column{hi: 1, width: 1}), l.arcs[:0]
	l.nodes[0], l.weight[0], l.matrices = Node{}, 1, l.matrices[:0]
}

// A checkpoint is a column from which a segment can start.
type checkpoint struct {
	start int // the position after it
	column
	nodes  []Node
	weight []float64
	exact  []wide
}

// checkpoint returns column k as a checkpoint that shares the lattice's memory.
func (l *lattice) checkpoint(k int) checkpoint {
	c := l.cols[k]
	p := checkpoint{start: l.start + k, column: c, nodes: l.nodes[c.lo:c.hi], weight: l.weight[c.lo:c.hi]}
	if c.mended {
		p.exact = l.exact[c.lo:c.hi]
	}
	return p
}

// enter starts a new segment from p.
func (l *lattice) enter(p checkpoint) {
	p.lo, p.hi = 0, len(p.weight)
	l.start, l.cols, l.arcs = p.start, append(l.cols[:0], p.column), l.arcs[:0]
	copy(l.nodes, p.nodes)
	copy(l.weight, p.weight)
	copy(l.exact, p.exact)
}

// reserve makes room for n nodes in all.
func (l *lattice) reserve(n int) {
	if n > len(l.weight) {
		l.grow(n)
	}
}

func (l *lattice) grow(n int) {
	n = max(n, min(4*len(l.weight), segmentSize), 256)
	l.nodes = resize(l.nodes, n)
	l.back = resize(l.back, n)
	l.sum = resize(l.sum, n)
	l.weight = resize(l.weight, n)
}

// resize returns s with length n, keeping what it holds.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, n-len(s))
	}
	return s[:n]
}

func sum(values []float64) float64 {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return total
}
