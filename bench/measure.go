//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// A job is a command line, run in the bench's folder.
type job struct {
	label     string
	command   string // a program that prepare built, and its arguments
	allCores  bool   // otherwise the Go runtime gets one, garbage collector included
	processes int    // how many copies run at once, if more than one
	stdin     func() io.Reader
	stdout    io.Writer // the null device if nil
}

// A cost is what one run of a job took.
type cost struct {
	cpu, wall float64 // seconds
}

func (b *bench) run(j job) (cost, error) {
	args := strings.Fields(j.command)
	commands := make([]*exec.Cmd, max(j.processes, 1))
	var group errgroup.Group
	start := time.Now()
	for i := range commands {
		var stderr strings.Builder
		cmd := exec.Command(filepath.Join(b.dir, args[0]), args[1:]...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = b.dir, j.stdout, &stderr
		if !j.allCores {
			cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
		}
		if j.stdin != nil {
			cmd.Stdin = j.stdin()
		}
		commands[i] = cmd
		group.Go(func() error {
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("%s: %w: %s", j.command, err, &stderr)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return cost{}, err
	}
	c := cost{wall: time.Since(start).Seconds()}
	for _, cmd := range commands {
		state := cmd.ProcessState
		c.cpu += (state.UserTime() + state.SystemTime()).Seconds()
	}
	return c, nil
}

// A series holds one figure from each round.
type series []float64

func (s series) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// over divides round by round, which cancels drift in the machine's speed.
func (s series) over(t series) series {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / t[i]
	}
	return ratios
}

type timing struct {
	label     string
	cpu, wall series
}

// inTurn runs each job once in every round.
func (b *bench) inTurn(rounds int, jobs ...job) ([]timing, error) {
	timings := make([]timing, len(jobs))
	for range rounds {
		for i, j := range jobs {
			c, err := b.run(j)
			if err != nil {
				return nil, err
			}
			timings[i] = timing{j.label, append(timings[i].cpu, c.cpu), append(timings[i].wall, c.wall)}
		}
	}
	return timings, nil
}
