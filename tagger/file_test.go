package tagger_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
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

// The files in testdata/format1 were saved by the release that wrote format 1,
// and are never rebuilt. These are the tags that it gave with them. Every later
// release must give them too, and be able to go on training from each.
func TestFormat1(t *testing.T) {
	const goat, goatTags = "The goat can fish, and a fish walks gently to Anna.", "DET NOUN AUX VERB PUNCT CCONJ DET NOUN VERB ADV ADP PROPN PUNCT"
	for _, c := range []struct {
		file       string
		set        corpus.Tagset
		text, want string
	}{
		{"plain", corpus.UPOS, goat, goatTags},
		{"lexicon", corpus.UPOS, goat, goatTags},
		{"baumwelch", corpus.UPOS, goat, goatTags},
		{"feats", corpus.Feats, "The horses can fish.", "Definite=Def Number=Plur   "},
		{"wordlist", corpus.UPOS, "unu kato kuras.", "DET NOUN VERB PUNCT"},
		{"states", corpus.XPOS, "unu kato kuras.", "C3 C2 C4 C1"},
		{"chinese", corpus.UPOS, "他们喜欢老师。学生在家读书。", "PRON VERB NOUN PUNCT NOUN ADP NOUN VERB NOUN PUNCT"},
	} {
		m := must(tagger.Load("testdata/format1/" + c.file + ".model"))(t)
		saved := must(tagger.Decode(must(m.MarshalBinary())(t)))(t)
		for _, m := range []*tagger.Model{m, saved, train(t, tagger.TrainOptions{Base: m}, m.Tag(c.text))} {
			wantTags(t, m, c.set, c.text, c.want)
		}
	}
	got := must(tagger.Load("testdata/format1/lexicon.model"))(t).Info()
	if want := (tagger.Info{About: "format 1", Tagged: 83, Known: 43, Listed: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// This file of format 2 is never rebuilt. It has every kind of weight, and lacks
// the held guesses, as a file may.
func TestFormat2(t *testing.T) {
	const text = "The horses can fish, and a fish walks gently to Anna."
	m := must(tagger.Load("testdata/format2.model"))(t)
	for _, m := range []*tagger.Model{m, train(t, tagger.TrainOptions{Base: m}, m.Tag(text))} {
		wantTags(t, m, corpus.UPOS, text, "DET NOUN AUX VERB PUNCT CCONJ DET NOUN VERB ADV ADP PROPN PUNCT")
		if horses := m.Tag(text)[0].Tokens[1]; horses.Lemma != "horse" || horses.Feats != "Number=Plur" {
			t.Errorf("got %+v", horses)
		}
	}
}

// A table of another version is estimated again from the counts.
func TestTablesAreRebuilt(t *testing.T) {
	good := must(train(t, tagger.TrainOptions{}, farm(t)).MarshalBinary())(t)
	for _, name := range []string{"vocabulary", "transitions", "guesser", "counts"} {
		_, sections := modelfile.Unwrap(good)
		f := must(modelfile.Parse(sections))(t)
		f[slices.IndexFunc(f, func(s modelfile.Section) bool { return s.Name == name })] = modelfile.Section{Name: name, Version: 99}
		m, err := tagger.Decode(must(f.MarshalBinary())(t))
		if err != nil {
			t.Fatal(err)
		}
		if name == "counts" { // tagging does not read them
			_, err := tagger.NewTrainer(tagger.TrainOptions{Base: m}).Model()
			wantError(t, err, "needs a newer hmmtag")
		} else if !bytes.Equal(must(m.MarshalBinary())(t), good) {
			t.Errorf("the model has changed for lack of its %s", name)
		}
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
		{changed(8), "the model has format 3, which needs a newer hmmtag"},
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
	old := must(os.ReadFile("testdata/format1/lexicon.model"))(f)
	current := must(must(tagger.Decode(old))(f).MarshalBinary())(f)
	for at := 0; at < 2*len(old); at += len(old)/100 | 1 {
		f.Add(at, []byte{0xff, 0xff, 0xff, 0x7f})
	}
	f.Fuzz(func(t *testing.T, at int, patch []byte) {
		good := [][]byte{old, current}[at&1]
		data := slices.Clone(good[:len(good)-4])
		copy(data[uint(at)/2%uint(len(data)):], patch)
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
