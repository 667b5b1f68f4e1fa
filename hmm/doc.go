// Package hmm computes with discrete hidden Markov models, whose states and
// symbols are numbered from 0.
//
// A [Model] is the textbook kind, with a table each of initial, transition and
// emission probabilities. It solves the three classic problems:
//
//   - Evaluation: [Model.LogLikelihood], [Model.Forward], [Model.Backward], [Classify].
//   - Decoding: [Model.Viterbi], [Model.NBest], [Model.Posteriors], [Model.PosteriorPath].
//   - Learning: [Count] from labelled sequences, and [Model.Fit] by Baum-Welch.
//
// A [NamedModel] adds names for the states and symbols, and has a JSON form.
//
// A model of any other shape, such as a tagger's, with a few candidate states
// at each position and weights that look two states back, describes each
// sequence as a [Trellis]. A [Decoder] runs the same recursions on that.
//
// All logs are natural logs.
package hmm
