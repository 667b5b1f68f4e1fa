package hmm

import "github.com/hmmtag/hmmtag/hmm/internal/kernel"

// An Order is the number of earlier states on which an arc's weight depends.
type Order int

// The orders that a [Trellis] can have.
const (
	FirstOrder  Order = 1
	SecondOrder Order = 2
)

// A Trellis describes the paths through one sequence. Each position has its
// own candidates, numbered from 0, and a path takes one at each position. The
// weight of a path is the product of the weights of its arcs.
type Trellis interface {
	// Len returns the number of positions.
	Len() int
	// Order returns how far back the weights look.
	Order() Order
	// Step sets s to the arcs that lead from the given nodes to the
	// candidates of position i. The nodes are sorted by State. At position 0
	// there is one, the zero Node. The slices put in s need to stay valid
	// only until the next call. A position may be asked for more than once,
	// in any order and for other nodes. An arc must weigh the same each time.
	Step(i int, from []Node, s *Step)
}

// A Node is as much of a path's past as its next arc depends on. It has two
// int32 fields: State is the candidate taken one position back, and Prev is the
// one taken two back, or 0 in a first-order trellis.
type Node = kernel.Node

// A Step holds the arcs into one position. Its weights lie between 0 and 1e30.
type Step struct {
	// Width is the number of candidates.
	Width int
	// Arcs has a row of Width weights for each node asked for.
	Arcs []float64
	// Emit, unless it is nil, has a further factor for each candidate.
	Emit []float64
}
