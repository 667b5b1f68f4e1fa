// Hmmtag tags words with their parts of speech, trains and evaluates taggers,
// and works with hidden Markov models. Run "hmmtag help" for its commands.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/flags"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130 // what a shell reports for SIGINT
)

// interruptGrace is how long an interrupted command has to clean up. One that
// is blocked on a read never sees its context, and must end all the same.
const interruptGrace = time.Second

func main() {
	// A closed pipe becomes a write error, so that commands still clean up.
	signal.Ignore(syscall.SIGPIPE)
	interrupts := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		interrupts = append(interrupts, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), interrupts...)
	context.AfterFunc(ctx, func() {
		stop() // a second interrupt ends the process at once
		time.Sleep(interruptGrace)
		os.Exit(report(ctx.Err()))
	})
	os.Exit(report(flags.Run(ctx, newApp(), os.Args[1:])))
}

// report tells the user about err and returns the exit code for it.
func report(err error) int {
	var usage flags.UsageError
	switch {
	case err == nil, console.IsClosedPipe(err):
		return 0
	case errors.Is(err, context.Canceled):
		console.Notef("interrupted")
		return exitInterrupted
	case errors.As(err, &usage):
		console.Notef("%v", err)
		return exitUsage
	default:
		console.Notef("%v", err)
		return exitFailure
	}
}
