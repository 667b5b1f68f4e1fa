package hmm

import "math"

// Weights are plain numbers, which a column rescales by a power of two whenever
// its best leaves the range from low to high. That is not enough by itself: a
// node can fall any distance behind the best and later be the only way on. So a
// result under tiny is never trusted. It is worked out again in logs, and the
// log is kept beside it. A result of tiny or more is right as it stands, since
// whatever underflowed in it was too small to change it.
const (
	high = 0x1p+256
	low  = 0x1p-256
	tiny = 0x1p-730
	// faintest stands in for any smaller weight that is not zero.
	faintest = 0x1p-1000
)

// rescale brings the weights of c, of which most is the greatest, up to about 1.
func (l *lattice) rescale(c *column, most float64) {
	exp := int(math.Float64bits(most)>>52) - 1023
	factor := math.Float64frombits(uint64(1023-exp) << 52)
	for n := c.lo; n < c.hi; n++ {
		l.weight[n] *= factor
	}
	c.exp += exp
}

// mend works out the tiny weights of c in logs, and rescales c if it needs it.
// It returns the greatest weight, which is 0 if there is no path.
func (d *Decoder) mend(prev, c *column) float64 {
	c.mended = true
	weight, logs := d.weight[c.lo:c.hi], d.logs[c.lo:c.hi]
	most, top := 0.0, math.Inf(-1)
	for n, node := range d.nodesOf(c) {
		if weight[n] >= tiny {
			most = max(most, weight[n])
			continue
		}
		emit := 1.0
		if d.step.Emit != nil {
			emit = d.step.Emit[node.State]
		}
		logs[n] = math.Inf(-1)
		if emit > 0 {
			logs[n] = d.logSum(prev, c, d.step.Arcs, n) + logOf(emit)
		}
		top = max(top, logs[n])
	}

	exp := 0
	if most < low || most > high {
		if top = max(top, math.Log(most)); math.IsInf(top, -1) {
			return 0
		}
		exp = int(top / math.Ln2)
	}
	c.exp += exp
	most = 0
	for n, w := range weight {
		switch {
		case w >= tiny && exp == 0:
		case w < tiny && math.IsInf(logs[n], -1):
			weight[n] = 0
		default:
			if w >= tiny {
				logs[n] = math.Log(w)
			}
			logs[n] -= float64(exp) * math.Ln2
			weight[n] = max(math.Exp(logs[n]), faintest)
		}
		most = max(most, weight[n])
	}
	return most
}

// logSum returns the exact log of the weight of node n of c before emission.
// If it has to look at the arcs, it also corrects the node's link back.
func (d *Decoder) logSum(prev, c *column, arcs []float64, n int) float64 {
	if s := d.sum[c.lo+n]; c.dense && s >= tiny {
		return math.Log(s)
	}
	top, rest := math.Inf(-1), 0.0 // the sum is e^top * (1 + rest)
	lo, hi := d.sources(prev, c, n)
	j := int(d.nodesOf(c)[n].State)
	for k := lo; k < hi; k++ {
		term := d.logTerm(prev, k, arcs[k*c.width+j])
		switch {
		case term > top:
			top, rest = term, (1+rest)*math.Exp(top-term)
			d.back[c.lo+n] = int32(k)
		case !math.IsInf(term, -1):
			rest += math.Exp(term - top)
		}
	}
	if d.best {
		return top
	}
	return top + math.Log1p(rest)
}

// logTerm returns the exact log of the weight of node k of c times arc.
func (l *lattice) logTerm(c *column, k int, arc float64) float64 {
	switch w := l.weight[c.lo+k]; {
	case arc == 0 || w == 0:
		return math.Inf(-1)
	case w < tiny:
		return l.logs[c.lo+k] + logOf(arc)
	default:
		return math.Log(w) + logOf(arc)
	}
}

// logOf is math.Log, but right for subnormal numbers on every processor.
func logOf(x float64) float64 {
	if x < faintest {
		return math.Log(x*0x1p+64) - 64*math.Ln2
	}
	return math.Log(x)
}
