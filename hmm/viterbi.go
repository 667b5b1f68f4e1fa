package hmm

import (
	"math"
	"slices"
	"sort"
)

// Viterbi returns the best path, as a candidate for each position, and the
// natural log of its weight. The path is valid until d is used again.
func (d *Decoder) Viterbi(t Trellis) (path []int32, logWeight float64, err error) {
	if err := d.forward(t, goal{best: true}); err != nil {
		return nil, math.Inf(-1), err
	}
	last := d.last()
	n := argmax(d.weight[last.lo:last.hi])
	logWeight = last.log(d.exactWeight(last, n))

	d.path = resize(d.path, d.end())
	for end := len(d.path); end > 0; end = d.start {
		d.seek(end - 1)
		cols, path := d.cols, d.path[d.start:end]
		for i := end - d.start - 1; i >= 0; i-- {
			if c := &cols[i+1]; c.dense {
				path[i], n = int32(n), d.bestSource(&cols[i], c, n)
			} else {
				path[i], n = d.nodes[c.lo+n].State, int(d.back[c.lo+n])
			}
		}
	}
	return d.path, logWeight, nil
}

// bestSource returns the node of prev on the best path to node n of c.
func (l *lattice) bestSource(prev, c *column, n int) int {
	if !c.dense || l.sum[c.lo+n] < tiny {
		return int(l.back[c.lo+n])
	}
	// The dense kernel runs twice as fast for not recording this.
	return findProduct(l.weight[prev.lo:prev.hi], l.matrices[c.arcs].column(n), l.sum[c.lo+n])
}

// argmax returns the index of the first of the greatest weights.
func argmax(weights []float64) int {
	best := 0
	for n, w := range weights {
		if w > weights[best] {
			best = n
		}
	}
	return best
}

// A Path is one way through a trellis or a [Model].
type Path struct {
	States    []int32 // the candidate or state at each position
	LogWeight float64 // a natural log
}

// A detour is a path that has yet to be traced. It is the best that reaches a
// node and goes on from there as a path found earlier does.
type detour struct {
	logWeight      float64
	position, node int
	rest           []int32 // the states after position
}

// detours holds the best few offered to it, in order.
type detours struct {
	list []detour
	room int
}

func (q *detours) offer(d detour) {
	if math.IsInf(d.logWeight, -1) {
		return
	}
	at := sort.Search(len(q.list), func(k int) bool { return q.list[k].logWeight < d.logWeight })
	if at < q.room {
		q.list = slices.Insert(q.list[:min(len(q.list), q.room-1)], at, d)
	}
}

// NBest returns the n best paths, best first, or as many as there are. With a
// beam, they are the best that stay within it.
func (d *Decoder) NBest(t Trellis, n int) ([]Path, error) {
	if err := d.forward(t, goal{best: true, keepArcs: true}); err != nil {
		return nil, err
	}
	queue := detours{room: n}
	last := d.last()
	for k := range last.hi - last.lo {
		queue.offer(detour{logWeight: last.log(d.exactWeight(last, k)), position: t.Len() - 1, node: k})
	}
	var paths []Path
	for len(queue.list) > 0 {
		next := queue.list[0]
		queue.list, queue.room = queue.list[1:], queue.room-1
		paths = append(paths, d.trace(next, &queue))
	}
	return paths, nil
}

// trace follows a detour back to the start, and offers the queue every arc that
// it passes over.
func (d *Decoder) trace(from detour, queue *detours) Path {
	states := make([]int32, from.position+1, from.position+1+len(from.rest))
	states = append(states, from.rest...)
	for i, n := from.position, from.node; i >= 0; i-- {
		prev, c := d.seek(i)
		states[i] = d.nodesOf(c)[n].State
		best := d.bestSource(prev, c, n)
		if lo, hi := d.sources(prev, c, n); hi-lo > 1 && queue.room > 0 {
			arcs := d.arcsOf(c)[states[i]:]
			top := d.exactWeight(prev, best).times(arcs[best*c.width]).log()
			for k := lo; k < hi; k++ {
				if k != best {
					loss := max(top-d.exactWeight(prev, k).times(arcs[k*c.width]).log(), 0)
					queue.offer(detour{logWeight: from.logWeight - loss, position: i - 1, node: k, rest: states[i:]})
				}
			}
		}
		n = best
	}
	return Path{States: states, LogWeight: from.logWeight}
}
