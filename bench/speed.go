//go:build unix

package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"
)

// against prints a row for each job, with its CPU time over that of the first.
func (b *bench) against(jobs ...job) error {
	timings, err := b.inTurn(b.pairs, jobs...)
	for _, t := range timings {
		cpu := t.cpu.median()
		fmt.Printf("| %s | %.3f | %.0f | %.2f× |\n", t.label, cpu, float64(b.words)/cpu/1000, t.cpu.over(timings[0].cpu).median())
	}
	return err
}

// peers has all three write Penn tags, the only ones that prose has for English.
func (b *bench) peers() error {
	header("Tagger and input", "CPU seconds", "Thousand words/s", "Time over hmmtag's")
	return errors.Join(
		b.against(
			job{label: "hmmtag, raw text", command: "hmmtag tag --tagset xpos text.txt"},
			job{label: "prose v3.3.1, raw text", command: "prose3 text.txt"},
			job{label: "prose v2.0.0, raw text", command: "prose2 text.txt"},
		),
		b.against(
			job{label: "hmmtag, tokens", command: "hmmtag tag --tagset xpos --from tokens tokens.txt"},
			job{label: "prose v3.3.1 `tag` package, tokens", command: "prose3 -tokens tokens.txt"},
		),
	)
}

// startup times a sentence, and then the first 10,000 words of the text.
func (b *bench) startup() error {
	sentence := func() io.Reader { return strings.NewReader("The dog barks.\n") }
	timings, err := b.inTurn(5*b.pairs, // such short runs are noisy
		job{label: "hmmtag", command: "hmmtag tag", stdin: sentence, allCores: true},
		job{label: "prose v3.3.1", command: "prose3", stdin: sentence, allCores: true},
		job{label: "prose v2.0.0", command: "prose2", stdin: sentence, allCores: true},
	)
	header("One sentence, start to exit", "Wall ms", "CPU ms")
	for _, t := range timings {
		fmt.Printf("| %s | %.1f | %.1f |\n", t.label, 1000*t.wall.median(), 1000*t.cpu.median())
	}
	if err != nil {
		return err
	}
	short := func() io.Reader { return bytes.NewReader(b.text[:b.endOfWords(10_000)]) }
	timings, err = b.inTurn(5*b.pairs,
		job{label: "hmmtag", command: "hmmtag tag --tagset xpos", stdin: short},
		job{label: "prose v3.3.1", command: "prose3", stdin: short},
	)
	fmt.Println()
	header("10,000 words, one core", "CPU ms", "Time over hmmtag's")
	for _, t := range timings {
		fmt.Printf("| %s | %.1f | %.2f× |\n", t.label, 1000*t.cpu.median(), t.cpu.over(timings[0].cpu).median())
	}
	return err
}

// endOfWords returns the first line end in the text after about n words.
func (b *bench) endOfWords(n int) int {
	at := min(n, b.words) * len(b.text) / b.words
	return at + max(bytes.IndexByte(b.text[at:], '\n'), 0)
}

func (b *bench) workers() error {
	if err := errors.Join(b.write("whole.txt", repeat(b.text, 10)), b.write("half.txt", repeat(b.text, 5))); err != nil {
		return err
	}
	jobs := []job{
		{label: "One worker", command: "hmmtag tag --workers 1 whole.txt"},
		{label: "Two workers", command: "hmmtag tag --workers 2 whole.txt", allCores: true},
		{label: "Two processes, half each", command: "hmmtag tag --workers 1 half.txt", processes: 2},
	}
	var sums [2][]byte
	for i, j := range jobs[:2] {
		hash := sha256.New()
		j.stdout = hash
		if _, err := b.run(j); err != nil {
			return err
		}
		sums[i] = hash.Sum(nil)
	}
	if !bytes.Equal(sums[0], sums[1]) {
		return errors.New("two workers give other output than one")
	}
	timings, err := b.inTurn(b.pairs, jobs...)
	header("The text ten times over", "Wall seconds", "Speed-up")
	for _, t := range timings {
		fmt.Printf("| %s | %.3f | %.2f× |\n", t.label, t.wall.median(), timings[0].wall.over(t.wall).median())
	}
	return err
}

func (b *bench) options() error {
	if err := b.writeVariants(); err != nil {
		return err
	}
	jobs := []job{{label: "Default", command: "hmmtag tag text.txt"}}
	for _, flags := range []string{
		"--to conllu", "--to jsonl", "--to vertical", "--to csv",
		"--to vertical --confidence", "--to jsonl --confidence", "--to jsonl --nbest 3",
		"--decode posterior", "--tokenizer prose",
	} {
		jobs = append(jobs, job{label: "`" + flags + "`", command: "hmmtag tag text.txt " + flags})
	}
	header("`hmmtag tag`, one core", "CPU seconds", "Thousand words/s", "Time over the default's")
	return b.against(append(jobs,
		job{label: "From gzip", command: "hmmtag tag text.txt.gz"},
		job{label: "From 1,000 small files", command: "hmmtag tag small"},
	)...)
}

// memory runs each size once. The repeated text warms the tagger's caches, so
// its times show how cost scales and not how fast hmmtag is.
func (b *bench) memory() error {
	endless := bytes.Map(func(r rune) rune {
		if strings.ContainsRune("\r\n.!?", r) {
			return ' '
		}
		return r
	}, b.text)
	header("Input through a pipe, all cores", "Peak MiB", "CPU seconds")
	for _, input := range []struct {
		label, flags string
		text         []byte
		size         int
	}{
		{"100 MB of text", "", b.text, 1e8},
		{"100 MB, `--to conllu`", "--to conllu", b.text, 1e8},
		{"1 GB of text", "", b.text, 1e9},
		{"100 MB with no line break or full stop", "", endless, 1e8},
	} {
		var peak strings.Builder
		c, err := b.run(job{command: "peak ./hmmtag tag " + input.flags, stdout: &peak, allCores: true, stdin: func() io.Reader {
			return repeat(input.text, (input.size+len(input.text)/2)/len(input.text))
		}})
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s | %.1f |\n", input.label, &peak, c.cpu)
	}
	return nil
}
