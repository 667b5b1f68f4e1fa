package flags

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
)

// echoApp has one command, alone and nested, that prints what it was given.
func echoApp(w io.Writer) *cli.App {
	echo := func(required bool) *cli.Command {
		return &cli.Command{
			Name: "echo",
			Flags: []cli.Flag{
				&cli.StringSliceFlag{Name: "model", Aliases: []string{"m"}, Required: required},
				&cli.StringFlag{Name: "tagset", Value: "upos"},
				&cli.IntFlag{Name: "workers"},
				&cli.BoolFlag{Name: "json"},
			},
			Action: func(c *cli.Context) error {
				set, err := Choose(c, "tagset", corpus.UPOS, corpus.XPOS)
				if err != nil {
					return err
				}
				_, err = fmt.Fprintf(w, "%q %v %v %q", c.StringSlice("model"), set, c.Bool("json"), c.Args().Slice())
				return err
			},
		}
	}
	return &cli.App{Name: "app", Writer: w, Commands: []*cli.Command{
		echo(false),
		{Name: "group", Subcommands: []*cli.Command{echo(true)}},
	}}
}

func TestArguments(t *testing.T) {
	for args, want := range map[string]string{
		"echo a --json b -m x":            `["x"] upos true ["a" "b"]`,
		"group echo a -m=x --tagset=XPOS": `["x"] xpos false ["a"]`,
		"echo -m a,b --model c":           `["a,b" "c"] upos false []`,
		"echo a -- --json -m":             `[] upos false ["a" "--json" "-m"]`,
		"echo - -m -- h":                  `["--"] upos false ["-" "h"]`,
		"echo help":                       `[] upos false ["help"]`,
		"echo a --help":                   "app echo [command options]",
		"help group echo":                 "app group echo [command options]",
		"group":                           "app group [command options]",
	} {
		var out strings.Builder
		err := Run(t.Context(), echoApp(&out), strings.Fields(args))
		if err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got %q, %v; want %q", args, &out, err, want)
		}
	}
}

func TestWrongUsage(t *testing.T) {
	for args, want := range map[string]string{
		"ehco":               `unknown command "ehco"; did you mean "app echo"?`,
		"group ehco":         `did you mean "app group echo"?`,
		"novel.txt":          "choose echo or group",
		"-- echo":            "the command comes first",
		"echo a --jsno":      "unknown flag --jsno; did you mean --json?",
		"echo -z":            `unknown flag -z; see "app echo --help"`,
		"echo a -m":          "-m needs a value",
		"echo --workers two": `invalid value "two"`,
		"echo --tagset upso": `--tagset cannot be "upso"; did you mean upos?`,
		"echo --tagset penn": "choose upos or xpos",
		"group echo":         "app group echo needs --model",
	} {
		var out strings.Builder
		err := Run(t.Context(), echoApp(&out), strings.Fields(args))
		if !errors.As(err, new(UsageError)) || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: got %q, %v; want only the usage error %q", args, &out, err, want)
		}
	}
}
