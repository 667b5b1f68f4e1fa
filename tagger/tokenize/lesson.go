package tokenize

import "github.com/hmmtag/hmmtag/corpus"

// A lesson is a sentence whose cuts are known, followed by the next.
type lesson struct {
	layout
	learner *Learner
	next    int // where the next sentence starts
}

// study goes through the held sentence, given the text of the one after it.
func (l *Learner) study(next string) {
	for _, held := range l.held {
		les := lesson{layout: held, learner: l, next: len(held.text) + 1}
		l.cutter.Cut(&les, held.text+" "+next)
	}
	l.held = nil
}

// Sentences runs the scanner over the lesson's sentence.
func (les *lesson) Sentences(c *corpus.Cutter, text string) {
	s := scanner{Tokenizer: &les.learner.asker, out: c, text: text, lesson: les}
	s.run(len(les.text))
}

// Words completes [corpus.Tokenizer].
func (les *lesson) Words(c *corpus.Cutter, text string) { les.Sentences(c, text) }

// record counts the corpus's answer at a site, and returns it.
func (les *lesson) record(at site, a answer) answer {
	words, traits := at.pack()
	e, examples := example{words, traits | uint64(a)<<56}, les.learner.examples
	if len(examples) < maxExamples || examples[e] > 0 {
		examples[e]++
	}
	return a
}

func (les *lesson) binding(prev, cur, next atom) answer {
	left := prev.isWord() && les.cuts[cur.start] == 0
	right := next.isWord() && les.cuts[cur.end] == 0
	last := lastRune(les.text[:cur.start])
	switch {
	case cur.mark == '.' && !next.isWord():
	case prev.isWord() && les.cuts[cur.start] == wordCut:
		return cliticAt
	case left && last > prev.start && les.cuts[last] != 0:
		return cliticBefore
	}
	return answer(flag(left) | flag(right)<<1)
}

func (les *lesson) joint(i int) answer {
	if les.cuts[i] == 0 {
		return bindBoth
	}
	return apart
}

// split counts whether the form at start is a multiword here.
func (les *lesson) split(at site, start int) {
	les.record(at, answer(flag(les.cuts[start] == multiwordStart)))
}
