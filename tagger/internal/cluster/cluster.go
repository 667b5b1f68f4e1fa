// Package cluster sorts items into classes by the company that they keep.
package cluster

import (
	"context"
	"math"

	"github.com/hmmtag/hmmtag/hmm"
)

const maxPasses = 20

// A link is how often an item stands beside another.
type link struct {
	item  int
	count float64
}

// A clustering holds the classes, and how often each follows each.
type clustering struct {
	class         []int
	after, before [][]link    // by item, leaving out the item itself
	self, size    []float64   // by item: how often it follows itself, and occurs
	pairs         [][]float64 // by class and class
	sizes         []float64   // by class

	// The links of the item that is being moved, summed by class.
	to, from []float64
}

// Exchange returns a class from 1 to n for each item, given the items that follow
// each. Items are numbered from 1, commonest first; 0 is the sentence boundary,
// which has class 0 to itself.
//
// It moves one item at a time to the class that makes the text likeliest under a
// bigram model of classes, until none moves. That can get stuck, so it tries
// two starts.
func Exchange(ctx context.Context, followers []hmm.Row, n int) ([]int, error) {
	// The first start has a class each for the commonest items, and one for the
	// rest. The second deals the items out in turn.
	var best *clustering
	for _, start := range []func(int) int{
		func(item int) int { return min(item, n) },
		func(item int) int { return (item-1)%n + 1 },
	} {
		c := newClustering(followers, n, start)
		if err := c.settle(ctx); err != nil {
			return nil, err
		}
		if best == nil || c.logLikelihood() > best.logLikelihood() {
			best = c
		}
	}
	return best.class, nil
}

func (c *clustering) settle(ctx context.Context) error {
	for range maxPasses {
		moved := false
		for item := 1; item < len(c.class); item++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			moved = c.move(item) || moved
		}
		if !moved {
			break
		}
	}
	return nil
}

// logLikelihood leaves out a term that is the same for all clusterings.
func (c *clustering) logLikelihood() (sum float64) {
	for class, row := range c.pairs {
		sum -= 2 * growth(0, c.sizes[class])
		for _, count := range row {
			sum += growth(0, count)
		}
	}
	return sum
}

func newClustering(followers []hmm.Row, n int, start func(item int) int) *clustering {
	items := int(followers[len(followers)-1].Context) + 1
	c := &clustering{
		class: make([]int, items), after: make([][]link, items), before: make([][]link, items),
		self: make([]float64, items), size: make([]float64, items),
		sizes: make([]float64, n+1), to: make([]float64, n+1), from: make([]float64, n+1),
	}
	for range n + 1 {
		c.pairs = append(c.pairs, make([]float64, n+1))
	}
	for item := 1; item < items; item++ {
		c.class[item] = start(item)
	}
	for _, row := range followers {
		item := int(row.Context)
		c.size[item] = row.Total
		c.sizes[c.class[item]] += row.Total
		for _, cell := range row.Cells {
			next := int(cell.Outcome)
			c.pairs[c.class[item]][c.class[next]] += cell.Count
			if next == item {
				c.self[item] = cell.Count
			} else {
				c.after[item] = append(c.after[item], link{next, cell.Count})
				c.before[next] = append(c.before[next], link{item, cell.Count})
			}
		}
	}
	return c
}

// move puts an item in its best class, and reports whether that is a new one.
func (c *clustering) move(item int) bool {
	clear(c.to)
	clear(c.from)
	for _, l := range c.after[item] {
		c.to[c.class[l.item]] += l.count
	}
	for _, l := range c.before[item] {
		c.from[c.class[l.item]] += l.count
	}
	old := c.class[item]
	c.shift(item, old, -1)
	best, most := old, c.gain(item, old)
	for class := 1; class < len(c.sizes); class++ {
		if gain := c.gain(item, class); gain > most+1e-6 {
			best, most = class, gain
		}
	}
	c.shift(item, best, 1)
	c.class[item] = best
	return best != old
}

// shift adds an item's counts to a class, or with sign -1 takes them away.
func (c *clustering) shift(item, class int, sign float64) {
	for other := range c.sizes {
		c.pairs[class][other] += sign * c.to[other]
		c.pairs[other][class] += sign * c.from[other]
	}
	c.pairs[class][class] += sign * c.self[item]
	c.sizes[class] += sign * c.size[item]
}

// gain returns what the log-likelihood gains if an item with no class joins one.
func (c *clustering) gain(item, class int) float64 {
	gain := growth(c.pairs[class][class], c.to[class]+c.from[class]+c.self[item]) - 2*growth(c.sizes[class], c.size[item])
	for other := range c.sizes {
		if other != class {
			gain += growth(c.pairs[class][other], c.to[other]) + growth(c.pairs[other][class], c.from[other])
		}
	}
	return gain
}

// growth returns how much x log x rises when x does by more.
func growth(x, more float64) float64 {
	if more == 0 {
		return 0
	}
	return (x+more)*math.Log(x+more) - x*math.Log(max(x, 1))
}
