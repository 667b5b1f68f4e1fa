package hmm

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm/internal/extfloat"
)

// A cube is a trellis that holds a weight for every arc.
type cube struct {
	order  Order
	widths []int
	arcs   [][]float64 // by position, then Prev, State and candidate
	emit   [][]float64
	buf    []float64
}

const cubeSide = 8

func (c *cube) Len() int     { return len(c.widths) }
func (c *cube) Order() Order { return c.order }

func (c *cube) row(i int, n Node) []float64 {
	return c.arcs[i][(n.Prev*cubeSide+n.State)*cubeSide:][:c.widths[i]]
}

func (c *cube) Step(i int, from []Node, s *Step) {
	c.buf = c.buf[:0]
	for k, n := range from {
		if k > 0 && n.State < from[k-1].State {
			panic("nodes are not sorted by State")
		}
		c.buf = append(c.buf, c.row(i, n)...)
	}
	s.Width, s.Arcs, s.Emit = c.widths[i], c.buf, c.emit[i]
}

// node returns the node from which a path enters position i.
func (c *cube) node(path []int32, i int) (n Node) {
	if i > 0 {
		n.State = path[i-1]
	}
	if i > 1 && c.order == SecondOrder {
		n.Prev = path[i-2]
	}
	return n
}

func (c *cube) logWeight(path []int32) (w float64) {
	for i, j := range path {
		w += extfloat.Log(c.row(i, c.node(path, i))[j])
		if c.emit[i] != nil {
			w += extfloat.Log(c.emit[i][j])
		}
	}
	return w
}

// paths returns every possible path, best first, and the log of their sum.
func (c *cube) paths() (all []Path, total float64) {
	var extend func(path []int32)
	extend = func(path []int32) {
		if len(path) < c.Len() {
			for j := range int32(c.widths[len(path)]) {
				extend(append(path, j))
			}
		} else if w := c.logWeight(path); !math.IsInf(w, -1) {
			all = append(all, Path{slices.Clone(path), w})
		}
	}
	extend(nil)
	return all, rank(all)
}

// randomWeights returns a source of weights of one of several kinds: plain,
// often zero, often tied, or spread over the whole range of a float64.
func randomWeights(r *rand.Rand) func() float64 {
	zeros, kind := r.Float64()*float64(r.IntN(2))*0.6, r.IntN(4)
	return func() float64 {
		switch {
		case r.Float64() < zeros:
			return math.Copysign(0, zeros-0.1)
		case kind == 0:
			return float64(1+r.IntN(2)) / 4
		case kind == 1 && r.IntN(2) == 0:
			return math.Pow(10, 30-350*r.Float64())
		case kind == 2:
			return math.Pow(10, 30-90*r.Float64()*r.Float64())
		}
		return r.Float64()
	}
}

func draw(n int, weight func() float64) []float64 {
	s := make([]float64, n)
	for i := range s {
		s[i] = weight()
	}
	return s
}

