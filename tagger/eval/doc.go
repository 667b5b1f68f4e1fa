// Package eval scores a tagger's output against a gold standard.
//
// First line the two up: with [Pair] when the tagger was given the gold words,
// or with [Align] when it cut [RawText] for itself. The [Alignment] gives the
// plain counts, [Score] a full [Report], and [Compare] a significance test.
// Resampling is seeded, so the same input always gives the same figures.
package eval
