package modelfile

import (
	"reflect"
	"testing"
)

type sample struct {
	text    []byte
	records []struct{ a, b uint32 }
	names   []string
}

func (s *sample) part(version uint32) Part {
	return Part{"sample", version, func(c *Codec) {
		c.Bytes(&s.text)
		Table(c, &s.records)
		c.Compressed(func(c *Codec) { JSON(c, &s.names) })
	}}
}

func TestSectionsComeBack(t *testing.T) {
	want := sample{[]byte("odd"), []struct{ a, b uint32 }{{1, 2}, {3, 1 << 31}}, []string{"x", "y"}}
	f := File{{Name: "from a later release", Version: 7, Body: []byte{1}}}
	if err := f.Put(want.part(1)); err != nil {
		t.Fatal(err)
	}
	data, err := f.MarshalBinary()
	if err != nil || Check(data) != nil {
		t.Fatal(err, Check(data))
	}
	_, sections := Unwrap(append([]byte{0}, data...)[1:]) // not aligned
	var got sample
	if f, err = Parse(sections); err != nil || f.Get(got.part(1)) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and error %v", got, err)
	}
	if f.Has(got.part(2)) || f.Get(got.part(2)) == nil {
		t.Error("a section of another version was accepted")
	}
	if _, err := Parse(sections[:len(sections)-4]); err == nil {
		t.Error("a section that is cut short was accepted")
	}
}
