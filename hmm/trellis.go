package hmm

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
	// and must give the same weights each time.
	Step(i int, from []Node, s *Step)
}

// A Node is as much of a path's past as its next arc depends on.
type Node struct {
	Prev  int32 // the candidate taken two positions back; 0 in a first-order trellis
	State int32 // the candidate taken one position back
}

// A Step holds the arcs into one position. Its weights lie between 0 and 1e30.
type Step struct {
	// Width is the number of candidates.
	Width int
	// Arcs has a row of Width weights for each node asked for.
	Arcs []float64
	// Emit, unless it is nil, has a further factor for each candidate.
	Emit []float64

	// dense is set by a [Model], whose Arcs are a whole matrix that outlives
	// the call. Every state then stays a node, whether or not it has a path.
	dense *matrix
	// A dense step can stand for several positions with the same arcs. Emit
	// then has a row for each symbol, and symbols has one for each position.
	symbols []int32
}
