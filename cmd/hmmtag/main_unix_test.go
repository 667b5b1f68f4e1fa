//go:build unix

package main

import (
	"bufio"
	"cmp"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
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

func TestStoppedTrainingLeavesNoFiles(t *testing.T) {
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		if signal.Ignored(stop) && stop == syscall.SIGHUP {
			continue // the tests run under nohup
		}
		dir := t.TempDir()
		cmd := exec.CommandContext(t.Context(), "hmmtag", "train", "-o", filepath.Join(dir, "model"), "-")
		cmd.Env = append(os.Environ(), "TMPDIR="+dir)
		stdin, err := cmd.StdinPipe()
		if err = cmp.Or(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		// This is more than a pipe holds, so train is reading by the time it is written.
		_, err = stdin.Write(make([]byte, 4<<20))
		if err = cmp.Or(err, cmd.Process.Signal(stop)); err != nil {
			t.Fatal(err)
		}
		err = cmd.Wait()
		if left, _ := os.ReadDir(dir); len(left) > 0 || cmd.ProcessState.ExitCode() != exitInterrupted {
			t.Errorf("%v: got %v, and left %v", stop, err, left)
		}
	}
}
