package baumwelch

import (
	"math"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
)

func TestAnIterationRaisesTheLikelihood(t *testing.T) {
	prior := fixture.Farm(t)
	start, s := tables.Build(prior, tables.DefaultSettings()), fixture.Parse("The goat walks .")[0]
	expect := func(m *tables.Tables) *Expectation {
		e := Expect(m)
		if err := e.Add(&s); err != nil {
			t.Fatal(err)
		}
		return e
	}
	first := expect(start)
	if _, words := first.counts.WordTotals(); math.Abs(words-4) > 0.05 {
		t.Errorf("%v words are expected", words)
	}
	if next, _ := first.Maximise(start, prior, FromTags()); expect(next).LogLikelihood <= first.LogLikelihood {
		t.Errorf("the log-likelihood went from %v to %v", first.LogLikelihood, expect(next).LogLikelihood)
	}
}