func randomCube(r *rand.Rand) *cube {
	c := &cube{order: Order(1 + r.IntN(2))}
	weight := randomWeights(r)
	for paths, n := 1, r.IntN(9); c.Len() < n && paths < 300; {
		width := 1 + r.IntN(3)
		if r.IntN(8) == 0 {
			width = 1 + r.IntN(cubeSide)
		}
		paths *= width
		c.widths = append(c.widths, width)
		c.arcs = append(c.arcs, draw(cubeSide*cubeSide*cubeSide, weight))
		c.emit = append(c.emit, nil)
		if r.IntN(2) == 0 {
			c.emit[c.Len()-1] = draw(width, weight)
		}
	}
	return c
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func near(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 1e-9*max(1, min(math.Abs(a), math.Abs(b)))
}

func allNear(a, b []float64) bool { return slices.EqualFunc(a, b, near) }

// forCubes checks a property on random trellises, with one decoder that often
// has to cut them into segments.
func forCubes(t *testing.T, check func(d *Decoder, c *cube) bool) {
	t.Helper()
	var d Decoder
	for seed := range uint64(800) {
		r := rand.New(rand.NewPCG(seed, 0))
		d.lattice.budget = r.IntN(2) * r.IntN(30)
		if !check(&d, randomCube(r)) {
			t.Fatalf("fails with seed %d", seed)
		}
	}
}

func TestForwardEqualsEnumeration(t *testing.T) {
	forCubes(t, func(d *Decoder, c *cube) bool {
		_, total := c.paths()
		return near(d.Forward(c), total)
	})
}

func TestViterbiEqualsEnumeration(t *testing.T) {
	forCubes(t, func(d *Decoder, c *cube) bool {
		all, _ := c.paths()
		path, w, err := d.Viterbi(c)
		if len(all) == 0 {
			return errors.Is(err, ErrNoPath)
		}
		path = slices.Clone(path)
		return err == nil && len(path) == c.Len() && near(w, all[0].LogWeight) && near(w, c.logWeight(path)) &&
			slices.Equal(path, must(d.BestPath(c))) && slices.Equal(path, must(d.NBest(c, 1))[0].States)
	})
}

func TestNBestEqualsEnumeration(t *testing.T) {
	forCubes(t, func(d *Decoder, c *cube) bool {
		all, _ := c.paths()
		paths, err := d.NBest(c, 40)
		for k, p := range paths {
			repeated := slices.ContainsFunc(paths[:k], func(q Path) bool { return slices.Equal(p.States, q.States) })
			if repeated || !near(p.LogWeight, all[k].LogWeight) || !near(p.LogWeight, c.logWeight(p.States)) {
				return false
			}
		}
		return len(paths) == min(40, len(all)) && errors.Is(err, ErrNoPath) == (len(all) == 0)
	})
}

func TestEachBestStopsWhenTold(t *testing.T) {
	forCubes(t, func(d *Decoder, c *cube) bool {
		want, wantErr := d.NBest(c, 3)
		var got pathList
		err := d.EachBest(c, 100, func(states []int32, w float64) bool { return got.add(states, w) && len(got) < 3 })
		return errors.Is(err, wantErr) && slices.EqualFunc(got, want, func(a, b Path) bool { return slices.Equal(a.States, b.States) })
	})
}

func TestPosteriorsEqualEnumeration(t *testing.T) {
	forCubes(t, func(d *Decoder, c *cube) bool {
		all, total := c.paths()
		right := 0
		w, err := d.Posteriors(c, func(i int, gamma []float64) {
			want := make([]float64, c.widths[i])
			for _, p := range all {
				want[p.States[i]] += math.Exp(p.LogWeight - total)
			}
			right += bit(allNear(gamma, want))
		})
		if len(all) == 0 {
			return errors.Is(err, ErrNoPath)
		}
		return near(w, total) && right == c.Len()
	})
}

func TestExpectEqualsEnumeration(t *testing.T) {
	forCubes(t, func(d *Decoder, c *cube) bool {
		all, total := c.paths()
		right := 0
		w, _ := d.Expect(c, func(i int, from []Node, xi []float64) {
			want := make([]float64, len(from)*c.widths[i])
			for _, p := range all {
				k := slices.Index(from, c.node(p.States, i))
				want[k*c.widths[i]+int(p.States[i])] += math.Exp(p.LogWeight - total)
			}
			right += bit(allNear(xi, want))
		})
		return near(w, total) && (len(all) == 0 || right == c.Len())
	})
}

func TestBeamAlwaysFindsARealPath(t *testing.T) {
	missed := 0
	forCubes(t, func(d *Decoder, c *cube) bool {
		d.Beam = 0.3
		all, total := c.paths()
		path, w, err := d.Viterbi(c)
		if len(all) == 0 {
			return errors.Is(err, ErrNoPath)
		}
		missed += bit(!near(w, all[0].LogWeight))
		ok := err == nil && near(w, c.logWeight(path))
		kept, err := d.Posteriors(c, func(_ int, gamma []float64) { ok = ok && near(sum(gamma), 1) })
		return ok && err == nil && (kept < total || near(kept, total))
	})
	if missed == 0 {
		t.Error("a narrow beam never missed the best path, so it prunes nothing")
	}
}

func TestAnInvalidWeightIsAnError(t *testing.T) {
	bad := []float64{math.Inf(1), math.Inf(-1), math.NaN(), -math.NaN(), -1}
	r := rand.New(rand.NewPCG(1, 2))
	forCubes(t, func(d *Decoder, c *cube) bool {
		all, _ := c.paths()
		if len(all) == 0 || c.Len() == 0 {
			return true
		}
		// Spoil a weight on any possible path, which the search cannot miss.
		path, i := all[r.IntN(len(all))].States, r.IntN(c.Len())
		weights := c.row(i, c.node(path, i))
		if c.emit[i] != nil && r.IntN(2) == 0 {
			weights = c.emit[i]
		}
		weights[path[i]] = bad[r.IntN(len(bad))]
		_, _, err := d.Viterbi(c)
		return math.IsNaN(d.Forward(c)) && !slices.ContainsFunc([]error{
			err, errorOf(d.BestPath(c)), errorOf(d.NBest(c, 3)),
			errorOf(d.Posteriors(c, func(int, []float64) {})), errorOf(d.Expect(c, func(int, []Node, []float64) {})),
		}, func(err error) bool { return !errors.Is(err, ErrWeight) })
	})
}
