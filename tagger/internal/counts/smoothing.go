package counts

// Smoothing holds the constants that turn counts into probabilities. A model
// keeps its own, so that the same counts always give the same tables.
type Smoothing struct {
	// Witten-Bell smoothing gives the lower order the share kT / (N + kT) of a
	// context with N events of T types. These are the values of k.
	Bigram, Trigram, Neighbour, Shape float64
	// As in Kneser-Ney smoothing, a lower order partly counts the contexts that
	// an event was seen in, and not its tokens. This is the share in which it does.
	Continuation float64
	// Guess is the pseudo-count that the guesser adds to a word's own counts.
	Guess float32
}

// DefaultSmoothing served on the dev files of every language that was tried.
func DefaultSmoothing() Smoothing {
	return Smoothing{Bigram: 4, Trigram: 5, Neighbour: 5.5, Shape: 20, Continuation: 0.6, Guess: 1.8}
}
