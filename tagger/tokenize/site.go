package tokenize

import "math/bits"

// A question is a kind of decision that corpora make differently.
type question uint8

const (
	askBinding question = iota // which neighbours does this mark belong to?
	askStop                    // the same, for a full stop before white space
	askEnd                     // does the sentence end here?
	askSplit                   // does this word stand for several here?
	questions
)

// An answer is one of the few that a question allows.
type answer uint8

const maxAnswers = 6

// A site is all that is noticed of a place where a question comes up.
type site struct {
	left, right           uint32 // the nearest words
	question              question
	mark                  markID
	leftShape, rightShape shape
	before, after         uint8 // what lies beyond the nearest words
	detail                uint8 // depends on the question

	leftUse, rightUse usage // looked up from left and right
}

// A usage is what the corpus shows of a word.
type usage uint8

const (
	rare     usage = iota // or mostly a name
	ordinary              // seldom has a capital inside a sentence
	opener                // and often starts one

	shortened usage = 4 // added if it has been seen as an abbreviation
)

// A view picks the parts of a site that make one feature. The question, the
// mark and the kinds of both sides are part of every view.
type view struct{ words, traits uint64 }

// The bits of a view's words and traits.
const (
	leftWord  = 0xffffffff
	rightWord = leftWord << 32

	always     = 0xffff | uint64(kindBits)<<16 | uint64(kindBits)<<24
	leftShape  = 0xff << 16
	rightShape = 0xff << 24
	leftCase   = uint64(capitalized|capitalLast) << 16
	rightCase  = uint64(capitalized) << 24
	before     = 0xff << 32
	after      = 0xff << 40
	detail     = 0xff << 48
	leftUse    = 0xf << 56
	rightUse   = 0xf << 60
)

// views lists the features of each question. They are part of the stored form.
var views = [questions][]view{
	askBinding: {
		{0, detail},
		{0, leftShape | rightShape},
		{0, before | after},
		{0, leftShape | rightShape | before | after | detail},
		{leftWord, 0},
		{rightWord, 0},
		{rightWord, detail},
		{leftWord | rightWord, 0},
	},
	askStop: {
		{0, detail | rightCase | rightUse},
		{0, detail | leftShape | leftUse | before},
		{0, detail | leftShape | rightCase | after},
		{leftWord, detail},
		{leftWord, detail | leftCase | rightCase},
	},
	askEnd: {
		{0, detail | rightCase},
		{0, before | after},
		{0, before | rightCase | rightUse | detail},
		{0, leftShape | detail},
		{leftWord, before},
		{rightWord, rightCase},
	},
	askSplit: {
		{0, detail},
		{leftWord, detail},
		{rightWord, detail},
		{0, detail | before},
		{0, detail | after},
		{0, detail | leftShape | rightShape},
	},
}

// pack returns the site as two numbers, laid out as a view is.
func (at *site) pack() (words, traits uint64) {
	return uint64(at.left) | uint64(at.right)<<32,
		uint64(at.question) | uint64(at.mark)<<8 | uint64(at.leftShape)<<16 | uint64(at.rightShape)<<24 |
			uint64(at.before)<<32 | uint64(at.after)<<40 | uint64(at.detail)<<48 |
			uint64(at.leftUse)<<56 | uint64(at.rightUse)<<60
}

// unpack is the inverse of pack, without the usages.
func unpack(words, traits uint64) site {
	return site{
		left: uint32(words), right: uint32(words >> 32),
		question: question(traits), mark: markID(traits >> 8),
		leftShape: shape(traits >> 16), rightShape: shape(traits >> 24),
		before: uint8(traits >> 32), after: uint8(traits >> 40), detail: uint8(traits >> 48),
	}
}

// feature hashes what the view sees of a packed site.
func (v view) feature(words, traits uint64) uint64 {
	return mix(words&v.words^v.traits^v.words>>7, traits&(v.traits|always))
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	return (hi ^ lo) * golden
}

// usual returns the answer that holds unless the corpus shows otherwise.
func (at *site) usual() answer {
	switch at.question {
	case askBinding:
		return at.usualBinding()
	case askStop:
		return at.usualStop()
	case askEnd:
		return at.usualEnd()
	}
	return no
}
