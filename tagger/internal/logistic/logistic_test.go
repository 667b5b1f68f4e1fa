package logistic

import (
	"math"
	"testing"
)

// With one feature, the maximum-likelihood fit is the share of each answer.
func TestFitsRelativeFrequencies(t *testing.T) {
	for _, classes := range [][]uint32{nil, {4, 0, 2}} {
		l, feature := New(8), []uint32{3}
		for i := range 4000 {
			p := []float32{0, 1, -1}
			l.Predict(p, feature, classes)
			l.Update(p, feature, classes, Example{Answer: i % 3, Importance: []float32{5, 3, 2}[i%3], Rate: 0.5, Damping: 1})
		}
		p := []float32{0, 1, -1}
		l.Predict(p, feature, classes)
		for i, want := range []float64{0.5, 0.3, 0.2} {
			if math.Abs(float64(p[i])-want) > 0.01 {
				t.Errorf("with classes %v the probabilities are %v", classes, p)
			}
		}
	}
}

func TestExp(t *testing.T) {
	for x := int32(0); x > -40*Scale; x-- {
		if got, want := float64(Exp(x)), math.Exp(float64(x)/Scale); math.Abs(got/want-1) > 0.004 {
			t.Fatalf("Exp(%d) = %v, want %v", x, got, want)
		}
	}
}

func TestTableKeepsWeights(t *testing.T) {
	table := NewTable(1000)
	row, l := table.Hasher().Row(1, math.MaxUint32, 7), table.Learner(1)
	l.Weights[row+Classes-1], l.Weights[row] = -1.5, 100
	table = l.Table(1)
	if low, high := table.Sum([]uint32{row, row}, Classes-1), table.Sum([]uint32{row}, 0); !table.Valid() || low != -3*Scale || high != 127 {
		t.Errorf("the sums are %d and %d", low, high)
	}
}
