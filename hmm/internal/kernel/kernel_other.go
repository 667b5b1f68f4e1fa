//go:build !amd64 || purego

package kernel

const hasAVX2 = false

func extend(l *Lattice, s *Step, lo, hi int) (int, float64, bool) { return extendGo(l, s, lo, hi) }

// These are never called, since hasAVX2 is false.
var (
	sumProductAVX2, maxPlusAVX2 func(*Recurrence) int
	backtraceAVX2               func(b *Backtrace, from, steps, chains int)
	addOuterAVX2                func(total, a, lastB *float64, width, rows int)
	bandAVX2                    func(*bandRun)
)
