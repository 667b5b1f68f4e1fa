// Hmmlearn checks that package hmm and hmmlearn 0.3.3 give the same results on
// random models, and times them in turn on one core. It prints Markdown tables.
//
//	HMMTAG_PYTHON=/path/to/python go run ./hmmlearn [-rounds N] [-hmmtag PROGRAM]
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
	"time"

	"github.com/hmmtag/hmmtag/bench/internal/peer"
	"github.com/hmmtag/hmmtag/hmm"
)

var (
	rounds  = flag.Int("rounds", 3, "time each side `N` times, and take the fastest")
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

	checkAgreement(dir)
	timeLibraries(dir)
	if *program != "" {
		timeProcesses(dir)
	}
}

func checkAgreement(dir string) {
	worst := 0.0
	for _, states := range []int{2, 3, 7, 33} {
		p := newProblem(dir, states, 1000, 10, 100)
		for _, j := range jobs {
			worst = max(worst, difference(j, j.run(p, 1)(), p.rival(j, 1, 1).Values))
		}
	}
	fmt.Printf("Paths are the same; scores and one-iteration fits differ by at most %.0e, relatively.\n\n", worst)
}

// difference returns the greatest relative difference, and ends the program if
// it is more than rounding.
func difference(j job, ours, theirs []float64) (worst float64) {
	if len(ours) != len(theirs) {
		log.Fatalf("%s: %d values against hmmlearn's %d", j.name, len(ours), len(theirs))
	}
	for k, a := range ours {
		if b := theirs[k]; a != b {
			if worst = max(worst, math.Abs(a-b)/max(math.Abs(a), math.Abs(b))); worst > 1e-9 || math.IsNaN(worst) {
				log.Fatalf("%s: value %d is %v, but hmmlearn has %v", j.name, k, a, b)
			}
		}
	}
	return worst
}

func timeLibraries(dir string) {
	const runs = 3 // in each round, so that both sides are warm
	fmt.Println("Nanoseconds per observation, hmm / hmmlearn; 1,000 symbols, sequences of 1,000.")
	fmt.Printf("\n| States | Sequences | %s | %s | %s |\n|---:|---:|---:|---:|---:|\n", jobs[0].title, jobs[1].title, jobs[2].title)
	for _, size := range []struct{ states, count int }{{4, 400}, {16, 100}, {64, 20}, {256, 3}} {
		p := newProblem(dir, size.states, 1000, size.count, 1000)
		fmt.Printf("| %d | %d |", size.states, size.count)
		for _, j := range jobs {
			ours, theirs := inTurn(func() float64 {
				best := math.Inf(1)
				for range runs {
					best = min(best, seconds(func() { j.run(p, j.iterations) }))
				}
				return best
			}, func() float64 { return p.rival(j, j.iterations, runs).Seconds })
			unit := 1e9 / float64(size.count*1000*j.iterations)
			fmt.Printf(" %.0f / %.0f (%.1f×) |", ours*unit, theirs*unit, theirs/ours)
		}
		fmt.Println()
	}
}

func timeProcesses(dir string) {
	fmt.Println("\nSeconds for the whole process; 64 states, 400 sequences of 1,000.")
	fmt.Println("\n| Job | hmmtag hmm | hmmlearn | Ratio |\n|---|---:|---:|---:|")
	p := newProblem(dir, 64, 1000, 400, 1000)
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
	start := time.Now()
	f()
	return time.Since(start).Seconds()
}
