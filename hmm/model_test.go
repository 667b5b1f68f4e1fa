package hmm

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/hmm/internal/dense"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func unlabelled(m *Model, r *rand.Rand, count, length int) []Sequence {
	seqs := make([]Sequence, count)
	for k := range seqs {
		seqs[k].Symbols = m.Sample(r, length).Symbols
	}
	return seqs
}

func coins() Params {
	return Params{
		Initial:    []float64{0.6, 0.4},
		Transition: [][]float64{{0.9, 0.1}, {0.2, 0.8}},
		Emission:   [][]float64{{0.7, 0.2, 0.1}, {0.1, 0.3, 0.6}},
	}
}

// awkwardModel returns a model that may be full of zeros, ties or tiny numbers.
func awkwardModel(r *rand.Rand, states, symbols int) *Model {
	weight := randomWeights(r)
	table := func(rows, width int) [][]float64 {
		table := rowsOf(draw(rows*width, weight), width)
		for _, row := range table {
			if !normalize(row) {
				row[r.IntN(width)] = 1
			}
		}
		return table
	}
	return must(New(Params{table(1, states)[0], table(states, states), table(states, symbols)}))
}

// A problem is a small model and sequence, solved by enumeration.
type problem struct {
	*Model
	symbols []int32
	paths   []Path
	logP    float64
}

func forProblems(t *testing.T, check func(p problem) bool) {
	t.Helper()
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 1))
		states := 1 + r.IntN(6)
		p := problem{Model: awkwardModel(r, states, 3), symbols: make([]int32, r.IntN(9-states*2/3))}
		for i := range p.symbols {
			p.symbols[i] = r.Int32N(3)
		}
		var err error
		if p.paths, p.logP, err = p.Enumerate(p.symbols); err != nil || !check(p) {
			t.Fatalf("fails with seed %d (enumeration error: %v)", seed, err)
		}
	}
}

func logSumOf(logs []float64) float64 {
	var paths []Path
	for _, l := range logs {
		if !math.IsInf(l, -1) {
			paths = append(paths, Path{LogWeight: l})
		}
	}
	return rank(paths)
}

func TestForwardBackwardAndEnumerationAgree(t *testing.T) {
	forProblems(t, func(p problem) bool {
		alpha, beta := must(p.Forward(p.symbols)), must(p.Backward(p.symbols))
		for i := range p.symbols {
			add(alpha[i], beta[i])
			if !near(logSumOf(alpha[i]), p.logP) {
				return false
			}
		}
		return near(must(p.LogLikelihood(p.symbols)), p.logP)
	})
}

func TestModelDecodesAsEnumerationDoes(t *testing.T) {
	forProblems(t, func(p problem) bool {
		best, err := p.Viterbi(p.symbols)
		paths, nBestErr := p.NBest(p.symbols, 8)
		if len(p.paths) == 0 {
			_, posteriorErr := p.PosteriorPath(p.symbols)
			return errors.Is(err, ErrNoPath) && errors.Is(nBestErr, ErrNoPath) && errors.Is(posteriorErr, ErrNoPath)
		}
		for k, path := range paths {
			if !near(path.LogWeight, p.paths[k].LogWeight) || !near(path.LogWeight, must(p.LogJoint(path.States, p.symbols))) {
				return false
			}
		}
		if delta := must(p.ViterbiTable(p.symbols)); len(delta) > 0 && !near(slices.Max(delta[len(delta)-1]), best.LogWeight) {
			return false
		}
		return len(paths) == min(8, len(p.paths)) && slices.Equal(best.States, paths[0].States) && near(best.LogWeight, paths[0].LogWeight)
	})
}

func TestModelPosteriorsEqualEnumeration(t *testing.T) {
	forProblems(t, func(p problem) bool {
		if len(p.paths) == 0 {
			return true
		}
		gamma, xi := must(p.Posteriors(p.symbols)), must(p.PairPosteriors(p.symbols))
		for _, path := range p.paths {
			share := math.Exp(path.LogWeight - p.logP)
			for i, s := range path.States {
				gamma[i][s] -= share
				if i > 0 {
					xi[i-1][path.States[i-1]][s] -= share
				}
			}
		}
		left := slices.Concat(append(slices.Concat(xi...), gamma...)...)
		return allNear(left, make([]float64, len(left)))
	})
}

func TestScorerTakesAnyPieces(t *testing.T) {
	forProblems(t, func(p problem) bool {
		s := p.NewScorer()
		err := s.Add(0, 1)
		s.Reset()
		for piece := range slices.Chunk(p.symbols, 2) {
			err = errors.Join(err, s.Add(piece...))
		}
		return err == nil && s.Add(0, 3) != nil && near(s.LogLikelihood(), p.logP)
	})
}

// A modelTrellis lets a [Decoder], which shares no recursion with a [Model], check one.
type modelTrellis struct {
	Params
	Sequence
}

func (m modelTrellis) Len() int     { return len(m.Symbols) }
func (m modelTrellis) Order() Order { return FirstOrder }

