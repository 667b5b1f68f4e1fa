package hmm

import (
	"math"
	"reflect"
	"testing"
)

func TestTally(t *testing.T) {
	var tally Tally
	tally.Add(1<<40, 1, 0.5)
	tally.Add(7, 2, 1)
	tally.Add(7, 0, 2)
	tally.Add(7, 0, 3)
	rows := tally.Rows()
	if want := []Row{{7, []Cell{{0, 5}, {2, 1}}, 6}, {1 << 40, []Cell{{1, 0.5}}, 0.5}}; !reflect.DeepEqual(rows, want) {
		t.Fatalf("got %v, want %v", rows, want)
	}
	for _, c := range []struct {
		row  Row
		want []float64
	}{
		{rows[0], []float64{(5 + 4*0.5) / 10, 4 * 0.25 / 10, (1 + 4*0.25) / 10}},
		{rows[1], []float64{0.5 / 1.5, (0.5 + 0.25) / 1.5, 0.25 / 1.5}},
		{Row{}, []float64{0.5, 0.25, 0.25}},
	} {
		p := []float64{0.5, 0.25, 0.25}
		c.row.Smooth(p, 2)
		for i := range p {
			if math.Abs(p[i]-c.want[i]) > 1e-12 {
				t.Errorf("%v is smoothed to %v, want %v", c.row, p, c.want)
			}
		}
	}
}
