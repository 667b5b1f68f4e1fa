package morph

// Features are part of the file format: saved weights mean nothing with others.

// A role is a class of words that govern the features of others from afar: a
// preposition the case of its noun, a subject the person of its verb.
type role uint8

const (
	other role = iota
	adposition
	auxiliary
	verb
	pronoun
	noun
	numRoles
)

func roleOf(upos string) role {
	switch upos {
	case "ADP", "SCONJ":
		return adposition
	case "AUX":
		return auxiliary
	case "VERB":
		return verb
	case "PRON":
		return pronoun
	case "NOUN", "PROPN":
		return noun
	}
	return other
}

// anchors holds, for one word, the place of the last word before it in each role, or -1.
type anchors [numRoles]int32

func (a *Analyser) findAnchors() {
	a.anchors = a.anchors[:0]
	last := anchors{-1, -1, -1, -1, -1, -1}
	for i := range a.words {
		a.anchors = append(a.anchors, last)
		last[a.words[i].entry.role] = int32(i)
	}
}

var outside = Word{entry: &entry{bundles: &choice{candidates: []candidate{{}}}}}

// at returns word i, which may be outside the sentence.
func (a *Analyser) at(i int) *Word {
	if uint(i) < uint(len(a.words)) {
		return &a.words[i]
	}
	return &outside
}

// addAttributes adds a feature for each attribute of one of a word's bundles.
func (a *Analyser) addAttributes(template uint64, with uint32, w *Word, bundle int) {
	for _, attribute := range w.entry.bundles.candidates[bundle].attributes {
		a.features = append(a.features, a.hasher.Row(template, with, attribute))
	}
}

// neighbourFeatures starts a new list with the features of the words around word i.
func (a *Analyser) neighbourFeatures(first uint64, i int) {
	h, w := a.hasher, &a.words[i]
	l2, l1, r1, r2 := a.at(i-2), a.at(i-1), a.at(i+1), a.at(i+2)
	tags := w.entry.hash
	a.features = append(a.features[:0],
		h.Row(first, tags, uint32(w.Shape)),
		h.Row(first+1, tags, w.Signature.Suffix),
		h.Row(first+2, tags, l1.Signature.Whole),
		h.Row(first+3, tags, r1.Signature.Whole),
		h.Row(first+4, w.Signature.Whole, l1.entry.hash),
		h.Row(first+5, w.Signature.Whole, r1.entry.hash),
		h.Row(first+6, tags+3*l1.entry.hash, l2.entry.hash),
		h.Row(first+7, tags+3*r1.entry.hash, r2.entry.hash),
		h.Row(first+8, w.Signature.Whole+3*r1.entry.hash, r2.entry.hash),
	)
}

// bundleFeatures returns the features by which the bundle of word i is chosen.
func (a *Analyser) bundleFeatures(i int) []uint32 {
	a.neighbourFeatures(0, i)
	h, w, last := a.hasher, &a.words[i], &a.anchors[i]
	tags, nearest := w.entry.hash, int32(-1)
	for r := adposition; r < numRoles; r++ {
		anchor := a.at(int(last[r]))
		between := uint32(0) // which other roles have come since
		for later := adposition; later < numRoles; later++ {
			if last[later] > last[r] {
				between |= 1 << later
			}
		}
		if r == noun {
			a.features = append(a.features, h.Row(10+uint64(r), tags+between, anchor.entry.hash))
		} else {
			a.features = append(a.features, h.Row(10+uint64(r), tags+between, anchor.Signature.Whole))
		}
		nearest = max(nearest, last[r])
	}
	a.features = append(a.features,
		h.Row(16, uint32(w.entry.role), a.at(int(nearest)).Signature.Whole),
		h.Row(17, tags, a.at(i+1).Signature.Suffix),
		h.Row(18, tags, a.at(i-1).Signature.Suffix),
		h.Row(19, tags+3*a.at(i-1).entry.hash, a.at(i+1).entry.hash),
	)
	// A word agrees with the noun or verb that comes soon after it, and with the last one.
	next := i + 1
	for next < i+4 && a.at(next).entry.role == other {
		next++
	}
	a.addAttributes(20, tags+uint32(a.at(next).entry.role), a.at(next), 0)
	a.addAttributes(21, tags, a.at(int(max(last[noun], last[pronoun]))), 0)
	return a.features
}

// agreementFeatures returns the features of word i that come from a bundle of the word before.
func (a *Analyser) agreementFeatures(i, bundle int) []uint32 {
	a.features = a.features[:0]
	before := a.at(i - 1)
	a.addAttributes(22, a.words[i].entry.hash+3*before.entry.hash, before, bundle)
	a.addAttributes(23, uint32(a.words[i].entry.role*numRoles+before.entry.role), before, bundle)
	return a.features
}

// lemmaFeatures returns the features by which the lemma of word i is chosen, once its bundle is.
func (a *Analyser) lemmaFeatures(i int) []uint32 {
	a.neighbourFeatures(30, i)
	w := &a.words[i]
	a.features = append(a.features, a.hasher.Row(39, 0, 0), a.hasher.Row(40, w.entry.hash, 0))
	a.addAttributes(41, w.entry.hash, w, w.bundle)
	a.addAttributes(42, w.Signature.Suffix, w, w.bundle)
	return a.features
}
