//go:build unix

// Peak runs a command, discards its output, and prints its peak memory in MiB.
// Linux counts a parent's peak in its child's, so the parent must be this small.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"github.com/hmmtag/hmmtag/bench/internal/peer"
)

func main() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stderr = os.Stdin, os.Stderr
	peer.Check(cmd.Run())
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	if runtime.GOOS == "darwin" { // counts bytes, not KiB
		peak >>= 10
	}
	fmt.Print(peak)
}
