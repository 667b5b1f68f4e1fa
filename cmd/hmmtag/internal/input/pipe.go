package input

import (
	"bufio"
	"time"
)

// patience is how long a pipe may be silent before its writer is taken to be
// waiting for an answer.
const patience = 100 * time.Millisecond

// A pipe is an input that can be asked whether more is coming.
type pipe struct {
	in      *bufio.Reader
	arrived chan struct{} // not nil while a look ahead is under way
	err     error         // of that look
}

func (p *pipe) Read(b []byte) (int, error) {
	if p.arrived != nil {
		<-p.arrived
		if p.arrived = nil; p.err != nil {
			return 0, p.err
		}
	}
	return p.in.Read(b)
}

// More reports whether the input goes on or ends without waiting for an answer.
func (r *Reader) More() bool {
	p := r.pipe
	if p == nil {
		return true
	}
	if p.arrived == nil {
		p.arrived = make(chan struct{})
		go func() {
			_, p.err = p.in.Peek(1)
			close(p.arrived)
		}()
	}
	select {
	case <-p.arrived:
		return true
	case <-time.After(patience):
		return false
	}
}
