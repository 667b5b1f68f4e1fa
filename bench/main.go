//go:build unix

// Bench reruns every comparison and prints the tables of docs/benchmarks.md.
//
//	go run . [-only NAME,...] [-pairs N] FOLDER
//
// FOLDER holds raw English text in *.txt files, of a few megabytes in all.
// Training and accuracy need the treebanks in $HMMTAG_CORPORA, and the generic
// HMM needs a Python with hmmlearn in $HMMTAG_PYTHON.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// A section prints one table.
type section struct {
	name, title string
	needs       string // an environment variable
	run         func(*bench) error
}

var sections = []section{
	{"peers", "Speed on one core", "", (*bench).peers},
	{"startup", "Start-up", "", (*bench).startup},
	{"workers", "Two cores", "", (*bench).workers},
	{"options", "Cost of options", "", (*bench).options},
	{"memory", "Memory and scaling", "", (*bench).memory},
	{"training", "Training and evaluation", "HMMTAG_CORPORA", (*bench).training},
	{"accuracy", "Accuracy from raw text", "HMMTAG_CORPORA", (*bench).accuracy},
	{"hmmlearn", "Generic HMM", "HMMTAG_PYTHON", (*bench).hmmlearn},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	only := flag.String("only", strings.Join(names, ","), "the tables to make")
	pairs := flag.Int("pairs", 5, "how many times each command takes its turn")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	unknown := slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) })
	if flag.NArg() != 1 || *pairs < 1 || unknown {
		log.Print("usage: go run . [flags] FOLDER")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := run(flag.Arg(0), chosen, *pairs); err != nil {
		log.Fatal(err)
	}
}

func run(folder string, chosen []string, pairs int) (err error) {
	dir, err := os.MkdirTemp("", "hmmtag-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	b := &bench{dir: dir, pairs: pairs}
	if err := b.prepare(folder); err != nil {
		return err
	}
	fmt.Printf("%s, %d cores, %s. The text has %d words. Times are of whole processes, run in turn; each figure is the median of %d.\n",
		processor(), runtime.NumCPU(), runtime.Version(), b.words, pairs)
	for _, s := range sections {
		switch {
		case !slices.Contains(chosen, s.name):
		case s.needs != "" && os.Getenv(s.needs) == "":
			log.Printf("%s: skipped, because %s is not set", s.name, s.needs)
		default:
			fmt.Printf("\n## %s\n\n", s.title)
			if err := s.run(b); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Linux only
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.HasPrefix(key, "model name") {
			return strings.TrimSpace(name)
		}
	}
	return runtime.GOOS + "/" + runtime.GOARCH
}

func goCommand(dir string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, os.Stdout, os.Stderr
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	return cmd.Run()
}

// header starts a Markdown table whose later columns hold numbers.
func header(titles ...string) {
	fmt.Printf("| %s |\n|---|%s\n", strings.Join(titles, " | "), strings.Repeat("---:|", len(titles)-1))
}

func (b *bench) hmmlearn() error {
	return goCommand(".", "run", "./hmmlearn", "-rounds", strconv.Itoa(b.pairs), "-hmmtag", filepath.Join(b.dir, "hmmtag"))
}
