package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
)

func init() {
	plain := cli.FlagStringer
	cli.FlagStringer = func(f cli.Flag) string { return wrapFlagHelp(plain(f)) }
}

// wrapFlagHelp folds a flag's "names<TAB>usage" to fit a terminal, and drops
// the second copy of the names that a repeatable flag gets.
func wrapFlagHelp(help string) string {
	const width = 50
	names, usage, _ := strings.Cut(help, "\t")
	names, _, _ = strings.Cut(names, " [ ")
	var b strings.Builder
	b.WriteString(names)
	separator, column := "\t", 0
	for word := range strings.FieldsSeq(usage) {
		if column+len(word) > width {
			separator, column = "\n\t", 0
		}
		b.WriteString(separator + word)
		separator, column = " ", column+len(word)+1
	}
	return b.String()
}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a script that completes commands and flags in a shell",
		ArgsUsage: "bash|zsh|fish",
		Description: `Example:
  source <(hmmtag completion bash)`,
		Action: func(c *cli.Context) error {
			var script string
			var err error
			switch strings.Join(c.Args().Slice(), " ") {
			case "bash":
				script = fmt.Sprintf(bashCompletion, completionCases("", newApp().VisibleCommands()))
			case "zsh":
				script = fmt.Sprintf(zshCompletion, completionCases("", newApp().VisibleCommands()))
			case "fish":
				script, err = newApp().ToFishCompletion()
			default:
				err = flags.Usagef("name one shell: bash, zsh or fish")
			}
			if err != nil {
				return err
			}
			_, err = io.WriteString(c.App.Writer, script)
			return err
		},
	}
}

const bashCompletion = `_hmmtag() {
	local offers= typed=${COMP_WORDS[COMP_CWORD]}
	case "${COMP_WORDS[*]:1:COMP_CWORD-1}|$typed" in
%s	esac
	COMPREPLY=($(compgen -W "$offers" -- "$typed"))
}
complete -o default -F _hmmtag hmmtag
`

const zshCompletion = `#compdef hmmtag
_hmmtag() {
	local offers=
	case "${words[2,CURRENT-1]}|$PREFIX" in
%s	esac
	compadd -- ${=offers} || _files
}
if [[ $funcstack[1] == _hmmtag ]]; then _hmmtag; else compdef _hmmtag hmmtag; fi
`

// completionCases returns the arms of a shell's case statement over
// "EARLIER WORDS|TYPED" for the subcommands of path.
func completionCases(path string, commands []*cli.Command) string {
	const arm = "\t%q%s) offers=%q ;;\n"
	var cases strings.Builder
	var names []string
	for _, c := range commands {
		names = append(names, c.Name)
		name := strings.TrimSpace(path + " " + c.Name)
		if len(c.Subcommands) > 0 {
			cases.WriteString(completionCases(name, c.VisibleCommands()))
			continue
		}
		offers := []string{"--help"}
		for _, f := range c.VisibleFlags() {
			offers = append(offers, flags.Dashed(f.Names()[0]))
		}
		fmt.Fprintf(&cases, arm, name, `*"|-"*`, strings.Join(offers, " "))
	}
	fmt.Fprintf(&cases, arm, path+"|", "*", strings.Join(names, " "))
	return cases.String()
}

// manCommand prints the man page that releases carry.
func manCommand() *cli.Command {
	return &cli.Command{
		Name:   "man",
		Hidden: true,
		Action: func(c *cli.Context) error {
			app := newApp()
			// ToMan omits a command's description, but keeps its usage text as it is.
			expandUsage(app.Name, app.Commands)
			app.Description = "Hmmtag tags text with a hidden Markov model, and trains and evaluates such taggers. " +
				"Results go to standard output, and notes to standard error. " +
				"The exit code is 0, 1 after a failure, or 2 after wrong usage."
			page, err := app.ToManWithSection(1)
			if err != nil {
				return err
			}
			_, err = io.WriteString(c.App.Writer, page)
			return err
		},
	}
}

func expandUsage(path string, commands []*cli.Command) {
	for _, c := range commands {
		name := path + " " + c.Name
		if c.UsageText == "" {
			c.UsageText = name + " [OPTIONS] " + c.ArgsUsage
		}
		c.UsageText += "\n\n" + c.Description
		expandUsage(name, c.Subcommands)
	}
}
