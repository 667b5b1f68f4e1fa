//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1

//go:noescape
func extend(l *Lattice, s *Step, lo, hi int) (end int, most float64, ok bool)

//go:noescape
func sumProductAVX2(r *Recurrence) (steps int)

//go:noescape
func maxPlusAVX2(r *Recurrence) (steps int)

//go:noescape
func backtraceAVX2(b *Backtrace, from, steps, chains int)

//go:noescape
func addOuterAVX2(total, a, lastB *float64, width, rows int)

//go:noescape
func bandAVX2(r *bandRun)
