package flags

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"
)

// Run runs app on the arguments that follow the program's name. It leaves
// every error to its caller, to be printed once and turned into an exit code.
func Run(ctx context.Context, app *cli.App, args []string) error {
	app.HideHelpCommand = true // or a file named "h" would print help
	app.DisableSliceFlagSeparator = true
	app.ExitErrHandler = func(*cli.Context, error) {}
	app.OnUsageError = onUsageError
	configure(app.Commands)

	root := &cli.Command{Flags: []cli.Flag{cli.VersionFlag}, Subcommands: app.Commands}
	args, err := arrange(root, app.Name, args)
	if err != nil {
		return err
	}
	out := &checkedWriter{w: cmp.Or[io.Writer](app.Writer, os.Stdout)}
	app.Writer = out
	err = app.RunContext(ctx, append([]string{app.Name}, args...))
	return cmp.Or(err, out.err)
}

// A checkedWriter keeps its first error, which urfave/cli drops when it prints help.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (int, error) {
	n, err := c.w.Write(p)
	c.err = cmp.Or(c.err, err)
	return n, err
}

func configure(commands []*cli.Command) {
	for _, c := range commands {
		c.HideHelpCommand = true
		c.OnUsageError = onUsageError
		for _, f := range c.Flags {
			if b, ok := f.(*cli.BoolFlag); ok && !b.Value {
				b.DisableDefaultText = true
			}
		}
		configure(c.Subcommands)
	}
}

func onUsageError(_ *cli.Context, err error, _ bool) error {
	return UsageError{err}
}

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
		flags = append(flags, Dashed(f.Names()[0])+arg[len(spelling):])
		if doc, ok := f.(cli.DocGenerationFlag); ok && doc.TakesValue() && !hasValue {
			if len(args) == 0 {
				return nil, Usagef("%s needs a value", arg)
			}
			flags, args = append(flags, args[0]), args[1:]
		}
	}
	if len(cmd.Subcommands) > 0 && len(operands) > 0 {
		return nil, Usagef("the command comes first, as in %q", path+" "+cmd.Subcommands[0].Name)
	}
	for _, f := range cmd.Flags {
		if r, ok := f.(cli.RequiredFlag); ok && r.IsRequired() && !given[f] {
			return nil, Usagef("%s needs %s", path, Dashed(f.Names()[0]))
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
		return nil, Usagef("unknown flag %s; did you mean %s?", spelling, Dashed(near))
	}
	return nil, Usagef("unknown flag %s; see %q", spelling, path+" --help")
}

func unknownCommand(parent *cli.Command, path, name string) error {
	var names []string
	for _, c := range parent.VisibleCommands() {
		names = append(names, c.Name)
	}
	if near := nearest(name, append(names, "help")); near != "" {
		return Usagef("unknown command %q; did you mean %q?", name, path+" "+near)
	}
	return Usagef("unknown command %q; choose %s", name, orList(names))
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

// Dashed returns a flag's name as it is typed.
func Dashed(name string) string {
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
