package console

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressDelay    = 500 * time.Millisecond // work that ends sooner shows no bar
	progressInterval = 100 * time.Millisecond
)

// terminal guards standard error, which notes share with the bar on show.
var terminal struct {
	sync.Mutex
	bar *progressbar.ProgressBar
}

// IsTerminal reports whether f is a terminal.
func IsTerminal(f *os.File) bool {
	return term.IsTerminal(int(f.Fd()))
}

// A Progress shows long work as a bar on standard error, if that is a
// terminal. It is safe for concurrent use, and counting costs one atomic add.
type Progress struct {
	count   atomic.Int64
	done    chan struct{}
	once    sync.Once
	drawing sync.WaitGroup
}

// NewProgress starts to follow work of total steps, or of an unknown number if
// total is 0 or less. The caller must call Finish.
func NewProgress(label string, total int64) *Progress {
	return startProgress(label, total, progressbar.OptionShowCount())
}

// NewByteProgress is NewProgress for work that is counted in bytes.
func NewByteProgress(label string, total int64) *Progress {
	return startProgress(label, total, progressbar.OptionShowBytes(true))
}

func startProgress(label string, total int64, unit progressbar.Option) *Progress {
	p := &Progress{done: make(chan struct{})}
	if IsTerminal(os.Stderr) {
		p.drawing.Go(func() { p.draw(label, total, unit) })
	}
	return p
}

// Add counts n more steps as done.
func (p *Progress) Add(n int64) { p.count.Add(n) }

// Write counts bytes, so that io.TeeReader can follow a reader.
func (p *Progress) Write(b []byte) (int, error) {
	p.Add(int64(len(b)))
	return len(b), nil
}

// Finish wipes the bar. It may be called more than once.
func (p *Progress) Finish() {
	p.once.Do(func() { close(p.done) })
	p.drawing.Wait()
}

// draw ignores the bar's errors: a bar that cannot be drawn must not stop work.
func (p *Progress) draw(label string, total int64, unit progressbar.Option) {
	if total <= 0 {
		total = -1 // a spinner
	}
	bar := progressbar.NewOptions64(total, unit,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetSpinnerChangeInterval(0), // or it spins on after the end
		progressbar.OptionClearOnFinish())
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-p.done:
			terminal.Lock()
			if terminal.bar == bar {
				_ = bar.Clear()
				terminal.bar = nil
			}
			terminal.Unlock()
			return
		case <-time.After(wait):
			count := p.count.Load()
			if total > 0 {
				count = min(count, total)
			}
			terminal.Lock()
			terminal.bar = bar
			_ = bar.Set64(count)
			terminal.Unlock()
		}
	}
}
