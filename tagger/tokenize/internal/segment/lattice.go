package segment

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/hmm"
)

// The states that follow a character.
const (
	spelling  = iota // within a word that is spelled tag by tag
	boundary         // between words
	firstWord        // plus k: within the kth word of [lattice.within]
)

// A lattice is the [hmm.Trellis] of one run. The four arcs among the states
// spelling and boundary are the four tags.
type lattice struct {
	chars    []rune // the run's characters, between the codes of its neighbours
	ends     []int  // the offset at which each character ends
	features []feature
	words    []word
	within   [][]int32 // for each character, the words that go on after it
	scores   []scores  // for each of chars and for those in their reach
	best     []uint8
	arcs     []float64
	decoder  hmm.Decoder

	prefetched entry
}

// A feature is a row of weights at an index in [lattice.chars].
type feature struct{ at, row int32 }

// A word is a dictionary word of several characters in the run.
type word struct {
	first, last int
	row         int32 // its first weight is the word's own
	score       int16 // that weight, and the scores of its characters' tags
	best        bool  // whether the best path takes it
}

// load takes the first maxRun characters of r.
func (l *lattice) load(r Run) {
	l.chars, l.ends = append(l.chars[:0], rune(r.Before)), l.ends[:0]
	for i := 0; i < len(r.Text) && len(l.ends) < maxRun; {
		c, size := utf8.DecodeRuneInString(r.Text[i:])
		i += size
		l.chars, l.ends = append(l.chars, c), append(l.ends, i)
	}
	l.chars = append(l.chars, rune(r.After))
}

// decode returns the best tags for the extracted features. In training, each gold
// tag is handicapped by [margin].
func (l *lattice) decode(rows []row, gold []uint8) []uint8 {
	l.scores = append(l.scores[:0], make([]scores, len(l.chars)+reach)...)
	for _, f := range l.features {
		sums, weights := (*row)(l.scores[f.at:]), &rows[f.row]
		sums[0], sums[1], sums[2], sums[3] = sums[0]+weights[0], sums[1]+weights[1], sums[2]+weights[2], sums[3]+weights[3]
	}
	for i, tag := range gold {
		l.scores[i+2] += scoresOf(int(tag), -margin)
	}
	l.placeWords(rows)
	path, _, _ := l.decoder.Viterbi(l) // any run can be spelled, so there is a path
	l.best = l.best[:0]
	tag := uint8(end)
	for i, state := range path {
		if tag = tag & end << 1; state == boundary {
			tag |= end
		} else if state >= firstWord {
			l.words[l.within[i][state-firstWord]].best = true
		}
		l.best = append(l.best, tag)
	}
	return l.best
}

// placeWords scores the dictionary words, and gives each its states.
func (l *lattice) placeWords(rows []row) {
	if missing := l.Len() - len(l.within); missing > 0 {
		l.within = append(l.within, make([][]int32, missing)...)
	}
	for i := range l.Len() {
		l.within[i] = l.within[i][:0]
	}
	for k := range l.words {
		w := &l.words[k]
		w.score = rows[w.row][0].of(0) + l.scoresAt(w.last).of(end)
		for i, tag := w.first, begin; i < w.last; i, tag = i+1, middle {
			l.within[i] = append(l.within[i], int32(k))
			w.score += l.scoresAt(i).of(tag)
		}
	}
}

// scoresAt returns the scores of character i of the run.
func (l *lattice) scoresAt(i int) scores { return l.scores[i+2] }

func (l *lattice) Len() int         { return len(l.ends) }
func (l *lattice) Order() hmm.Order { return hmm.FirstOrder }

// Step gives the arcs across character i. A word's whole score is on its first arc.
func (l *lattice) Step(i int, from []hmm.Node, step *hmm.Step) {
	scores, within := l.scoresAt(i), l.within[i]
	width := firstWord + len(within)
	l.arcs = append(l.arcs[:0], make([]float64, width*len(from))...)
	for n, node := range from {
		arcs := l.arcs[n*width:]
		switch {
		case i == 0 || node.State == boundary:
			arcs[spelling], arcs[boundary] = weightOf(scores.of(begin)), weightOf(scores.of(single))
			for k, w := range within {
				if l.words[w].first == i {
					arcs[firstWord+k] = weightOf(l.words[w].score)
				}
			}
		case node.State == spelling:
			arcs[spelling], arcs[boundary] = weightOf(scores.of(middle)), weightOf(scores.of(end))
		default:
			to := boundary
			if k := slices.Index(within, l.within[i-1][node.State-firstWord]); k >= 0 {
				to = firstWord + k
			}
			arcs[to] = 1
		}
		if i == l.Len()-1 {
			arcs[spelling] = 0
		}
	}
	step.Width, step.Arcs, step.Emit = width, l.arcs, nil
}

// weightOf returns 2^(score/512). The trellis multiplies weights where scores
// would add, and the scale, which leaves the best path the same, keeps any
// score within its range.
func weightOf(score int16) float64 {
	return powers.high[uint8(score>>8)] * powers.low[uint8(score)]
}

var powers = func() (p struct{ high, low [256]float64 }) {
	for b := range 256 {
		p.high[b], p.low[b] = math.Exp2(float64(int8(b))/2), math.Exp2(float64(b)/512)
	}
	return p
}()
