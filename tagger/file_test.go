package tagger_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func TestSaveAndLoad(t *testing.T) {
	path := filepath.Join(t.TempDir(), "farm.model")
	if err := train(t, tagger.TrainOptions{About: "a farm"}, farm(t)).Save(path); err != nil {
		t.Fatal(err)
	}
	data := must(os.ReadFile(path))(t)
	unaligned := append([]byte{0}, data...)[1:]
	for _, m := range []*tagger.Model{must(tagger.Load(path))(t), must(tagger.Decode(unaligned))(t), train(t, tagger.TrainOptions{About: "a farm"}, farm(t))} {
		wantTags(t, m, corpus.UPOS, "The goat can fish.", "DET NOUN AUX VERB PUNCT")
		if !bytes.Equal(must(m.MarshalBinary())(t), data) {
			t.Error("the same model has different bytes")
		}
	}
}

// testdata/format1.model is never rebuilt. Every release must open it, give
// these tags, and be able to go on training from it.
func TestFormat1(t *testing.T) {
	m := must(tagger.Load("testdata/format1.model"))(t)
	for _, m := range []*tagger.Model{m, train(t, tagger.TrainOptions{Base: m}, nil)} {
		wantTags(t, m, corpus.UPOS, "The goat can fish, and a fish walks gently to Anna.",
			"DET NOUN AUX VERB PUNCT CCONJ DET NOUN VERB ADV ADP PROPN PUNCT")
		if got, want := m.Info(), (tagger.Info{About: "format 1", Tagged: 83, Known: 43, Listed: 2}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	// Any change to the hashes, features or weights would move this.
	s := parse("Goats can wander gently")[0]
	if got := m.NewTagger(tagger.Options{}).LogLikelihood(&s); math.Abs(got+62.4435) > 0.001 {
		t.Errorf("log-likelihood %v", got)
	}
}

func TestBadFiles(t *testing.T) {
	good := must(train(t, tagger.TrainOptions{}, farm(t)).MarshalBinary())(t)
	changed := func(at int) []byte {
		data := slices.Clone(good)
		data[at]++
		return data
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not an hmmtag model"},
		{[]byte("The/DET dog/NOUN barks/VERB"), "not an hmmtag model"},
		{good[:10], "the model is cut short"},
		{good[:len(good)/2], "the model is cut short"},
		{changed(len(good) / 2), "the model is damaged"},
		{append(slices.Clone(good), '\n'), "the model is damaged"},
		{changed(8), "the model has format 2, which needs a newer hmmtag"},
	} {
		path := filepath.Join(t.TempDir(), "bad.model")
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := tagger.Load(path)
		wantError(t, err, path+": "+c.want)
	}
}

// FuzzDecode overwrites part of a model and mends the checksum. Whatever still
// loads must be safe to use.
func FuzzDecode(f *testing.F) {
	good := must(os.ReadFile("testdata/format1.model"))(f)
	for at := 0; at < len(good); at += len(good)/100 + 1 {
		f.Add(at, []byte{0xff, 0xff, 0xff, 0x7f})
	}
	f.Fuzz(func(t *testing.T, at int, patch []byte) {
		data := slices.Clone(good[:len(good)-4])
		copy(data[uint(at)%uint(len(data)):], patch)
		m, err := tagger.Decode(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
		if err != nil {
			return
		}
		sentences := m.Tag("The old dog can't fish, Anna. Goats plant green beans in the barn quickly.")
		own := m.NewTagger(tagger.Options{Confidence: true, NBest: 2, Decoding: tagger.Posterior, KeepTags: true})
		for _, s := range sentences {
			own.Tag(&s)
			own.Explain(&s)
			own.LogLikelihood(&s)
		}
		m.TypicalWords(corpus.UPOS, m.Info().Known)
		if next, err := tagger.NewTrainer(tagger.TrainOptions{Base: m}).Model(); err == nil && len(next.Tag("The dog.")) == 0 {
			t.Error("text was lost")
		}
	})
}
