// Package console talks to the user on standard error: notes and progress bars.
package console

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"unicode"
)

// Notef writes one line to standard error, in place of any progress bar.
func Notef(format string, args ...any) {
	line := Printable(strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "; "))
	terminal.Lock()
	defer terminal.Unlock()
	if terminal.bar != nil {
		_ = terminal.bar.Clear()
	}
	fmt.Fprintln(os.Stderr, "hmmtag:", line)
}

// Printable keeps the control characters of a word or a file name from steering
// a terminal, breaking a line or making XML invalid.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// CountOf returns, for instance, "1 word" or "2 words".
func CountOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// IsClosedPipe reports whether err means that nobody reads the output any more.
func IsClosedPipe(err error) bool {
	const windowsNoData = syscall.Errno(232) // "The pipe is being closed."
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && errors.Is(err, windowsNoData)
}
