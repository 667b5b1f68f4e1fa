// Package cluster sorts items into classes by the company that they keep.
package cluster

import (
	"context"
	"math"
	"sync"

	"github.com/hmmtag/hmmtag/hmm"
)

const (
	maxPasses    = 20
	settledItems = 200 // a pass that moves no more than one in so many is the last
)

// A link is how often an item stands beside another.
type link struct {
	item  int
	count int
}

// A clustering holds the classes, and how often each follows each.
type clustering struct {
	class         []int
	after, before [][]link // by item, leaving out the item itself
	self, size    []int    // by item: how often it follows itself, and occurs
	pairs         [][]int  // by class and class
	sizes         []int    // by class

	// The links of the item that is being moved, summed by class.
	to, from []int
	gains    []float64 // by class
}

// Exchange returns a class from 1 to n for each item, given the items that follow
// each. Items are numbered from 1, commonest first; 0 is the sentence boundary,
// which has class 0 to itself.
//
// It moves one item at a time to the class that makes the text likeliest under a
// bigram model of classes, until hardly any moves. That can get stuck, so it
// tries two starts.
func Exchange(ctx context.Context, followers []hmm.Row, n int) ([]int, error) {
	fillXLogX()
	// The first start has a class each for the commonest items, and one for the
	// rest. The second deals the items out in turn.
	first := newClustering(followers, n, func(item int) int { return min(item, n) })
	second := newClustering(followers, n, func(item int) int { return (item-1)%n + 1 })
	var wg sync.WaitGroup
	wg.Go(func() { first.settle(ctx) })
	second.settle(ctx)
	if wg.Wait(); second.logLikelihood() > first.logLikelihood() {
		return second.class, ctx.Err()
	}
	return first.class, ctx.Err()
}

func (c *clustering) settle(ctx context.Context) {
	for pass, moved := 0, len(c.class); moved > len(c.class)/settledItems && pass < maxPasses; pass++ {
		moved = 0
		for item := 1; item < len(c.class) && ctx.Err() == nil; item++ {
			if c.move(item) {
				moved++
			}
		}
	}
}

// logLikelihood leaves out a term that is the same for all clusterings.
func (c *clustering) logLikelihood() (sum float64) {
	for class, row := range c.pairs {
		sum -= 2 * xLogX(c.sizes[class])
		for _, count := range row {
			sum += xLogX(count)
		}
	}
	return sum
}

func newClustering(followers []hmm.Row, n int, start func(item int) int) *clustering {
	items := int(followers[len(followers)-1].Context) + 1
	c := &clustering{
		class: make([]int, items), after: make([][]link, items), before: make([][]link, items),
		self: make([]int, items), size: make([]int, items),
		sizes: make([]int, n+1), to: make([]int, n+1), from: make([]int, n+1), gains: make([]float64, n+1),
	}
	for range n + 1 {
		c.pairs = append(c.pairs, make([]int, n+1))
	}
	for item := 1; item < items; item++ {
		c.class[item] = start(item)
	}
	for _, row := range followers {
		item := int(row.Context)
		c.size[item] = int(row.Total)
		c.sizes[c.class[item]] += int(row.Total)
		for _, cell := range row.Cells {
			next := int(cell.Outcome)
			c.pairs[c.class[item]][c.class[next]] += int(cell.Count)
			if next == item {
				c.self[item] = int(cell.Count)
			} else {
				c.after[item] = append(c.after[item], link{next, int(cell.Count)})
				c.before[next] = append(c.before[next], link{item, int(cell.Count)})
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
	c.findGains(item)
	best := old
	for class := 1; class < len(c.sizes); class++ {
		if c.gains[class] > c.gains[best]+1e-6 {
			best = class
		}
	}
	c.shift(item, best, 1)
	c.class[item] = best
	return best != old
}

// shift adds an item's counts to a class, or with sign -1 takes them away.
func (c *clustering) shift(item, class int, sign int) {
	for other := range c.sizes {
		c.pairs[class][other] += sign * c.to[other]
		c.pairs[other][class] += sign * c.from[other]
	}
	c.pairs[class][class] += sign * c.self[item]
	c.sizes[class] += sign * c.size[item]
}

// findGains finds what the log-likelihood gains if an item with no class joins each.
// Most items stand beside few classes, and only the pairs with those change.
func (c *clustering) findGains(item int) {
	for class := range c.gains {
		own, to, from := c.pairs[class][class], c.to[class], c.from[class]
		// The loops below count the pair of a class with itself twice, which is undone here.
		c.gains[class] = growth(own, to+from+c.self[item]) - growth(own, to) - growth(own, from) - 2*growth(c.sizes[class], c.size[item])
	}
	for other := range c.gains {
		if to := c.to[other]; to > 0 {
			for class, row := range c.pairs {
				c.gains[class] += growth(row[other], to)
			}
		}
		if from := c.from[other]; from > 0 {
			for class, count := range c.pairs[other] {
				c.gains[class] += growth(count, from)
			}
		}
	}
}

// growth returns how much x log x rises when x does by more.
func growth(x, more int) float64 {
	if x+more < len(smallXLogX) {
		return smallXLogX[x+more] - smallXLogX[x]
	}
	return xLogX(x+more) - xLogX(x)
}

func xLogX(x int) float64 { return float64(x) * math.Log(float64(max(x, 1))) }

// smallXLogX spares nearly all the logarithms. Exchange fills it.
var smallXLogX [1 << 13]float64

var fillXLogX = sync.OnceFunc(func() {
	for x := range smallXLogX {
		smallXLogX[x] = xLogX(x)
	}
})
