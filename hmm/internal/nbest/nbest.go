// Package nbest lists the best paths through a trellis, after the Viterbi
// algorithm has found the best path to each node.
//
// Read from its end, any path but the best follows a better one for a while,
// takes one worse arc (a sidetrack), and from there takes the best arcs. The
// search keeps a queue of sidetracks. Each path that it takes adds at most three,
// so n paths of length l take time in proportion to n × (l + log n).
package nbest

import (
	"cmp"
	"container/heap"
	"fmt"
	"math"
	"slices"
)

// MaxNodes bounds the nodes of a trellis.
const MaxNodes = 1 << 25

// maxStates bounds the states in all the paths together. Only tests change it.
var maxStates = 1 << 26

// overhead is the memory that a path takes beside its states, counted in states.
const overhead = 64

// ErrTooLong says that a trellis has more than [MaxNodes] nodes.
var ErrTooLong = fmt.Errorf("the sequence is too long for a list of best paths: its trellis has over %d nodes", MaxNodes)

// A Graph is a trellis whose nodes are numbered from 0. One more node, after
// the last position and with the next number, ends every path.
type Graph interface {
	// Into appends the arcs into a node of position i, which is at least 1. Of
	// arcs that tie, the first is preferred.
	Into(i, node int, arcs []Arc) []Arc
	// State returns the candidate that a node stands for.
	State(node int) int32
}

// An Arc leads from a node. Its LogWeight is that of the best path that ends
// with it. Only the differences within a node matter, except at the last node.
type Arc struct {
	From      int
	LogWeight float64
}

// A Search keeps its buffers from one graph to the next.
type Search struct {
	graph Graph
	n     int
	spans []span // for each node, its part of arcs; empty until it is first visited
	arcs  []Arc  // best first for each node
	queue queue

	paths  []path // those found so far
	states []int32
}

type path struct {
	nodes     []int32
	logWeight float64
	limit     int // it can branch only before this position, where it left its parent
}

type span struct{ lo, hi int32 }

// A sidetrack stands for the path that follows path number parent back to
// position i, and enters the node there by the arc of the given rank.
type sidetrack struct {
	logWeight       float64
	parent, i, rank int
}

// Run yields the n best paths through g, best first, or as many as there are,
// until yield returns false. n is at least 1. The states are valid only during the call.
func (s *Search) Run(g Graph, length, nodes, n int, yield func(states []int32, logWeight float64) bool) error {
	if length == 0 {
		yield(nil, 0)
		return nil
	}
	s.graph, s.n, s.arcs, s.queue, s.paths = g, n, s.arcs[:0], s.queue[:0], s.paths[:0]
	s.spans = append(s.spans[:0], make([]span, nodes+1)...)
	s.states = slices.Grow(s.states[:0], length)[:length]
	if last := s.into(length, int32(nodes)); len(last) > 0 {
		s.queue.push(sidetrack{logWeight: last[0].LogWeight, parent: -1, i: length})
	}
	for k := 0; len(s.queue) > 0; k++ {
		if k > 0 && (k+1)*(length+overhead) > maxStates {
			return fmt.Errorf("too many paths: the limit for a sequence of length %d is %d", length, k)
		}
		t := s.queue.pop()
		s.trace(t, length, int32(nodes))
		for i := range s.states {
			s.states[i] = g.State(int(s.paths[k].nodes[i]))
		}
		if !yield(s.states, t.logWeight) || k+1 >= n {
			break
		}

		// Queue the path's own best sidetrack, and those that come after t in its parent.
		s.offerNext(k, -1, 0)
		if t.parent >= 0 {
			arcs := s.into(t.i, s.paths[k].nodes[t.i])
			if t.rank == 1 {
				s.offerNext(t.parent, loss(arcs, 1), t.i)
			}
			if t.rank++; t.rank < len(arcs) {
				s.queue.push(sidetrack{s.paths[t.parent].logWeight - loss(arcs, t.rank), t.parent, t.i, t.rank})
			}
		}
	}
	return nil
}

// trace appends the path that t stands for, reusing the memory of an earlier search.
func (s *Search) trace(t sidetrack, length int, end int32) {
	s.paths = slices.Grow(s.paths, 1)[:len(s.paths)+1]
	p := &s.paths[len(s.paths)-1]
	*p = path{slices.Grow(p.nodes[:0], length+1)[:length+1], t.logWeight, t.i}
	if t.parent < 0 {
		p.nodes[length], p.limit = end, length+1
	} else {
		copy(p.nodes[t.i:], s.paths[t.parent].nodes[t.i:])
	}
	for i, rank := t.i, t.rank; i > 0; i, rank = i-1, 0 {
		p.nodes[i-1] = int32(s.into(i, p.nodes[i])[rank].From)
	}
}

// loss returns how much worse the arc of the given rank is than the best.
func loss(arcs []Arc, rank int) float64 { return arcs[0].LogWeight - arcs[rank].LogWeight }

// offerNext queues a sidetrack by a second-best arc of a path: the one that
// follows (lastLoss, lastI) in order of loss and position.
func (s *Search) offerNext(parent int, lastLoss float64, lastI int) {
	p, least, at := s.paths[parent], math.Inf(1), 0
	for i, node := range p.nodes[:p.limit] {
		if span := s.spans[node]; span.hi-span.lo > 1 {
			if l := loss(s.arcs[span.lo:], 1); l < least && (l > lastLoss || l == lastLoss && i > lastI) {
				least, at = l, i
			}
		}
	}
	if at > 0 {
		s.queue.push(sidetrack{p.logWeight - least, parent, at, 1})
	}
}

// into returns the possible arcs into a node, best first.
func (s *Search) into(i int, node int32) []Arc {
	if s.spans[node].hi == 0 {
		lo := len(s.arcs)
		s.arcs = s.graph.Into(i, int(node), s.arcs)
		arcs := slices.DeleteFunc(s.arcs[lo:], func(a Arc) bool { return math.IsInf(a.LogWeight, -1) })
		if len(arcs) > 1 {
			slices.SortStableFunc(arcs, func(a, b Arc) int { return cmp.Compare(b.LogWeight, a.LogWeight) })
		}
		s.arcs = s.arcs[:lo+min(len(arcs), s.n)]
		s.spans[node] = span{int32(lo), int32(len(s.arcs))}
	}
	return s.arcs[s.spans[node].lo:s.spans[node].hi]
}

// A queue is a heap with the best sidetrack first. Its push and pop keep the
// sidetracks out of interface values, which would allocate.
type queue []sidetrack

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(a, b int) bool { return (*q)[a].logWeight > (*q)[b].logWeight }
func (q *queue) Swap(a, b int)      { (*q)[a], (*q)[b] = (*q)[b], (*q)[a] }
func (q *queue) Push(any)           {}
func (q *queue) Pop() any           { *q = (*q)[:len(*q)-1]; return nil }

func (q *queue) push(t sidetrack) {
	*q = append(*q, t)
	heap.Push(q, nil)
}

func (q *queue) pop() sidetrack {
	best := (*q)[0]
	heap.Pop(q)
	return best
}
