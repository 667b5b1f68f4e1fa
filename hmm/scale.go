package hmm

// Weights are plain numbers, which a column rescales by a power of two whenever
// its best leaves the range from low to high. That is not enough by itself: a
// node can fall any distance behind the best and later be the only way on. So a
// result under tiny is never trusted. It is worked out again as a wide number,
// which is kept beside it. A result of tiny or more is right as it stands, since
// whatever underflowed in it was too small to change it.
const (
	highExp, tinyExp = 256, 730

	high = 1.0 * (1 << highExp)
	low  = 1 / high
	tiny = 1 / (high * (1 << (tinyExp - highExp)))
	// faintest stands in for any smaller weight that is not zero.
	faintest = 0x1p-1000
)

// rescale brings the weights of c, of which most is the greatest, up to about 1.
func (l *lattice) rescale(c *column, most float64) {
	exp := widen(most).exp
	for n, factor := c.lo, powerOfTwo(-exp); n < c.hi; n++ {
		l.weight[n] *= factor
	}
	c.exp += exp
}

// mend works out the tiny weights of c again, and rescales c if it needs it.
// It returns the greatest weight, which is 0 if there is no path.
func (d *Decoder) mend(prev, c *column) (most float64) {
	c.mended = true
	d.exact = resize(d.exact, len(d.weight))
	weight, exact := d.weight[c.lo:c.hi], d.exact[c.lo:c.hi]
	var top wide
	for n, node := range d.nodesOf(c) {
		emit := 1.0
		if d.step.Emit != nil {
			emit = d.step.Emit[node.State]
		}
		if weight[n] >= tiny || emit == 0 {
			exact[n] = widen(weight[n])
		} else {
			w := d.exactSum(prev, c, d.step.Arcs, n).times(emit)
			exact[n] = wide{1, w.exp}.times(w.frac)
		}
		if exact[n].frac != 0 && (top.frac == 0 || exact[n].exp > top.exp) {
			top = exact[n]
		}
	}

	var exp int64
	if top.exp > highExp || top.exp < -highExp+2 {
		exp = top.exp
	}
	c.exp += exp
	for n := range weight {
		exact[n].exp -= exp
		if weight[n] = exact[n].on(0); exact[n].frac != 0 && weight[n] < faintest {
			weight[n] = faintest
		}
		if weight[n] > most {
			most = weight[n]
		}
	}
	return most
}

// exactSum returns the weight of node n of c before emission, on the scale of
// prev. If it has to look at the arcs, it also corrects the node's link back.
func (d *Decoder) exactSum(prev, c *column, arcs []float64, n int) (total wide) {
	if s := d.sum[c.lo+n]; c.dense && s >= tiny {
		return widen(s)
	}
	j := int(d.nodesOf(c)[n].State)
	for k, hi := d.sources(prev, c, n); k < hi; k++ {
		arc := arcs[k*c.width+j]
		if arc == 0 {
			continue
		}
		if term := d.exactWeight(prev, k).times(arc); !d.best {
			total = total.plus(term)
		} else if total.less(term) {
			total, d.back[c.lo+n] = term, int32(k)
		}
	}
	return total
}

// exactWeight returns the weight of node n of c.
func (l *lattice) exactWeight(c *column, n int) wide {
	if c.mended {
		return l.exact[c.lo+n]
	}
	return widen(l.weight[c.lo+n])
}
