package tagger

import "github.com/hmmtag/hmmtag/corpus"

// A shaper finds the shapes and spellings of words where there is no model yet.
type shaper struct {
	looks  []look
	shapes []shape
	folded []byte
}

// read sets the shapes to those of s.
func (r *shaper) read(s *corpus.Sentence) {
	r.looks, r.shapes = resize(r.looks, len(s.Tokens)), resize(r.shapes, len(s.Tokens))
	for i := range s.Tokens {
		r.looks[i] = lookOf(s.Tokens[i].Text)
	}
	findShapes(r.shapes, r.looks, s)
}

// fold returns word i of s folded. The result is valid until the next call.
func (r *shaper) fold(s *corpus.Sentence, i int) []byte {
	r.folded = fold(r.folded[:0], s.Tokens[i].Text)
	return r.folded
}

// A counter adds sentences to counts.
type counter struct {
	*counts
	shaper
	sightings []sighting
}

// add counts a sentence, with gaps for the words that have no label or a skipped one.
func (c *counter) add(s *corpus.Sentence, skipped map[corpus.Tags]bool) {
	c.read(s)
	c.sightings = c.sightings[:0]
	for i, token := range s.Tokens {
		w := sighting{state: gap, shape: c.shapes[i], verb: isVerb(&token.Tags)}
		if token.Tags != (corpus.Tags{}) && !skipped[token.Tags] {
			w.word, w.state = numberBytes(&c.words, c.fold(s, i)), uint16(c.labels.number(token.Tags))
		}
		c.sightings = append(c.sightings, w)
	}
	c.tallies.addSentence(c.sightings)
}
