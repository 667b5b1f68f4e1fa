package tokenize

import "math/bits"

// A task is a kind of decision that corpora make differently.
type task uint8

const (
	attachTask    task = iota // which neighbours is this punctuation mark attached to?
	periodTask                // the same, for a full stop before white space
	boundaryTask              // does the sentence end here?
	multiwordTask             // does this word stand for several here?
	hyphenTask                // is the hyphen before this clitic left out of the words?
	numTasks
)

// An outcome is a class that the classifier can choose for a task.
type outcome uint8

const maxOutcomes = 6

// An instance describes a place in the text where a task must be decided. Saved
// learners hold instances, so a field's values must keep their meaning.
type instance struct {
	left, right           uint32 // the nearest words, by [scanner.wordID]
	task                  task
	punct                 punctID
	leftShape, rightShape shape
	before, after         uint8 // what lies beyond the nearest words
	detail                uint8 // depends on the task

	leftClass, rightClass wordClass // looked up from left and right
}

// A wordClass says how the corpus capitalizes a word, which tells whether a
// capital is evidence of a new sentence.
type wordClass uint8

const (
	rare      wordClass = iota // or mostly a name
	lowercase                  // seldom has a capital inside a sentence
	starter                    // the same, and often starts a sentence

	abbreviable wordClass = 4 // added if it has been seen as an abbreviation
)

// A template is a feature template: a mask over a packed instance. Every
// template also selects the task, the mark and the classes of both sides.
type template struct{ words, attrs uint64 }

// The fields of a packed instance: two in its words, and the rest in its attrs.
const (
	leftWord  = 0xffffffff
	rightWord = leftWord << 32

	always     = 0xffff | uint64(classBits)<<16 | uint64(classBits)<<24
	leftShape  = 0xff << 16
	rightShape = 0xff << 24
	leftCase   = uint64(capitalized|capitalLast) << 16
	rightCase  = uint64(capitalized) << 24
	before     = 0xff << 32
	after      = 0xff << 40
	detail     = 0xff << 48
	leftClass  = 0xf << 56
	rightClass = 0xf << 60
)

// templates lists the feature templates of each task.
var templates = [numTasks][]template{
	attachTask: {
		{0, detail},
		{0, leftShape | rightShape},
		{0, before | after},
		{0, leftShape | rightShape | before | after | detail},
		{leftWord, 0},
		{rightWord, 0},
		{rightWord, detail},
		{leftWord | rightWord, 0},
	},
	periodTask: {
		{0, detail | rightCase | rightClass},
		{0, detail | leftShape | leftClass | before},
		{0, detail | leftShape | rightCase | after},
		{leftWord, detail},
		{leftWord, detail | leftCase | rightCase},
	},
	boundaryTask: {
		{0, detail | rightCase},
		{0, before | after},
		{0, before | rightCase | rightClass | detail},
		{0, leftShape | detail},
		{leftWord, before},
		{rightWord, rightCase},
	},
	multiwordTask: {
		{0, detail},
		{leftWord, detail},
		{rightWord, detail},
		{0, detail | before},
		{0, detail | after},
		{0, detail | leftShape | rightShape},
	},
	hyphenTask: {{0, 0}, {rightWord, 0}},
}

// pack returns the instance as two numbers, for templates to mask.
func (at *instance) pack() (words, attrs uint64) {
	return uint64(at.left) | uint64(at.right)<<32,
		uint64(at.task) | uint64(at.punct)<<8 | uint64(at.leftShape)<<16 | uint64(at.rightShape)<<24 |
			uint64(at.before)<<32 | uint64(at.after)<<40 | uint64(at.detail)<<48 |
			uint64(at.leftClass)<<56 | uint64(at.rightClass)<<60
}

// unpack is the inverse of pack, without the word classes.
func unpack(words, attrs uint64) instance {
	return instance{
		left: uint32(words), right: uint32(words >> 32),
		task: task(attrs), punct: punctID(attrs >> 8),
		leftShape: shape(attrs >> 16), rightShape: shape(attrs >> 24),
		before: uint8(attrs >> 32), after: uint8(attrs >> 40), detail: uint8(attrs >> 48),
	}
}

// feature hashes the fields that the template selects from a packed instance.
func (v template) feature(words, attrs uint64) uint64 {
	return mix(words&v.words^v.attrs^v.words>>7, attrs&(v.attrs|always))
}

// mix hashes two numbers into one.
func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	return (hi ^ lo) * golden
}

// prior returns the outcome that holds unless the corpus shows otherwise.
func (at *instance) prior() outcome {
	switch at.task {
	case attachTask:
		return at.attachPrior()
	case periodTask:
		return at.periodPrior()
	case boundaryTask:
		return at.boundaryPrior()
	}
	return no
}
