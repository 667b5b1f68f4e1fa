package hmm

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

func named(m *Model) *NamedModel {
	n := &NamedModel{Model: m}
	for k := range m.States() {
		must(n.StateNames.Add(fmt.Sprint("<é", k)))
	}
	for k := range m.Symbols() {
		must(n.SymbolNames.Add(fmt.Sprint(k)))
	}
	return n
}

func TestJSONKeepsEveryBit(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 5))
		m := named(awkwardModel(r, 2+r.IntN(4), 1+r.IntN(5)))
		var text bytes.Buffer
		if err := m.WriteJSON(&text); err != nil {
			t.Fatal(err)
		}
		got := must(ReadJSON(&text))
		if n, _ := got.StateNames.Number([]byte("<e\u03011")); distance(got.Model, m.Model) != 0 || n != 1 {
			t.Fatalf("seed %d: got %v", seed, got.Params())
		}
	}
}

func TestRowsMayMissOneByRounding(t *testing.T) {
	for row, ok := range map[string]bool{
		"0.333, 0.333, 0.333": true, "0.33, 0.33, 0.33": true, "0.17, 0.17, 0.17, 0.17, 0.17, 0.17": true, "0.13, 0.88, 0": true,
		"0.3, 0.3, 0.3": false, "0.333, 0.333, 0.33": false, "0.5, 0.48, 0, 0, 0": false, "0.99": false, "1.001, 0.001": false,
		"0.04" + strings.Repeat(", 0.04", 22): false,
	} {
		symbols := strings.ReplaceAll(fmt.Sprint(rand.New(rand.NewPCG(1, 2)).Perm(strings.Count(row, ",")+1)), " ", ",")
		m, err := ReadJSON(strings.NewReader(`{"states": ["a"], "initial": [1], "transition": [[1]], "symbols": ` + symbols + `, "emission": [[` + row + `]]}`))
		if ok != (err == nil) || ok && (m.RoundedRows != 1 || !near(sum(m.Params().Emission[0]), 1)) {
			t.Errorf("%s gives error %v", row, err)
		}
	}
}

// endless repeats its text for ever.
type endless []byte

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestJSONHasALimit(t *testing.T) {
	numbers := io.LimitReader(endless(strings.Repeat(",", 1<<16)), 2*maxJSONCells+1)
	if _, err := ReadJSON(numbers); err == nil || !strings.Contains(err.Error(), "at most 512 MiB and 16777216 probabilities") {
		t.Errorf("got error %v", err)
	}
}

func BenchmarkEndlessJSON(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := ReadJSON(make(endless, 1<<16)); err == nil || !strings.Contains(err.Error(), "512 MiB") {
			b.Fatalf("got error %v", err)
		}
	}
}

// The largest model that can be written, and one with a tenth of its probabilities.
func BenchmarkFitAndWrite(b *testing.B) {
	for _, states := range []int{4094, 1294} {
		b.Run(fmt.Sprint(states), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				m := must(Random(rand.New(rand.NewPCG(1, 2)), states, 3))
				fit := must(m.Fit(b.Context(), []Sequence{{Symbols: []int32{0, 1, 2}}}, FitOptions{Iterations: 1}))
				if err := named(fit.Model).WriteJSON(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
