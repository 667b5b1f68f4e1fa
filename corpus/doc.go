// Package corpus reads and writes sentences in the formats that taggers use.
//
// A [Reader] streams the sentences of raw text or of a tagged corpus, and a
// [Writer] writes them, in the manner of encoding/csv. To share one input among
// goroutines, take [Block]s from the Reader, parse each in a [Batch], and format
// the sentences with an [Encoder].
package corpus
