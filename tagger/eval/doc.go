// Package eval scores a tagger's output against a gold standard.
//
// [Model], [Predicted] and [CrossValidate] each give a [Report] on a whole
// corpus, and [Compare] tests whether two results differ. For sentences that
// are already tagged and in memory, line the two sides up with [Pair] or
// [Align], and call [Score].
//
// Resampling is seeded, so the same input always gives the same figures.
package eval
