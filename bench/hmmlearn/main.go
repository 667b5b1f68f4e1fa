//go:build unix

// Hmmlearn checks that package hmm and hmmlearn 0.3.3 give the same results on
// random models, and takes their CPU times in turn on one core.
// It prints Markdown tables.
//
//	HMMTAG_PYTHON=/path/to/python go run ./hmmlearn [-rounds N] [-states N] [-hmmtag PROGRAM]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/hmmtag/hmmtag/bench/internal/peer"
	"github.com/hmmtag/hmmtag/hmm"
)

var (
	rounds  = flag.Int("rounds", 3, "time each side `N` times, and take the fastest")
	only    = flag.Int("states", 0, "time only the models with `N` states, and skip the check of odd sizes")
	program = flag.String("hmmtag", "", "also time this hmmtag `PROGRAM` as a whole process")
)

// A job is the same piece of work on each side. Its run returns a function that
// lists the result as numbers, so that listing them is not timed.
type job struct {
	name, title string
	command     string // of hmmtag hmm
	iterations  int    // how many are timed
	run         func(p *problem, iterations int) func() []float64
}

var jobs = []job{
	{"forward", "Forward", "score", 1, forward},
	{"viterbi", "Viterbi", "decode", 1, viterbi},
	{"fit", "Baum-Welch iteration", "fit", 3, fit},
}

func forward(p *problem, _ int) func() []float64 {
	total := 0.0
	for _, s := range p.seqs {
		total += must(p.model.LogLikelihood(s.Symbols))
	}
	return func() []float64 { return []float64{total} }
}

func viterbi(p *problem, _ int) func() []float64 {
	var paths []hmm.Path
	for _, s := range p.seqs {
		paths = append(paths, must(p.model.Viterbi(s.Symbols)))
	}
	return func() []float64 {
		values := []float64{0}
		for _, path := range paths {
			values[0] += path.LogWeight
			for _, state := range path.States {
				values = append(values, float64(state))
			}
		}
		return values
	}
}

func fit(p *problem, iterations int) func() []float64 {
	m := must(p.model.Fit(context.Background(), p.seqs, hmm.FitOptions{Iterations: iterations})).Model
	return func() []float64 {
		p := m.Params()
		return slices.Concat(p.Initial, slices.Concat(p.Transition...), slices.Concat(p.Emission...))
	}
}

func must[T any](value T, err error) T {
	peer.Check(err)
	return value
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	runtime.GOMAXPROCS(1)
	dir := must(os.MkdirTemp("", "hmmlearn"))
	defer os.RemoveAll(dir)

	if *only == 0 {
		checkAgreement(dir)
	}
	timeLibraries(dir)
	if *program != "" {
		timeProcesses(dir)
	}
}

// A size is a kind of model, and a number of sequences.
type size struct {
	shape         shape
	states, count int
}

func checkAgreement(dir string) {
	worst := 0.0
	for _, c := range []size{{full, 2, 2}, {full, 3, 2}, {full, 7, 2}, {full, 33, 2}, {leftToRight, 7, 2}, {leftToRight, 33, 2}} {
		p := newProblem(dir, c.shape, c.states, c.count, 1000)
		for _, j := range jobs {
			worst = max(worst, difference(j, j.run(p, 1)(), p.rival(j, 1, 1).Values))
		}
	}
	fmt.Printf("Paths are the same; scores and one-iteration fits differ by at most %.0e, relatively.\n\n", worst)
}

// difference returns the greatest relative difference, and ends the program if
// it is more than rounding. A number under 1e-100 is compared on that scale.
func difference(j job, ours, theirs []float64) (worst float64) {
	if len(ours) != len(theirs) {
		log.Fatalf("%s: %d values against hmmlearn's %d", j.name, len(ours), len(theirs))
	}
	for k, a := range ours {
		if b := theirs[k]; a != b {
			if worst = max(worst, math.Abs(a-b)/max(math.Abs(a), math.Abs(b), 1e-100)); worst > 1e-9 || math.IsNaN(worst) {
				log.Fatalf("%s: value %d is %v, but hmmlearn has %v", j.name, k, a, b)
			}
		}
	}
	return worst
}

func timeLibraries(dir string) {
	worst := 0.0
	const runs = 3 // in each round, so that both sides are warm
	fmt.Println("CPU nanoseconds per observation, hmm / hmmlearn; 1,000 symbols, sequences of 1,000.")
	fmt.Printf("\n| Transitions | States | Sequences | %s | %s | %s |\n|---|---:|---:|---:|---:|---:|\n", jobs[0].title, jobs[1].title, jobs[2].title)
	for _, size := range []size{{full, 4, 400}, {full, 16, 100}, {full, 64, 20}, {full, 256, 3}, {leftToRight, 16, 100}, {leftToRight, 64, 20}} {
		if *only != 0 && size.states != *only {
			continue
		}
		p := newProblem(dir, size.shape, size.states, size.count, 1000)
		fmt.Printf("| %s | %d | %d |", size.shape, size.states, size.count)
		for _, j := range jobs {
			ours, theirs := inTurn(func() float64 {
				best := math.Inf(1)
				for range runs {
					best = min(best, seconds(func() { j.run(p, j.iterations) }))
				}
				return best
			}, func() float64 {
				a := p.rival(j, j.iterations, runs)
				worst = max(worst, difference(j, j.run(p, j.iterations)(), a.Values))
				return a.Seconds
			})
			unit := 1e9 / float64(size.count*1000*j.iterations)
			fmt.Printf(" %.1f / %.0f (%.1f×) |", ours*unit, theirs*unit, theirs/ours)
		}
		fmt.Println()
	}
	fmt.Printf("\nPaths are the same; scores and fits differ by at most %.0e, relatively.\n", worst)
}

func timeProcesses(dir string) {
	fmt.Println("\nCPU seconds for the whole process; 64 states, 400 sequences of 1,000.")
	fmt.Println("\n| Job | hmmtag hmm | hmmlearn | Ratio |\n|---|---:|---:|---:|")
	p := newProblem(dir, full, 64, 400, 1000)
	for _, j := range jobs {
		args := []string{"hmm", j.command, "-m", p.modelFile, p.seqFile}
		if j.command == "fit" {
			args = append(args, "--iterations", "1")
		}
		ours, theirs := inTurn(
			func() float64 { return seconds(func() { output(exec.Command(*program, args...)) }) },
			func() float64 { return seconds(func() { output(p.rivalCommand(j, 1, 1)) }) })
		fmt.Printf("| %s | %.2f | %.2f | %.1f× |\n", j.title, ours, theirs, theirs/ours)
	}
}

// inTurn takes measurements from each side in turn, and returns the least of each.
func inTurn(ours, theirs func() float64) (a, b float64) {
	a, b = ours(), theirs()
	for range *rounds - 1 {
		a, b = min(a, ours()), min(b, theirs())
	}
	return a, b
}

func seconds(f func()) float64 {
	start := cpuTime()
	f()
	return (cpuTime() - start).Seconds()
}

// cpuTime returns the time used by this process and by the children that have ended.
func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var u syscall.Rusage
		peer.Check(syscall.Getrusage(who, &u))
		total += time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	return total
}
