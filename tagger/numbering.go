package tagger

import (
	"maps"
	"slices"
)

// A numbering gives each distinct value a number, counting from 0.
type numbering[T comparable] struct {
	list []T
	of   map[T]int
}

func (n *numbering[T]) number(value T) int {
	i, ok := n.of[value]
	if !ok {
		if n.of == nil {
			n.of = map[T]int{}
		}
		i, n.of[value], n.list = len(n.list), len(n.list), append(n.list, value)
	}
	return i
}

// numberBytes is number for text that is seldom new, and is then copied.
func numberBytes(n *numbering[string], text []byte) int {
	if i, ok := n.of[string(text)]; ok {
		return i
	}
	return n.number(string(text))
}

func (n *numbering[T]) clone() numbering[T] {
	return numbering[T]{slices.Clone(n.list), maps.Clone(n.of)}
}
