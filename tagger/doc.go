// Package tagger gives words their parts of speech, with a hidden Markov model
// that it counts from a tagged corpus.
//
// Get a [Model] from package models, from [Load] or from a [Trainer], and call
// [Model.Tag]. For streams, confidence and alternative readings, pass the
// sentences of a [corpus.Reader] to a [Tagger].
//
// A state of the model is a label: all of a word's tags at once. Each label
// depends on the two before it, and each word on its own label and on those to
// either side. This package works out which labels a word might have and what
// they weigh; package hmm does the decoding.
package tagger
