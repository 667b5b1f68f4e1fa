package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"
)

// arrange checks the arguments of cmd, whose full name is path, and returns
// them with the flags first: urfave/cli stops reading flags at the first file.
func arrange(cmd *cli.Command, path string, args []string) ([]string, error) {
	if len(cmd.Subcommands) == 0 || len(args) == 0 || isFlag(args[0]) {
		return hoistFlags(cmd, path, args)
	}
	if args[0] == "help" {
		return arrange(cmd, path, append(slices.Clone(args[1:]), "--help"))
	}
	sub := cmd.Command(args[0])
	if sub == nil {
		return nil, unknownCommand(cmd, path, args[0])
	}
	rest, err := arrange(sub, path+" "+sub.Name, args[1:])
	return append([]string{args[0]}, rest...), err
}

func isFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-'
}

func hoistFlags(cmd *cli.Command, path string, args []string) ([]string, error) {
	var flags, operands []string
	given := map[cli.Flag]bool{}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			operands = append(operands, args...)
			break
		}
		if !isFlag(arg) {
			operands = append(operands, arg)
			continue
		}
		spelling, _, hasValue := strings.Cut(arg, "=")
		f, err := findFlag(cmd, path, spelling)
		if err != nil {
			return nil, err
		}
		if f == cli.HelpFlag {
			return []string{"--help"}, nil
		}
		given[f] = true
		// urfave/cli refuses "-m a --model b", so each flag gets one spelling.
		flags = append(flags, dashed(f.Names()[0])+arg[len(spelling):])
		if doc, ok := f.(cli.DocGenerationFlag); ok && doc.TakesValue() && !hasValue {
			if len(args) == 0 {
				return nil, usagef("%s needs a value", arg)
			}
			flags, args = append(flags, args[0]), args[1:]
		}
	}
	if len(cmd.Subcommands) > 0 && len(operands) > 0 {
		return nil, usagef("the command comes first, as in %q", path+" "+cmd.Subcommands[0].Name)
	}
	for _, f := range cmd.Flags {
		if r, ok := f.(cli.RequiredFlag); ok && r.IsRequired() && !given[f] {
			return nil, usagef("%s needs %s", path, dashed(f.Names()[0]))
		}
	}
	return slices.Concat(flags, []string{"--"}, operands), nil
}

func findFlag(cmd *cli.Command, path, spelling string) (cli.Flag, error) {
	name := strings.TrimLeft(spelling, "-")
	var names []string
	for _, f := range append(slices.Clone(cmd.Flags), cli.HelpFlag) {
		if slices.Contains(f.Names(), name) {
			return f, nil
		}
		names = append(names, f.Names()...)
	}
	if near := nearest(name, names); near != "" {
		return nil, usagef("unknown flag %s; did you mean %s?", spelling, dashed(near))
	}
	return nil, usagef("unknown flag %s; see %q", spelling, path+" --help")
}

func unknownCommand(parent *cli.Command, path, name string) error {
	var names []string
	for _, c := range parent.VisibleCommands() {
		names = append(names, c.Name)
	}
	if near := nearest(name, append(names, "help")); near != "" {
		return usagef("unknown command %q; did you mean %q?", name, path+" "+near)
	}
	return usagef("unknown command %q; choose %s", name, orList(names))
}

// choose returns the choice that the string flag name spells. For any other
// value it returns a usage error that lists the choices.
func choose[T fmt.Stringer](c *cli.Context, name string, choices ...T) (T, error) {
	value := c.String(name)
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.String()
		if strings.EqualFold(names[i], value) {
			return choice, nil
		}
	}
	var none T
	if near := nearest(value, names); near != "" {
		return none, usagef("%s cannot be %q; did you mean %s? (choose %s)", dashed(name), value, near, orList(names))
	}
	return none, usagef("%s cannot be %q; choose %s", dashed(name), value, orList(names))
}

// nearest returns the name that typed is probably a slip for, or "".
func nearest(typed string, names []string) string {
	best, bestScore := "", 0.8
	for _, name := range names {
		if score := smetrics.JaroWinkler(name, strings.ToLower(typed), 0.5, 4); score > bestScore && len(name) > 1 {
			best, bestScore = name, score
		}
	}
	return best
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// orList returns "a, b or c".
func orList(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