func (m modelTrellis) Step(i int, from []Node, s *Step) {
	*s = Step{Width: len(m.Initial)}
	for _, node := range from {
		row := m.Initial
		if i > 0 {
			row = m.Transition[node.State]
		}
		s.Arcs = append(s.Arcs, row...)
	}
	for state, row := range m.Emission {
		known := m.States[i]
		s.Emit = append(s.Emit, row[m.Symbols[i]]*float64(bit(known == Unknown || int(known) == state)))
	}
}

// leftToRight returns a random model that stays in a state for about the given
// number of steps, and then moves to the next.
func leftToRight(r *rand.Rand, states, symbols int, stay float64) *Model {
	p := must(Random(r, states, symbols)).Params()
	clear(p.Initial)
	p.Initial[0] = 1
	for k, row := range p.Transition {
		clear(row)
		row[k] = 1 - 1/stay
		row[min(k+1, states-1)] += 1 / stay
	}
	return must(New(p))
}

func TestLongSequencesAgreeWithADecoder(t *testing.T) {
	defer func(size int) { dense.SegmentSize = size }(dense.SegmentSize)
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 2))
		dense.SegmentSize = []int{50, 3000, 1 << 20}[r.IntN(3)]
		states := []int{2, 4, 5, 9, 16, 21, 53}[r.IntN(7)]
		m, length := awkwardModel(r, states, 4), 600/(1+states/16)
		s := m.Sample(r, length)
		if seed%3 == 0 {
			// Under sharp emissions, states left behind soon underflow.
			p := leftToRight(r, states, 4, 20).Params()
			p.Emission = m.Params().Emission
			m = must(New(p))
			s = m.Sample(r, length)
		}
		trellis := modelTrellis{m.Params(), Sequence{s.Symbols, slices.Repeat([]int32{Unknown}, length)}}
		d := Decoder{lattice: lattice{budget: 200}}

		gamma := must(m.Posteriors(s.Symbols))
		logP := must(d.Posteriors(trellis, func(i int, want []float64) {
			if !allNear(gamma[i], want) {
				t.Fatalf("seed %d: posteriors differ at %d", seed, i)
			}
		}))
		if got := must(m.LogLikelihood(s.Symbols)); !near(got, logP) {
			t.Fatalf("seed %d: log-likelihood is %v, want %v", seed, got, logP)
		}
		want := must(d.NBest(trellis, 5))
		got := append(must(m.NBest(s.Symbols, 5)), must(m.Viterbi(s.Symbols)))
		if !slices.EqualFunc(got, append(want, want[0]), func(a, b Path) bool {
			return near(a.LogWeight, b.LogWeight) && near(a.LogWeight, must(m.LogJoint(a.States, s.Symbols)))
		}) {
			t.Fatalf("seed %d: paths differ", seed)
		}

		for range 3 {
			i := r.IntN(length)
			trellis.States[i] = s.States[i]
		}
		counts := newCounts(states, 4)
		must(d.Expect(trellis, func(i int, from []Node, xi []float64) {
			for at, share := range xi {
				if i == 0 {
					counts[Initial][at] += share
				} else {
					counts[Transition][int(from[at/states].State)*states+at%states] += share
				}
				counts[Emission][at%states*4+int(s.Symbols[i])] += share
			}
		}))
		fit := must(m.Fit(t.Context(), []Sequence{trellis.Sequence}, FitOptions{Iterations: 1, PseudoCount: 0.5}))
		if distance(fit.Model, m.reweighted(nil, func(part Part, k int) float64 { return counts[part][k] + 0.5 })) > 1e-9 {
			t.Fatalf("seed %d: fits differ", seed)
		}
	}
}

// State 0 falls 10^-3000 behind, and is then the only one that can go on.
func TestAStateFarBehindIsNotLost(t *testing.T) {
	const n = 1000
	m := must(New(Params{
		Initial:    []float64{0.5, 0.5},
		Transition: [][]float64{{1, 0}, {0, 1}},
		Emission:   [][]float64{{0.001, 0.999}, {1, 0}},
	}))
	symbols := append(make([]int32, n), 1)
	want := math.Log(0.5*0.999) + n*math.Log(0.001)
	if got := must(m.LogLikelihood(symbols)); !near(got, want) {
		t.Errorf("log-likelihood is %v, want %v", got, want)
	}
	for _, path := range []Path{must(m.Viterbi(symbols)), must(m.PosteriorPath(symbols))} {
		if slices.Contains(path.States, 1) || !near(path.LogWeight, want) {
			t.Errorf("path has weight %v, want %v in state 0", path.LogWeight, want)
		}
	}
	fit := must(m.Fit(t.Context(), []Sequence{{Symbols: symbols}}, FitOptions{Iterations: 1}))
	if got := fit.Model.Params().Emission[0][1]; !near(got, 1.0/(n+1)) {
		t.Errorf("fitted emission is %v, want 1/%d", got, n+1)
	}
}

