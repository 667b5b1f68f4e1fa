//go:build unix

package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/bench/internal/peer"
	"github.com/hmmtag/hmmtag/hmm"
)

//go:embed rival.py
var rivalScript string

// A problem is a random model and samples from it, in memory and in files.
type problem struct {
	model              *hmm.Model
	seqs               []hmm.Sequence
	modelFile, seqFile string
}

// A shape says which transitions a model has.
type shape string

const (
	full        shape = "All"
	leftToRight shape = "Left to right"
)

// randomModel returns a random model. A left-to-right one starts in its first
// state, and stays or moves to the next, so as to take about length steps in all.
func randomModel(r *rand.Rand, s shape, states, symbols, length int) *hmm.Model {
	p := must(hmm.Random(r, states, symbols)).Params()
	if s == leftToRight {
		clear(p.Initial)
		p.Initial[0] = 1
		for k, row := range p.Transition {
			move := (0.5 + r.Float64()) * float64(states) / float64(length)
			clear(row)
			if row[k] = 1; k+1 < states {
				row[k], row[k+1] = 1-move, move
			}
		}
	}
	return must(hmm.New(p))
}

func newProblem(dir string, s shape, states, count, length int) *problem {
	const symbols = 1000
	r := rand.New(rand.NewPCG(uint64(states), 0))
	p := &problem{
		model:     randomModel(r, s, states, symbols, length),
		modelFile: filepath.Join(dir, "model.json"),
		seqFile:   filepath.Join(dir, "sequences.txt"),
	}
	var text []byte
	for range count {
		s := hmm.Sequence{Symbols: p.model.Sample(r, length).Symbols}
		p.seqs = append(p.seqs, s)
		for _, symbol := range s.Symbols {
			text = fmt.Appendf(text, "o%d ", symbol)
		}
		text[len(text)-1] = '\n'
	}
	params := p.model.Params()
	spec := must(json.Marshal(map[string]any{
		"states": names("s", states), "symbols": names("o", symbols),
		"initial": params.Initial, "transition": params.Transition, "emission": params.Emission,
	}))
	peer.Check(os.WriteFile(p.modelFile, spec, 0o666))
	peer.Check(os.WriteFile(p.seqFile, text, 0o666))
	return p
}

func names(prefix string, n int) []string {
	list := make([]string, n)
	for k := range list {
		list[k] = prefix + strconv.Itoa(k)
	}
	return list
}

// An answer is what rival.py prints.
type answer struct {
	Seconds float64
	Values  []float64
}

func (p *problem) rivalCommand(j job, iterations, runs int) *exec.Cmd {
	python := cmp.Or(os.Getenv("HMMTAG_PYTHON"), "python3")
	return exec.Command(python, "-c", rivalScript, j.name, p.modelFile, p.seqFile, strconv.Itoa(iterations), strconv.Itoa(runs))
}

func (p *problem) rival(j job, iterations, runs int) (a answer) {
	peer.Check(json.Unmarshal(output(p.rivalCommand(j, iterations, runs)), &a))
	return a
}

// output runs cmd on one core, with OpenBLAS free to pick its best kernels.
func output(cmd *exec.Cmd) []byte {
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") }),
		"GOMAXPROCS=1", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	var messages bytes.Buffer
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil {
		log.Fatalf("%s: %v\n%s", cmd.Path, err, &messages)
	}
	return out
}
