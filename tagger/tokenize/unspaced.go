package tokenize

import (
	"sync"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/hmm"
)

// The places that a character can have in a word.
const (
	begin = iota
	middle
	final
	single
	places
)

const (
	longestKnown = 12   // characters; a longer word is not looked up
	longestRun   = 4096 // characters decoded at once
)

// A segmenter finds the words of a script that puts no spaces between them. It
// is a hidden Markov model in which a word is either drawn from the lexicon or
// spelled anew, a character at a time, through the four places.
type segmenter struct {
	counts map[string]uint32

	once    sync.Once          // the rest is built on first use
	known   map[string]float64 // a word's probability; 0 for a mere prefix
	emit    map[rune][places]float64
	unseen  [places]float64 // emit for any other character
	starts  [places]float64 // the probability that a new word starts so
	follows [places][places]float64
	pool    sync.Pool // of *lattice
}

func (g *segmenter) build() {
	g.known, g.emit = make(map[string]float64), make(map[rune][places]float64)
	var tokens float64
	for _, n := range g.counts {
		tokens += float64(n)
	}
	// New words look like the lexicon's entries, not like its commonest few.
	types := float64(len(g.counts))
	var totals [places]float64
	g.follows = [places][places]float64{begin: {middle: 1, final: 1}, middle: {middle: 1, final: 1}}
	for word, n := range g.counts {
		g.known[word] = float64(n) / (tokens + types)
		prev := single
		for i := 0; i < len(word); {
			if i <= longestKnown*utf8.UTFMax {
				g.known[word[:i]] += 0
			}
			r, next := character(word, i)
			place := placeOf(i == 0, next == len(word))
			counts := g.emit[r]
			counts[place]++
			g.emit[r] = counts
			totals[place]++
			g.follows[prev][place]++
			prev, i = place, next
		}
	}
	for _, from := range [...]int{begin, middle} {
		row := &g.follows[from]
		sum := row[middle] + row[final]
		row[middle], row[final] = row[middle]/sum, row[final]/sum
	}
	for _, place := range [...]int{begin, single} {
		g.starts[place] = (totals[place] + 1) / (types + 2) * types / (tokens + types)
	}
	// Each character is given one more sighting, shared out as all others are,
	// and as many characters again are taken to be unseen.
	all, alphabet := totals[begin]+totals[middle]+totals[final]+totals[single]+places, 2*float64(len(g.emit))
	smooth := func(counts [places]float64) [places]float64 {
		for place := range counts {
			extra := (totals[place] + 1) / all
			counts[place] = (counts[place] + extra) / (totals[place] + extra*alphabet)
		}
		return counts
	}
	for r, counts := range g.emit {
		g.emit[r] = smooth(counts)
	}
	g.unseen = smooth([places]float64{})
	g.pool.New = func() any { return &lattice{segmenter: g} }
}

// character returns the character at i, and the end of its modifiers.
func character(text string, i int) (rune, int) {
	r, size := utf8.DecodeRuneInString(text[i:])
	return r, skipModifiers(text, i+size)
}

func placeOf(first, last bool) int {
	switch {
	case first && last:
		return single
	case first:
		return begin
	case last:
		return final
	}
	return middle
}

// cutUnspaced puts out the words of the pretoken a.
func (s *scanner) cutUnspaced(a pretoken) {
	g := s.unspaced
	if g == nil {
		s.flush(a.end)
		return
	}
	g.once.Do(g.build)
	l, _ := g.pool.Get().(*lattice)
	defer g.pool.Put(l)
	for s.open < a.end {
		base := s.open
		l.reset(s.text[base:a.end])
		// With no path, which takes a damaged model, the run stays whole.
		path, _, _ := l.decoder.Viterbi(l)
		for i, c := range path {
			if l.states[i][c].ends() {
				s.flush(base + l.offsets[i+1])
			}
		}
		s.flush(base + l.offsets[l.Len()])
	}
}

// A lattice is the [hmm.Trellis] of one run of characters.
type lattice struct {
	*segmenter
	decoder hmm.Decoder
	offsets []int     // of each character with its modifiers, and of the end
	states  [][]state // the candidates of each character
	arcs    []float64
}

// A state is a character's place in a new word, or in one from the lexicon.
type state struct {
	place  int
	word   int     // counts the lexicon's words in the run from 1; 0 if new
	weight float64 // of the character, and of the word that it starts
}

func (st state) starts() bool { return st.place == begin || st.place == single }
func (st state) ends() bool   { return st.place == final || st.place == single }

func (l *lattice) reset(text string) {
	if l.states == nil {
		l.states = make([][]state, longestRun)
	}
	l.offsets = append(l.offsets[:0], 0)
	for at := 0; at < len(text) && l.Len() < longestRun; {
		r, next := character(text, at)
		emit, ok := l.emit[r]
		if !ok {
			emit = l.unseen
		}
		l.states[l.Len()] = append(l.states[l.Len()][:0],
			state{place: single, weight: emit[single] * l.starts[single]},
			state{place: final, weight: emit[final]},
			state{place: begin, weight: emit[begin] * l.starts[begin]},
			state{place: middle, weight: emit[middle]})
		at = next
		l.offsets = append(l.offsets, at)
	}
	n, words := l.Len(), 0
	l.states[n-1] = l.states[n-1][:2] // the last character ends a word
	for i := range n {
		for j := i; j < min(n, i+longestKnown); j++ {
			p, ok := l.known[text[l.offsets[i]:l.offsets[j+1]]]
			if !ok {
				break
			}
			words++
			for k := i; k <= j && p > 0; k++ {
				l.states[k] = append(l.states[k], state{placeOf(k == i, k == j), words, p})
				p = 1
			}
		}
	}
}

func (l *lattice) Len() int         { return len(l.offsets) - 1 }
func (l *lattice) Order() hmm.Order { return hmm.FirstOrder }

func (l *lattice) Step(i int, from []hmm.Node, step *hmm.Step) {
	l.arcs = l.arcs[:0]
	for _, node := range from {
		prev := state{place: single}
		if i > 0 {
			prev = l.states[i-1][node.State]
		}
		for _, st := range l.states[i] {
			l.arcs = append(l.arcs, l.arc(prev, st))
		}
	}
	*step = hmm.Step{Width: len(l.states[i]), Arcs: l.arcs}
}

func (l *lattice) arc(from, to state) float64 {
	switch {
	case from.ends() != to.starts(), !to.starts() && from.word != to.word:
		return 0
	case to.starts() || to.word != 0:
		return to.weight
	}
	return to.weight * l.follows[from.place][to.place]
}
