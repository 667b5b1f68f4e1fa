package main

import (
	"context"
	"runtime/debug"

	"github.com/urfave/cli/v2"
)

// commands lists the commands in the order that help shows them.
func commands() []*cli.Command {
	return []*cli.Command{
		tagCommand(),

		trainCommand(),

		evalCommand(),
		explainCommand(),

		scoreCommand(),
		infoCommand(),

		hmmCommand(),

		completionCommand(),
		manCommand(),
	}
}

// version is set by the linker in a release build.
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func newApp() *cli.App {
	return &cli.App{
		Name:      "hmmtag",
		Usage:     "tag words with their parts of speech",
		UsageText: "hmmtag COMMAND [OPTIONS] [FILE]...",
		Description: `Run "hmmtag help COMMAND" for a command's options.

Example:
  echo "The dog barks." | hmmtag tag`,
		Version:  buildVersion(),
		Commands: commands(),
	}
}

// run runs app on the arguments that follow the program's name. It leaves
// every error to its caller, to be printed once and turned into an exit code.
func run(ctx context.Context, app *cli.App, args []string) error {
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
	return app.RunContext(ctx, append([]string{app.Name}, args...))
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
	return usageError{err}
}
