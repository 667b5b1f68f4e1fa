package corpus

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus/internal/emit"
)

const (
	maxRunnersUp = 3
	minRunnerUp  = 0.001 // a tag less probable than this is not worth listing
)

// A weighted is a tag with its posterior probability.
type weighted struct {
	tag         string
	probability float64
}

// belief returns the probability of the tag that word i has, and the best other
// tags. An estimate is of whole labels, several of which may share a tag.
func (e *Encoder) belief(s *Sentence, i int, others []weighted) (float64, []weighted) {
	chosen, confidence := e.tag(&s.Tokens[i].Tags), 0.0
	for _, c := range s.Estimates[i].Choices {
		tag := e.tag(&c.Tags)
		if tag == chosen {
			confidence += c.Probability
			continue
		}
		j := slices.IndexFunc(others, func(w weighted) bool { return w.tag == tag })
		if j < 0 {
			j, others = len(others), append(others, weighted{tag: tag})
		}
		others[j].probability += c.Probability
		for ; j > 0 && others[j].probability > others[j-1].probability; j-- {
			others[j], others[j-1] = others[j-1], others[j]
		}
	}
	n := 0
	for n < min(len(others), maxRunnersUp) && others[n].probability >= minRunnerUp {
		n++
	}
	return confidence, others[:n]
}

func estimated(s *Sentence) bool { return len(s.Estimates) == len(s.Tokens) }

// appendRunnersUp appends, for instance, "NOUN:0.0312,ADJ:0.0040".
func appendRunnersUp(dst []byte, others []weighted) []byte {
	for i, w := range others {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = emit.Probability(append(emit.Unbroken(dst, w.tag), ':'), w.probability)
	}
	return dst
}

// readings returns the readings to write. If only one tag of each word is
// shown, it leaves out those that would look like a better one.
func (e *Encoder) readings(s *Sentence, oneTag bool) []Reading {
	var shown []Reading
	for _, r := range s.Readings {
		alike := func(better Reading) bool {
			return slices.EqualFunc(r.Tags, better.Tags, func(a, b Tags) bool { return e.tag(&a) == e.tag(&b) })
		}
		if len(r.Tags) == len(s.Tokens) && (!oneTag || !slices.ContainsFunc(shown, alike)) {
			if shown = append(shown, r); len(shown) == e.opts.NBest {
				break
			}
		}
	}
	return shown
}
