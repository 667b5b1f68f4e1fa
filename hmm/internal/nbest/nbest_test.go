package nbest

import (
	"math/bits"
	"slices"
	"strings"
	"testing"
)

// In a binary graph each position has two nodes, and node 1 at position i costs
// 2^i. So the path of rank k spells k in binary, and costs k.
type binary struct{ length int }

func (binary) State(node int) int32 { return int32(node % 2) }

func (binary) Into(i, _ int, arcs []Arc) []Arc {
	return append(arcs, Arc{2*i - 1, -float64(uint64(1) << min(i-1, 40))}, Arc{2*i - 2, 0})
}

type found struct {
	States    []int32
	LogWeight float64
}

func (g binary) best(n int) (paths []found, err error) {
	err = new(Search).Run(g, g.length, 2*g.length, n, func(states []int32, logWeight float64) bool {
		paths = append(paths, found{slices.Clone(states), logWeight})
		return true
	})
	return paths, err
}

func TestPathsComeInOrder(t *testing.T) {
	paths, err := binary{10}.best(2000)
	if len(paths) != 1024 || err != nil {
		t.Fatalf("got %d paths and error %v, want all 1024", len(paths), err)
	}
	for k, p := range paths {
		var number uint16
		for _, state := range p.States {
			number = number<<1 | uint16(state)
		}
		if int(bits.Reverse16(number<<6)) != k || p.LogWeight != -float64(k) {
			t.Fatalf("path %d is %v", k, p)
		}
	}
}

func TestTooManyPathsAreRefused(t *testing.T) {
	defer func(n int) { maxStates = n }(maxStates)
	maxStates = 1000
	if paths, err := (binary{36}).best(10); len(paths) != 10 || err != nil {
		t.Errorf("at the limit, got %d paths and error %v", len(paths), err)
	}
	if _, err := (binary{36}).best(11); err == nil || !strings.HasSuffix(err.Error(), "length 36 is 10") {
		t.Errorf("over the limit, got error %v", err)
	}
}
