// Package flags reads the command line: it checks flags and their values, and
// words the errors of wrong usage.
package flags

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// A UsageError is a mistake in the command line, as opposed to a failure.
type UsageError struct{ error }

// Usagef returns an error that ends the program with the code for wrong usage.
func Usagef(format string, args ...any) error {
	return UsageError{fmt.Errorf(format, args...)}
}

// Choose returns the choice that the string flag name spells. For any other
// value it returns a usage error that lists the choices.
func Choose[T fmt.Stringer](c *cli.Context, name string, choices ...T) (T, error) {
	return Parse(name, c.String(name), choices...)
}

// Parse is [Choose] for a value that is only part of what the flag was given.
func Parse[T fmt.Stringer](name, value string, choices ...T) (T, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.String()
		if strings.EqualFold(names[i], value) {
			return choice, nil
		}
	}
	var none T
	if near := nearest(value, names); near != "" {
		return none, Usagef("%s cannot be %q; did you mean %s? (choose %s)", Dashed(name), value, near, orList(names))
	}
	return none, Usagef("%s cannot be %q; choose %s", Dashed(name), value, orList(names))
}

// A Word is a choice of a flag that stands for nothing but itself.
type Word string

func (w Word) String() string { return string(w) }
