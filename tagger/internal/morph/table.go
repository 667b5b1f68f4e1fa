package morph

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/hashing"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

// A countTable holds, for each key, the counts of its commonest outcomes.
type countTable struct {
	index hashing.Index
	// Each row has its start in cells in the low bits, and in the rest more of its
	// key than the index keeps. A spare one says where the last ends.
	rows  []uint32
	cells []cell
}

// A cell has an outcome in its high bits, and the count in the low ones.
type cell uint32

const (
	countBits = 12
	maxCount  = 1<<countBits - 1
	maxCells  = 24 // in a row
)

func (c cell) outcome() uint32 { return uint32(c >> countBits) }
func (c cell) count() float32  { return float32(max(c&maxCount, 1)) }

// A tally is a countTable in the making.
type tally map[hashing.Hash][]outcomeCount

type outcomeCount struct{ outcome, count int }

func (t tally) add(key hashing.Hash, outcome, count int) {
	if i := slices.IndexFunc(t[key], func(c outcomeCount) bool { return c.outcome == outcome }); i >= 0 {
		t[key][i].count += count
	} else {
		t[key] = append(t[key], outcomeCount{outcome, count})
	}
}

func (t tally) table() (table countTable) {
	keys := slices.Sorted(maps.Keys(t))
	for _, key := range keys {
		counts := t[key]
		slices.SortFunc(counts, func(a, b outcomeCount) int { return cmp.Or(b.count-a.count, a.outcome-b.outcome) })
		table.rows = append(table.rows, uint32(len(table.cells)))
		for _, c := range counts[:min(len(counts), maxCells)] {
			count := max(1, c.count*maxCount/max(counts[0].count, maxCount)) // scaled down if need be
			table.cells = append(table.cells, cell(c.outcome<<countBits|count))
		}
	}
	for n, key := range keys {
		table.rows[n] |= uint32(key>>32) &^ table.startMask()
	}
	table.rows = append(table.rows, uint32(len(table.cells)))
	table.index = hashing.NewIndex(keys)
	return table
}

func (t *countTable) startMask() uint32 { return 1<<bits.Len(uint(len(t.cells))) - 1 }

// find returns the cells of a key, commonest first.
func (t *countTable) find(key hashing.Hash) []cell {
	mask := t.startMask()
	n := t.index.Find(key, func(n int) bool { return (t.rows[n]^uint32(key>>32))&^mask == 0 })
	if n < 0 {
		return nil
	}
	return t.cells[t.rows[n]&mask : t.rows[n+1]&mask]
}

// maxKeys is room for a word and each of its endings.
const maxKeys = longestEnding + 2

// findAll is find for up to maxKeys at once, so that their cache misses overlap.
func (t *countTable) findAll(keys []hashing.Hash) (rows [maxKeys][]cell) {
	var found [maxKeys]uint32
	t.index.FindAll(found[:], keys)
	for i, key := range keys {
		if found[i] != 0 {
			rows[i] = t.find(key)
		}
	}
	return rows
}

func (t *countTable) fields(c *modelfile.Codec) {
	modelfile.Table(c, &t.index)
	modelfile.Table(c, &t.rows)
	modelfile.Table(c, &t.cells)
}

func (t *countTable) valid() bool {
	mask := t.startMask()
	return len(t.rows) > 0 && t.index.Valid(len(t.rows)-1) && uint(t.rows[len(t.rows)-1]&mask) <= uint(len(t.cells)) &&
		slices.IsSortedFunc(t.rows, func(a, b uint32) int { return cmp.Compare(a&mask, b&mask) })
}

// A stringTable holds numbered strings in a form that needs no loading.
type stringTable struct {
	text string
	ends []uint32
}

func newStringTable(list []string) (t stringTable) {
	end := 0
	for _, s := range list {
		end += len(s)
		t.ends = append(t.ends, uint32(end))
	}
	t.text = strings.Join(list, "")
	return t
}

// get returns string n, or "" if there is none.
func (t *stringTable) get(n uint32) string {
	switch {
	case uint(n) >= uint(len(t.ends)):
		return ""
	case n == 0:
		return t.text[:t.ends[0]]
	}
	return t.text[t.ends[n-1]:t.ends[n]]
}

func (t *stringTable) fields(c *modelfile.Codec) {
	c.String(&t.text)
	modelfile.Table(c, &t.ends)
}

func (t *stringTable) valid() bool {
	return slices.IsSorted(t.ends) && (len(t.ends) == 0 || uint(t.ends[len(t.ends)-1]) <= uint(len(t.text)))
}