func TestTenMillionSymbols(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second or two")
	}
	// Every state emits alike, so the likelihood is known, and the best path stays in state 0.
	const n, mb = 10_000_000, 1 << 20
	m := must(New(Params{
		Initial:    []float64{0.4, 0.2, 0.2, 0.2},
		Transition: slices.Repeat([][]float64{{0.4, 0.2, 0.2, 0.2}}, 4),
		Emission:   slices.Repeat([][]float64{{0.3, 0.7}}, 4),
	}))
	symbols := make([]int32, n)
	check := func(name string, want float64, limit uint64, f func() float64) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := f()
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !near(got, want) || used > limit {
			t.Errorf("%s gives %v using %d bytes, want %v within %d", name, got, used, want, limit)
		}
	}
	check("LogLikelihood", n*math.Log(0.3), mb, func() float64 { return must(m.LogLikelihood(symbols)) })
	check("Viterbi", n*math.Log(0.3*0.4), 4*n+segmentAllowance, func() float64 { return must(m.Viterbi(symbols)).LogWeight })
}

// segmentAllowance covers a segment, and the garbage from growing to it.
const segmentAllowance = 64 << 20

func TestPosteriorPathCanBeImpossible(t *testing.T) {
	m := must(New(Params{
		Initial:    []float64{0.4, 0.3, 0.3},
		Transition: [][]float64{{1, 0, 0}, {0, 1, 0}, {0, 1, 0}},
		Emission:   [][]float64{{1}, {1}, {1}},
	}))
	path := must(m.PosteriorPath([]int32{0, 0}))
	if !slices.Equal(path.States, []int32{0, 1}) || !math.IsInf(path.LogWeight, -1) {
		t.Errorf("got %v, want the impossible path 0 1", path)
	}
}

func TestImpossibleSequence(t *testing.T) {
	p := coins()
	p.Emission = [][]float64{{0.5, 0.5, 0}, {0.1, 0.9, 0}}
	m, symbols := must(New(p)), []int32{0, 2, 1}
	if got := must(m.LogLikelihood(symbols)); !math.IsInf(got, -1) {
		t.Errorf("log-likelihood is %v", got)
	}
	if _, err := m.Viterbi(symbols); !errors.Is(err, ErrNoPath) {
		t.Errorf("Viterbi: %v", err)
	}
	if _, _, err := Classify([]*Model{m, m}, symbols); !errors.Is(err, ErrNoPath) {
		t.Errorf("Classify: %v", err)
	}
	if best, _, err := Classify([]*Model{m, must(New(coins()))}, symbols); best != 1 || err != nil {
		t.Errorf("Classify chose %d: %v", best, err)
	}
	_, err := m.Fit(t.Context(), []Sequence{{Symbols: symbols[:1]}, {Symbols: symbols}}, FitOptions{Iterations: 1})
	if at, ok := errors.AsType[*SequenceError](err); !ok || at.Index != 1 || !errors.Is(err, ErrNoPath) {
		t.Errorf("Fit: %v", err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestErrorsNameTheirCause(t *testing.T) {
	m := must(New(coins()))
	edited := func(edit func(p *Params)) error {
		p := coins()
		edit(&p)
		return errorOf(New(p))
	}
	fit := func(s Sequence, o FitOptions) error { return errorOf(m.Fit(t.Context(), []Sequence{s}, o)) }
	_, _, tooMany := m.Enumerate(make([]int32, 100))
	for want, err := range map[string]error{
		"at least one state":                        errorOf(New(Params{})),
		"initial: sums to 1.1, not 1":               edited(func(p *Params) { p.Initial[0] = 0.7 }),
		"transition row 1: -0.2 is not a":           edited(func(p *Params) { p.Transition[1][0] = -0.2 }),
		"emission row 0: NaN is not a":              edited(func(p *Params) { p.Emission[0][2] = math.NaN() }),
		"emission row 1: has 2 numbers, not 3":      edited(func(p *Params) { p.Emission[1] = p.Initial }),
		"emission: has 0 rows, but there are 2":     edited(func(p *Params) { p.Emission = nil }),
		"symbol 3 at position 1 is outside":         errorOf(m.LogLikelihood([]int32{0, 3})),
		"symbol -1 at position 0 is outside":        errorOf(m.Backward([]int32{-1, 0})),
		"each of the 1 symbols needs a state":       errorOf(m.LogJoint(nil, []int32{0})),
		"2^100 paths are too many":                  tooMany,
		"sequence 0: state 2 at position 0":         fit(Sequence{[]int32{0}, []int32{2}}, FitOptions{}),
		"sequence 0: 2 states for 1 symbols":        fit(Sequence{[]int32{0}, []int32{0, 0}}, FitOptions{}),
		"prior: initial: -1 is not a count":         fit(Sequence{}, FitOptions{Prior: Params{Initial: []float64{1, -1}}}),
		"cannot be negative":                        fit(Sequence{}, FitOptions{Iterations: -1}),
		"add-k smoothing: -1 is not a count":        errorOf(Count(1, 1, nil, AddK(-1))),
		"1000000 states and 2 symbols need more th": errorOf(Random(nil, 1e6, 2)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
