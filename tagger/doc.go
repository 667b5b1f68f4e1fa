// Package tagger gives words their parts of speech, features and lemmas, with a hidden Markov model
// that it counts from a tagged corpus.
//
// Get a [Model] from package models, from [Load] or from a [Trainer], and call
// [Model.Tag], or [Model.TagStream] for files and pipes. [Options] ask for
// confidence and alternative readings.
//
// A state of the model is a label: a word's UPOS and XPOS tags together. Each label
// depends on the two before it, and each word on its own label and on those to
// either side. This package works out which labels a word might have and what
// they weigh; package hmm does the decoding.
package tagger
