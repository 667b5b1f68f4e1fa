package tagger

import (
	"cmp"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// listedShare is the least share of the likeliest candidate that an allowed tag gets.
const listedShare = 0.05

// restrict keeps the candidates that fit one of the allowed tags, and sees to
// it that each of those tags stands a chance.
func (k *weigher) restrict(list []candidate, allowed []corpus.Tags) []candidate {
	labels := k.m.head.Labels
	var kept []candidate
	var best float32
	for _, c := range list {
		if slices.ContainsFunc(allowed, func(tags corpus.Tags) bool { return fits(labels[c.state], tags) }) {
			kept, best = append(kept, c), max(best, c.weight)
		}
	}
	least := max(best*listedShare, 1e-12)
	for _, tags := range allowed {
		top := -1
		for i, c := range kept {
			if fits(labels[c.state], tags) && (top < 0 || c.weight > kept[top].weight) {
				top = i
			}
		}
		if top >= 0 {
			kept[top].weight = max(kept[top].weight, least)
		} else if state := k.m.commonestFit(tags); state != boundary {
			kept = append(kept, candidate{state: state, weight: least})
		}
	}
	if len(kept) == 0 {
		return list
	}
	return kept
}

// narrow returns what a word may be that has both listed and given tags. Where
// the two cannot be reconciled, the given ones win.
func (m *Model) narrow(listed []corpus.Tags, given corpus.Tags) (allowed []corpus.Tags) {
	for _, tags := range listed {
		both := corpus.Tags{UPOS: cmp.Or(given.UPOS, tags.UPOS), XPOS: cmp.Or(given.XPOS, tags.XPOS), Feats: cmp.Or(given.Feats, tags.Feats)}
		if fits(both, tags) && m.commonestFit(both) != boundary {
			allowed = append(allowed, both)
		}
	}
	if allowed == nil {
		return []corpus.Tags{given}
	}
	return allowed
}

// fits reports whether a label agrees with all that tags says.
func fits(label, tags corpus.Tags) bool {
	return (tags.UPOS == "" || tags.UPOS == label.UPOS) &&
		(tags.XPOS == "" || tags.XPOS == label.XPOS) &&
		(tags.Feats == "" || tags.Feats == label.Feats)
}

// commonestFit returns the first state whose label fits tags, or else the boundary.
func (m *Model) commonestFit(tags corpus.Tags) uint32 {
	return uint32(1 + slices.IndexFunc(m.head.Labels[1:], func(label corpus.Tags) bool { return fits(label, tags) }))
}

// nearestFit returns as much of tags as some label of m agrees with.
func (m *Model) nearestFit(tags corpus.Tags) corpus.Tags {
	for _, part := range []corpus.Tags{tags, {UPOS: tags.UPOS, XPOS: tags.XPOS}, {UPOS: tags.UPOS}, {XPOS: tags.XPOS}} {
		if part != (corpus.Tags{}) && m.commonestFit(part) != boundary {
			return part
		}
	}
	return corpus.Tags{}
}
