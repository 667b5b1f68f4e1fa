package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

// A shownCommand is a "$ " line of a console block, and the output below it.
type shownCommand struct {
	line            int
	command, output string
}

var hereDocument = regexp.MustCompile(`<<-?\s*['"]?(\w+)`)

// shownCommands returns the commands in the console blocks of a Markdown page.
// A command goes on after a backslash, and to the end of a here-document.
func shownCommands(page string) []shownCommand {
	var commands []shownCommand
	var inBlock, continued bool
	var terminator string
	for i, line := range strings.Split(page, "\n") {
		last := len(commands) - 1
		switch {
		case !inBlock:
			inBlock = line == "```console"
		case line == "```":
			inBlock = false
		case terminator != "":
			commands[last].command += line + "\n"
			if line == terminator {
				terminator = ""
			}
		case continued || strings.HasPrefix(line, "$ "):
			if !continued {
				commands, last, line = append(commands, shownCommand{line: i + 1}), last+1, line[2:]
			}
			commands[last].command += line + "\n"
			continued = strings.HasSuffix(line, `\`)
			if m := hereDocument.FindStringSubmatch(commands[last].command); m != nil && !continued {
				terminator = m[1]
			}
		default:
			commands[last].output += line + "\n"
		}
	}
	return commands
}

// TestDocs runs the console blocks of each page in one shell, in a folder that
// holds only the files of docs/samples. TestMain has put hmmtag on the PATH.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples in the docs need sh")
	}
	root := os.DirFS("../..")
	top, _ := fs.Glob(root, "*.md")
	below, _ := fs.Glob(root, "*/*.md")
	for _, name := range append(top, below...) {
		page, err := fs.ReadFile(root, name)
		if err != nil {
			t.Fatal(err)
		}
		if commands := shownCommands(string(page)); len(commands) > 0 {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				runShown(t, name, commands)
			})
		}
	}
}

func runShown(t *testing.T, page string, commands []shownCommand) {
	dir, results := t.TempDir(), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../docs/samples")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	var script strings.Builder
	for i, c := range commands {
		fmt.Fprintf(&script, "{ %s} >\"$RESULTS/%d.out\" 2>\"$RESULTS/%[2]d.err\"; echo $? >\"$RESULTS/%[2]d.code\"\n", c.command, i)
	}
	sh := exec.CommandContext(t.Context(), "sh", "-c", script.String())
	sh.Dir, sh.Env = dir, append(os.Environ(), "RESULTS="+results, "GORACE=atexit_sleep_ms=0")
	if out, err := sh.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", page, err, out)
	}
	for i, c := range commands {
		result := func(kind string) string {
			b, err := os.ReadFile(filepath.Join(results, fmt.Sprint(i, ".", kind)))
			if err != nil {
				t.Fatal(err)
			}
			return string(b)
		}
		// A page can show a failure by sending its message to standard output.
		failed := result("code") != "0\n" && !strings.Contains(c.command, "2>&1")
		if got := result("out"); failed || strings.TrimRight(got, "\n") != strings.TrimRight(c.output, "\n") {
			t.Errorf("%s:%d: $ %s--- exit code %s--- got\n%s--- want\n%s--- standard error\n%s",
				page, c.line, c.command, result("code"), got, c.output, result("err"))
		}
	}
}

func TestShownCommands(t *testing.T) {
	page := "```sh\n$ no\n```\n```console\n$ cat <<'EOF' \\\n  -\n$ a\nEOF\n$ echo b\nb\n```\nprose\n"
	want := fmt.Sprint([]shownCommand{{5, "cat <<'EOF' \\\n  -\n$ a\nEOF\n", ""}, {9, "echo b\n", "b\n"}})
	if got := fmt.Sprint(shownCommands(page)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHelpHasExamples(t *testing.T) {
	var check func(path string, commands []*cli.Command)
	check = func(path string, commands []*cli.Command) {
		for _, c := range commands {
			name := path + " " + c.Name
			if !c.Hidden && len(c.Subcommands) == 0 && !strings.Contains(c.Description, name+" ") {
				t.Errorf("the help for %q has no example", name)
			}
			check(name, c.Subcommands)
		}
	}
	check("hmmtag", commands())
}

func TestPythonExample(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	out, err := exec.CommandContext(t.Context(), "python3", "../../docs/examples/pipe.py").CombinedOutput()
	if err != nil || !strings.HasPrefix(string(out), "[('The', 'DET'), ('dog', 'NOUN')") || strings.Count(string(out), "\n") != 2 {
		t.Errorf("got %v and %s", err, out)
	}
}
