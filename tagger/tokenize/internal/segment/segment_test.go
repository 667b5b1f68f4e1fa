package segment

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func countsOf(lines ...string) *Counts {
	c := &Counts{Words: map[string]uint32{}, Pairs: map[[2]string]uint32{}}
	for _, line := range slices.Repeat(lines, 5) {
		c.Add(' ', strings.Fields(line), '.')
	}
	return c
}

var lines = []string{"我们 喜欢 音乐", "他 喜欢 图书馆", "图书 很 多", "音乐家 很 喜欢 我们"}

func words(m *Model, text string) (words []string) {
	from := 0
	m.Cut(Run{text, ' ', '.'}, func(i int) { words, from = append(words, text[from:i]), i })
	return append(words, text[from:])
}

func TestExamplesHaveTheSameCounts(t *testing.T) {
	want, got := countsOf(lines...), countsOf()
	for _, e := range want.examples(rand.New(rand.NewPCG(1, 1))) {
		var spaced strings.Builder
		for i, r := range []rune(e.Text) {
			if spaced.WriteRune(r); e.gold[i]&end != 0 {
				spaced.WriteByte(' ')
			}
		}
		got.Add(e.Before, strings.Fields(spaced.String()), e.After)
	}
	if !maps.Equal(got.Words, want.Words) {
		t.Errorf("got  %v\nwant %v", got.Words, want.Words)
	}
	// A walk that is left with a cycle opens it at one pair.
	for pair, n := range want.Pairs {
		if got.Pairs[pair]+1 < n || got.Pairs[pair] > n+1 {
			t.Errorf("%v occurs %d times, want about %d", pair, got.Pairs[pair], n)
		}
	}
}

// The oracle scores every way to cut a short run.
func TestDecodeFindsTheBestCut(t *testing.T) {
	m, random := Train(countsOf(lines...)), rand.New(rand.NewPCG(2, 2))
	for i := range m.rows {
		m.rows[i] = row{}
		for k := range rowSize {
			m.rows[i][k/tags] += scoresOf(k%tags, int16(random.IntN(255)-127))
		}
	}
	var l lattice
	score := func(cuts int) (total int) { // bit i: a word ends at character i
		for first, last := 0, 0; last < l.Len(); last++ {
			if cuts>>last&1 == 0 {
				continue
			}
			for i := first; i <= last; i++ {
				total += int(l.scoresAt(i).of((cuts<<1|1)>>i&1*begin | cuts>>i&1))
			}
			if k := slices.IndexFunc(l.words, func(w word) bool { return w.first == first && w.last == last }); k >= 0 {
				total += int(max(m.rows[l.words[k].row][0].of(0), 0))
			}
			first = last + 1
		}
		return total
	}
	vocabulary := strings.Fields(strings.Join(lines, " ") + " 新")
	for range 200 {
		shuffle(random, vocabulary)
		l.load(Run{strings.Join(vocabulary[:4], ""), ' ', '.'})
		m.extract(&l, nil)
		found := 0
		for i, tag := range l.decode(m.rows, nil) {
			found |= int(tag&end) << i
		}
		for cuts := 1 << (l.Len() - 1); cuts < 1<<l.Len(); cuts++ {
			if score(cuts) > score(found) {
				t.Fatalf("%c: %b scores %d, and %b only %d", l.chars, cuts, score(cuts), found, score(found))
			}
		}
	}
}

func TestLongRunIsCovered(t *testing.T) {
	text := strings.Repeat("我们喜欢图书馆", maxRun/2)
	got := words(Train(countsOf(lines...)), text)
	if strings.Join(got, "") != text || slices.ContainsFunc(got, func(w string) bool { return w == "" || utf8.RuneCountInString(w) > 3 }) {
		t.Errorf("got %d words, starting %v", len(got), got[:9])
	}
}

func TestModelSurvivesItsBytes(t *testing.T) {
	data, _ := Train(countsOf(lines...)).MarshalBinary()
	var m Model
	if err := m.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(words(&m, "他很喜欢音乐"), " "); got != "他 很 喜欢 音乐" {
		t.Errorf("got %s", got)
	}
	if m.UnmarshalBinary(data[:len(data)-rowSize]) == nil {
		t.Error("a model without its last row loads")
	}
}
