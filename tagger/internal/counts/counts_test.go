package counts_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
)

func total(t *hmm.Tally) (sum float64) {
	for _, row := range t.Rows() {
		sum += row.Total
	}
	return sum
}

func TestAnUntaggedWordIsAGap(t *testing.T) {
	c := fixture.Count(fixture.Parse("The/DET big dog/NOUN"))
	// DET, NOUN and the end each follow a pair. Only the boundaries are neighbours.
	if got := []float64{total(&c.Trigrams), total(&c.Emissions), total(&c.Left), total(&c.Right)}; !slices.Equal(got, []float64{3, 2, 1, 1}) {
		t.Errorf("the tallies hold %v", got)
	}
}

func TestStoredCountsAreComplete(t *testing.T) {
	c := fixture.Farm(t)
	c.List("Goat", corpus.Tags{UPOS: "NOUN"})
	counts.AddRow(&c.Emissions, c.Emissions.Rows()[0], 0.3)
	got, err := c.Store().Counts()
	if err != nil || !reflect.DeepEqual(got.Store(), c.Store()) || !reflect.DeepEqual(got.Emissions, c.Emissions) || len(got.Listed["goat"]) != 1 {
		t.Errorf("the counts came back changed, with error %v", err)
	}
	stored := c.Store()
	stored.Labels = stored.Labels[:3]
	if _, err := stored.Counts(); err == nil {
		t.Error("counts of states that do not exist were accepted")
	}
}

func TestPruned(t *testing.T) {
	c := fixture.Count(fixture.Parse("a/DET dog/NOUN", "a/DET cat/NOUN", "a/DET")).Pruned(2, 2).Sorted()
	if !slices.Equal(c.Words.List, []string{"a"}) || total(&c.Right) != 2 || total(&c.Trigrams) != 8 {
		t.Errorf("%v are left, with %v neighbours after them", c.Words.List, total(&c.Right))
	}
}
