//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// converse starts hmmtag tag on pipes, and waits for its answer to one line.
func converse(t *testing.T) (cmd *exec.Cmd, stdin, stdout *os.File, stderr *strings.Builder) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	childIn, stdin, err := os.Pipe()
	check(err)
	stdout, childOut, err := os.Pipe()
	check(err)
	defer childIn.Close()
	defer childOut.Close()
	t.Cleanup(func() { stdin.Close(); stdout.Close() })

	cmd, stderr = exec.CommandContext(t.Context(), "hmmtag", "tag", "--from", "lines"), new(strings.Builder)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = childIn, childOut, stderr
	check(cmd.Start())
	_, err = stdin.WriteString("The dog barks.\n")
	check(err)
	_, err = bufio.NewReader(stdout).ReadString('\n')
	check(err)
	return cmd, stdin, stdout, stderr
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd, stdin, stdout, stderr := converse(t)
	stdout.Close()
	if _, err := stdin.WriteString("Nobody reads this.\n"); err != nil {
		t.Fatal(err)
	}
	stdin.Close()
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("got %v and %q, want a quiet end", err, stderr)
	}
}

func TestInterruptEndsAWaitForInput(t *testing.T) {
	cmd, _, _, stderr := converse(t)
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	err := cmd.Wait()
	if cmd.ProcessState.ExitCode() != exitInterrupted || stderr.String() != "hmmtag: interrupted\n" {
		t.Errorf("got %v and %q", err, stderr)
	}
}
