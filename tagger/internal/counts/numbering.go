package counts

import (
	"maps"
	"slices"
)

// A Numbering gives each distinct value a number, counting from 0. The zero
// value is empty.
type Numbering[T comparable] struct {
	List []T
	Of   map[T]int
}

// Number returns the number of a value, which it adds if need be.
func (n *Numbering[T]) Number(value T) int {
	i, ok := n.Of[value]
	if !ok {
		if n.Of == nil {
			n.Of = map[T]int{}
		}
		i, n.Of[value], n.List = len(n.List), len(n.List), append(n.List, value)
	}
	return i
}

// Clone returns a copy of n.
func (n *Numbering[T]) Clone() Numbering[T] {
	return Numbering[T]{slices.Clone(n.List), maps.Clone(n.Of)}
}
