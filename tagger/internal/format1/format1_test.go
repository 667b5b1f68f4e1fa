package format1

import (
	"os"
	"reflect"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

func TestCountsAreThoseOfTheCorpus(t *testing.T) {
	data, err := os.ReadFile("../../testdata/format1/plain.model")
	if err != nil {
		t.Fatal(err)
	}
	_, sections := modelfile.Unwrap(data)
	m, err := Read(sections)
	if err != nil {
		t.Fatal(err)
	}
	if want := fixture.Farm(t); m.Tagged != 83 || !reflect.DeepEqual(m.Counts.Store(), want.Store()) {
		t.Errorf("got %+v, want %+v", m.Counts.Store(), want.Store())
	}
}
