package main

import (
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/evalcmd"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/hmmcmd"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/tagcmd"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/traincmd"
)

// commands lists the commands in the order that help shows them.
func commands() []*cli.Command {
	return []*cli.Command{
		tagcmd.Command(),

		traincmd.Command(),

		evalcmd.Command(),
		explainCommand(),

		scoreCommand(),
		infoCommand(),

		hmmcmd.Command(),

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
