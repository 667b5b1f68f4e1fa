package tables_test

import (
	"reflect"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/fixture"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
)

func TestPartsHoldEverything(t *testing.T) {
	built, read := tables.Build(fixture.Farm(t), tables.DefaultSettings()), tables.Empty(tables.DefaultSettings())
	var f modelfile.File
	if err := f.Put(append(built.Parts(), built.GuessesPart())...); err != nil {
		t.Fatal(err)
	}
	err := f.Get(append(read.Parts(), read.GuessesPart())...)
	if err != nil || !read.Valid() || !reflect.DeepEqual(read.Model, built.Model) || !reflect.DeepEqual(read.Transitions, built.Transitions) {
		t.Errorf("the tables came back changed, with error %v", err)
	}
}
